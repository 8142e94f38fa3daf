"""The lesson's matrix, and the edits that a visitor can make to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.catalogue import toy
from fsel.errors import InputError
from fsel.lesson.scores import LARGEST_SCORE, has_thousands, read_score, written_briefly, written_in_full
from fsel.registry import FEFS, GIVEN, check_method, fef_label
from fsel.selection.training import Training

MOST_DOCUMENTS, MOST_TERMS, LONGEST_NAME, LONGEST_TEXT = 20, 20, 24, 200
T = TypeVar("T")


@dataclass(frozen=True)
class Document:
    cells: str  # "0" or "1" for each term
    label: str
    held_out: bool = False
    text: str = ""


@dataclass(frozen=True)
class Example:
    """The lesson's small matrix: its terms, its documents and the way in which the terms are scored."""

    terms: tuple[str, ...]
    documents: tuple[Document, ...]
    scores: tuple[float, ...]  # S, the scores set by hand
    fef: str = GIVEN

    def __post_init__(self) -> None:
        check_method("FEF", self.fef, [GIVEN, *FEFS])
        if not (2 <= len(self.documents) <= MOST_DOCUMENTS and 1 <= len(self.terms) <= MOST_TERMS):
            raise InputError(f"The lesson holds 2 to {MOST_DOCUMENTS} documents and 1 to {MOST_TERMS} terms.")
        names = (*self.terms, *(document.label for document in self.documents))
        if not all(isinstance(name, str) and name.strip() and len(name) <= LONGEST_NAME for name in names):
            raise InputError(f"A term or a class needs a name of 1 to {LONGEST_NAME} characters.")
        if len(set(self.terms)) < len(self.terms):
            raise InputError("Two terms can't have the same name.")
        if len(self.scores) != len(self.terms):
            raise InputError("Each term needs a score.")
        if not all(abs(score) < LARGEST_SCORE for score in self.scores):
            raise InputError(f"A score must be a number smaller than {LARGEST_SCORE:,.0f}.")
        if any(len(d.cells) != len(self.terms) or set(d.cells) - {"0", "1"} for d in self.documents):
            raise InputError("Each document needs a 0 or a 1 for each term.")
        if len({document.label for document in self.documents if not document.held_out}) < 2:
            raise InputError("The training documents need at least two classes, so that change was not made.")
        if self.fef in FEFS and FEFS[self.fef].plugin:  # one that fails is refused here, like any bad edit
            self.training.scores(self.fef)

    @cached_property
    def X(self) -> csr_matrix:
        return csr_matrix([[int(cell) for cell in document.cells] for document in self.documents])

    @cached_property
    def training_rows(self) -> list[int]:
        return [row for row, document in enumerate(self.documents) if not document.held_out]

    @cached_property
    def training(self) -> Training:
        labels = np.array([self.documents[row].label for row in self.training_rows])
        return Training.from_labels(self.X[self.training_rows], labels, np.array(self.scores))

    @cached_property
    def written_scores(self) -> list[str]:
        """The scores in use, as text: the ones set by hand, or else the FEF's."""
        scores = self.training.scores(self.fef)
        return written_in_full(scores) if self.fef == GIVEN else written_briefly(scores)


TOY = Example(toy.TERMS, tuple(map(Document, toy.ROWS, toy.LABELS)), toy.S)


def is_the_toy(example: Example) -> bool:
    """Tell whether an example is the ALOFT paper's, unedited. Any FEF may score it."""
    return (example.terms, example.documents, example.scores) == (TOY.terms, TOY.documents, TOY.scores)


def edited(example: Example, edit: dict[str, Any]) -> Example:
    """Apply one edit from the browser: its ``kind``, with a ``row``, ``column`` or ``value`` as needed."""
    row, column, value = edit.get("row", 0), edit.get("column", 0), str(edit.get("value", "")).strip()
    if row not in range(len(example.documents)) or column not in range(len(example.terms)):
        raise InputError("That part of the matrix is no longer there.")
    document = example.documents[row]

    def with_document(**changes: Any) -> Example:
        return replace(example, documents=_put(example.documents, row, replace(document, **changes)))

    def with_columns(terms: tuple[str, ...], scores: tuple[float, ...], cells: list[str]) -> Example:
        documents = tuple(replace(d, cells=c) for d, c in zip(example.documents, cells, strict=True))
        return replace(example, terms=terms, scores=scores, documents=documents)

    match edit.get("kind"):
        case "cell":
            flipped = "0" if document.cells[column] == "1" else "1"
            return with_document(cells="".join(_put(tuple(document.cells), column, flipped)))
        case "label":
            classes = {other.label.casefold(): other.label for other in _put(example.documents, row)}
            return with_document(label=classes.get(value.casefold(), value))
        case "hold-out":
            return with_document(held_out=not document.held_out)
        case "add-document":
            added = Document("0" * len(example.terms), example.documents[-1].label)
            return replace(example, documents=(*example.documents, added))
        case "remove-document":
            return replace(example, documents=_put(example.documents, row))
        case "rename":
            return replace(example, terms=_put(example.terms, column, value))
        case "score":  # under a FEF, its scores become the ones set by hand
            shown = tuple(read_score(score) for score in example.written_scores)
            return replace(example, scores=_put(shown, column, read_score(value)), fef=GIVEN)
        case "add-term":
            name = next(f"w{i}" for i in range(len(example.terms) + 1, 99) if f"w{i}" not in example.terms)
            return with_columns(
                (*example.terms, name), (*example.scores, 1.0), [d.cells + "0" for d in example.documents]
            )
        case "remove-term":
            cells = [d.cells[:column] + d.cells[column + 1 :] for d in example.documents]
            return with_columns(_put(example.terms, column), _put(example.scores, column), cells)
        case "fef":
            return replace(example, fef=value)
    raise InputError(f"Unknown edit {edit.get('kind')!r}.")


def note_on(edit: dict[str, Any], before: Example) -> str:
    """Write what the visitor should be told of an edit that has been made, or "" if there is nothing."""
    if edit["kind"] != "score":
        return ""
    notes = []
    if has_thousands(typed := str(edit["value"])):
        notes.append(f"“{typed}” was read as {typed.replace(',', '')}. For a fraction, type a point.")
    if before.fef != GIVEN:
        notes.append(
            f"The scores set by hand, S, are now {fef_label(before.fef)}'s with your change. "
            "Undo brings back the earlier ones."
        )
    return " ".join(notes)


def _put(items: tuple[T, ...], place: int, *new: T) -> tuple[T, ...]:
    return (*items[:place], *new, *items[place + 1 :])
