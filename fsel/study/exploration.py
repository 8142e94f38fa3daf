"""A `Spec`'s selection over the whole corpus, beside its rival at the same size."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fsel.evaluation.result import Result
from fsel.registry import SELECTORS
from fsel.selection.coverage import first_cover, greedy_cover, left_empty
from fsel.selection.memory import training_of
from fsel.selection.ranking import NONE, best_term
from fsel.selection.selecting import fit_selector, make_selector
from fsel.selection.training import Training
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix


def fit_selection(matrix: TermMatrix, spec: Spec) -> Any:
    """The selector, fitted to every document."""
    selector = make_selector(matrix, **asdict(spec.selection))
    selector.selected_ = fit_selector(selector, training_of(matrix))
    return selector


def _allowed(training: Training, matrix: TermMatrix, spec: Spec) -> np.ndarray:
    allowed = training.vocabulary
    allowed[list(matrix.columns(spec.selection.banned))] = False
    return allowed


def smallest_cover_found(matrix: TermMatrix, spec: Spec) -> np.ndarray:
    return greedy_cover(matrix.X, _allowed(training_of(matrix), matrix, spec))


@dataclass(frozen=True, eq=False)
class Exploration:
    matrix: TermMatrix
    spec: Spec
    selector: Any  # fitted

    @property
    def name(self) -> str:
        return self.spec.selection.selector

    @property
    def label(self) -> str:
        return SELECTORS[self.name].label

    @property
    def terms(self) -> np.ndarray:
        return self.selector.selected_

    @cached_property
    def training(self) -> Training:
        return training_of(self.matrix)

    @cached_property
    def allowed(self) -> np.ndarray:
        return _allowed(self.training, self.matrix, self.spec)

    @property
    def scores(self) -> np.ndarray:
        return self.training.scores(self.spec.selection.fef)

    @property
    def ranking(self) -> np.ndarray:
        return self.training.ranking(self.spec.selection.fef, self.allowed)

    @cached_property
    def rival(self) -> "Exploration":
        """VR at the same size. VR's own rival is ALOFT."""
        if self.name == "vr":
            spec = self.spec.change(selector="aloft", n_features=None)
        else:
            spec = self.spec.change(selector="vr", n_features=len(self.terms) or None)
        return Exploration(self.matrix, spec, fit_selection(self.matrix, spec))

    @cached_property
    def empty(self) -> np.ndarray:
        """The documents left with no term."""
        return left_empty(self.matrix.X, self.terms)

    @property
    def coverage(self) -> float:
        return 1 - len(self.empty) / len(self.matrix.y)

    @property
    def documents_pick(self) -> bool:
        return hasattr(self.selector, "picks_")

    @cached_property
    def picks(self) -> np.ndarray:
        """Documents × picks. Where documents don't choose, a document's pick is its first selected term."""
        picks = self.selector.picks_ if self.documents_pick else best_term(self.matrix.X, self.terms)
        return picks.reshape(len(picks), -1)

    @cached_property
    def first_picker(self) -> dict[int, int]:
        """For each picked term, the first document that picked it."""
        terms, places = np.unique(self.picks, return_index=True)
        rows = places // self.picks.shape[1]
        return {term: row for term, row in zip(terms.tolist(), rows.tolist(), strict=True) if term != NONE}

    @cached_property
    def newly_covered(self) -> np.ndarray:
        """For each selected term, the documents that had none of the terms before it."""
        return np.bincount(first_cover(self.matrix.X, self.terms), minlength=len(self.terms) + 1)[:-1]

    def numbers(self, rows: np.ndarray) -> list[int]:
        """Rows of the matrix as people count the corpus's documents, from 1."""
        return (self.matrix.rows[rows] + 1).tolist()


@dataclass(frozen=True)
class SelectionSummary:
    """Terms and coverage are over the whole corpus. F1 is Naive Bayes's, with terms chosen afresh in each fold."""

    terms: tuple[str, ...]
    coverage: float
    micro_f1: float
    macro_f1: float

    @classmethod
    def of(cls, found: Exploration, scored: Result) -> "SelectionSummary":
        (values,) = scored.values.values()
        terms = tuple(found.matrix.terms[term] for term in found.terms)
        return cls(terms, found.coverage, float(values["micro_f1"].mean()), float(values["macro_f1"].mean()))

    def terms_not_in(self, other: "SelectionSummary") -> list[str]:
        known = set(other.terms)
        return [term for term in self.terms if term not in known]
