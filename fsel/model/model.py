"""`Model`: preprocessing, terms and classifier together."""

import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus import limits
from fsel.errors import InputError
from fsel.files import reporting_read_errors, write_output
from fsel.model import file
from fsel.model.explanation import Explanation
from fsel.model.exports.about import agreement_sentence
from fsel.model.exports.word_forms import list_word_forms
from fsel.model.file import ModelParts
from fsel.notebook import small_table
from fsel.registry import classifier_label, selector_label
from fsel.sparse import row_lengths
from fsel.text.counting import checked_texts, count_known_terms, count_listed_terms
from fsel.text.excerpts import SEARCHED, on_one_line
from fsel.text.locating import find_terms
from fsel.wording import counted, listed, quoted, rate

BATCH = 10_000  # texts that are counted and scored at a time


@dataclass(frozen=True, eq=False)
class Decisions:
    """What a model decided for each of some documents. Classes are places in `Model.classes`."""

    label: np.ndarray
    runner_up: np.ndarray
    confidence: np.ndarray  # 0 for a document with none of the terms, whose label is a guess
    runner_up_confidence: np.ndarray
    pushes: csr_matrix  # documents × terms: how far each term raises the label's score above the runner-up's


class Model(ModelParts):
    """A trained text classifier, from `fsel.train` or `fsel.load_model`.

    Attributes
    ----------
    terms : list of str
        The selected terms, in the order found.
    classes : list
        The labels, in the order of `predict_proba`'s columns. They are texts, unless they were a DataFrame's
        integers or truth values.
    held_out : HeldOut or None
        How it did on documents that it had not seen, if it was scored.
    notes : tuple of str
        What may make that score too high or too low, or why there is none. They are not saved.
    """

    def __repr__(self) -> str:
        return f"<Model: {self.summary()}>"

    def _repr_html_(self) -> str:
        rows = [
            (name, listed(self.strongest_terms(code, 5)[0])) for code, name in enumerate(self.class_names)
        ]
        return small_table(self.summary(), ("Class", "Its strongest terms"), rows)

    def summary(self) -> str:
        """Say what kind of model it is, and what it was trained on."""
        origin = self.origin
        summary = (
            f"{classifier_label(origin.classifier)} on {counted(len(self.terms), 'term')} from "
            f"{selector_label(origin.selector)}, trained on {counted(origin.documents, 'document')} in "
            f"{len(self.classes)} classes"
        )
        if origin.find_share:
            summary += f", and set to find {rate(origin.find_share)} of {quoted([origin.find_class])}"
        return summary

    def predict(self, texts: Iterable[str]) -> np.ndarray:
        """Give each text's label. One with none of the terms gets the class that scores best without any."""
        codes = [(scores + self.head_start).argmax(axis=1) for scores in self._scores(texts)]
        labels = np.array(self.classes, object if isinstance(self.classes[0], str) else None)
        return labels[np.concatenate([np.zeros(0, int), *codes])]

    def predict_proba(self, texts: Iterable[str]) -> np.ndarray:
        """Give the probabilities, as texts × `classes`. Each row adds up to 1.

        The label is the likeliest class, unless the model was asked to find a share of one class.
        """
        return np.vstack(
            [np.zeros((0, len(self.classes))), *map(self.calibration.probabilities, self._scores(texts))]
        )

    def explain(self, text: str) -> Explanation:
        """Give one text's ``label``, ``confidence``, ``runner_up``, and the ``words`` that decided between the two."""
        if not isinstance(text, str):
            raise InputError(f"explain takes one text, not a {type(text).__name__}.")
        X = self.count([text])
        decisions = self.decide(X)
        pushes = sorted(
            zip(decisions.pushes.data.tolist(), decisions.pushes.indices.tolist(), strict=True), reverse=True
        )
        return Explanation(
            label=self.classes[decisions.label[0]],
            confidence=float(decisions.confidence[0]),
            runner_up=self.classes[decisions.runner_up[0]],
            runner_up_confidence=float(decisions.runner_up_confidence[0]),
            words={self.terms[term]: push for push, term in pushes},
            pieces=self._pieces(text, pushes),
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as JSON, which `fsel.load_model` reads in this and every later release."""
        write_output(_checked_path(path), file.dumps(self))

    def export(self, path: str | os.PathLike[str], texts: Iterable[str] | None = None) -> str:
        """Write it in a form that needs no fsel. Return a sentence on how often that agrees with `predict`.

        Parameters
        ----------
        path : str or path
            Its suffix chooses the form: ``.csv`` for a table of the terms, ``.sql`` for a query for PostgreSQL or
            DuckDB, or ``.html`` for a page that labels what is typed. One that can't do the model justice is refused.
        texts : iterable of str, optional
            To list the forms of the model's words from, in the place of those that it was trained on.
        """
        from fsel.model.exports.writing import export_bytes  # with Jinja, which labelling does without

        checked = _checked_path(path)
        model = self if texts is None else self.with_word_forms(checked_texts(texts))
        write_output(checked, export_bytes(model, checked.suffix.lower()))
        return agreement_sentence(model)

    def with_word_forms(self, texts: Sequence[str], unseen: Sequence[str] = ()) -> "Model":
        """Give the same model with the word forms that an export needs. See `list_word_forms`."""
        return replace(self, word_forms=list_word_forms(self, texts, unseen)) if self.preprocessing else self

    def count(self, texts: list[str]) -> csr_matrix:
        """Count the model's terms, as texts × `terms`."""
        if self.preprocessing is None:
            return count_listed_terms(texts, self.terms)
        return count_known_terms(texts, self.preprocessing, self.column_of_stem)

    def decide(self, X: csr_matrix) -> Decisions:
        """Label the rows of a matrix from `count`, and weigh each term's part in that."""
        scores = self.linear.scores(X)
        probabilities = self.calibration.probabilities(scores)
        probabilities[row_lengths(X) == 0] = 0
        rows = np.arange(X.shape[0])
        scores += self.head_start
        label = scores.argmax(axis=1)
        scores[rows, label] = -np.inf
        runner_up = scores.argmax(axis=1)

        inputs, weights = self.linear.inputs(X), self.linear.weights
        document = np.repeat(rows, row_lengths(inputs))
        lead = weights[inputs.indices, label[document]] - weights[inputs.indices, runner_up[document]]
        pushes = csr_matrix((inputs.data * lead, inputs.indices, inputs.indptr), inputs.shape)
        return Decisions(label, runner_up, probabilities[rows, label], probabilities[rows, runner_up], pushes)

    def weights_for(self, code: int) -> np.ndarray:
        """Give each term's weight for the class at this place in `classes`, less its mean weight over the classes."""
        return self.linear.weights[:, code] - self._mean_weights

    def strongest_terms(self, code: int, count: int) -> tuple[list[str], list[str]]:
        """List the terms that speak most for the class at this place in `classes`, and those most against it."""
        weights = self.weights_for(code)
        order = np.argsort(-weights, kind="stable")
        for_it = [self.terms[term] for term in order[:count] if weights[term] > 0]
        against_it = [self.terms[term] for term in order[::-1][:count] if weights[term] < 0]
        return for_it, against_it

    @cached_property
    def token(self) -> str:
        """A random name for this very object, under which results that were made with it can be kept."""
        return secrets.token_hex()

    @cached_property
    def _mean_weights(self) -> np.ndarray:
        return self.linear.weights.mean(axis=1)

    def _scores(self, texts: Iterable[str]) -> Iterator[np.ndarray]:
        texts = checked_texts(texts)
        for start in range(0, len(texts), BATCH):
            yield self.linear.scores(self.count(texts[start : start + BATCH]))

    def _pieces(self, text: str, pushes: list[tuple[float, int]]) -> list[tuple[str, float | None]]:
        """Cut a text into pieces. A word has the push of its own term, and of the word pairs that it is in."""
        push_of_stem = {self.stems[term]: push for push, term in pushes}
        counted_part = self.preprocessing.clean(text) if self.preprocessing else text
        shown, position = on_one_line(counted_part), 0
        pieces: list[tuple[str, float | None]] = []
        for start, end, its_pushes in find_terms(shown, push_of_stem, self.preprocessing):
            pieces += [(shown[position:start], None), (shown[start:end], sum(its_pushes) or None)]
            position = end
        return [*pieces, (shown[position:] + ("…" if len(counted_part) > SEARCHED else ""), None)]


def load_model(path: str | os.PathLike[str]) -> Model:
    """Read a model that `Model.save` or ``fsel train`` wrote. The file is plain JSON, and no code in it is run."""
    checked = _checked_path(path)
    with reporting_read_errors(checked):
        limits.check_file_size(checked.stat().st_size)
        data = checked.read_bytes()
    return model_from_bytes(checked.name, data)


def model_from_bytes(name: str, data: bytes) -> Model:
    return Model(**vars(file.loads(name, data)))


def _checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path):
        raise InputError(f"Give the path of the model's file, not {path!r:.60}.")
    return Path(os.path.expanduser(path))
