"""All that a selector may learn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.model import TermMatrix
from fsel.errors import InputError, check_choice
from fsel.selection.counts import ClassCounts, count_classes
from fsel.selection.fefs import FEFS, GIVEN, score
from fsel.selection.ranking import rank_terms

Scorer = str | Callable[[Any, Any], Any]  # a FEF's name, or a function (X, y) -> scores


@dataclass(frozen=True, eq=False)
class Training:
    """Training documents with their class counts. Scores and rankings are computed once and shared."""

    X: csr_matrix
    codes: np.ndarray
    classes: np.ndarray
    counts: ClassCounts
    min_df: int = 1
    banned: tuple[int, ...] = ()
    given_scores: np.ndarray | None = None
    _scores: dict[Scorer, np.ndarray] = field(default_factory=dict)

    @classmethod
    def from_labels(cls, X: csr_matrix, y: np.ndarray, min_df: int = 1) -> "Training":
        classes, codes = np.unique(y, return_inverse=True)
        return cls(X, codes, classes, count_classes(X, codes, len(classes)), min_df)

    @classmethod
    def from_matrix(cls, matrix: TermMatrix) -> "Training":
        counts = count_classes(matrix.X, matrix.codes, len(matrix.classes))
        return cls(
            matrix.X, matrix.codes, np.array(matrix.classes), counts, matrix.min_df, (), matrix.given_scores
        )

    def without_rows(self, held_out: np.ndarray) -> "Training":
        """A training fold. Its counts come by subtraction."""
        kept = np.delete(np.arange(len(self.codes)), held_out)
        counts = self.counts - count_classes(self.X[held_out], self.codes[held_out], len(self.classes))
        return replace(self, X=self.X[kept], codes=self.codes[kept], counts=counts, _scores={})

    def banning(self, columns: Sequence[int]) -> "Training":
        return replace(self, banned=(*self.banned, *columns)) if len(columns) else self

    @cached_property
    def allowed(self) -> np.ndarray:
        """Which terms may be selected: those in enough training documents, and not banned."""
        allowed = self.counts.frequency >= self.min_df
        allowed[list(self.banned)] = False
        return allowed

    def scores(self, fef: Scorer) -> np.ndarray:
        if fef not in self._scores:
            self._scores[fef] = self._score(fef)
        return self._scores[fef]

    def ranking(self, fef: Scorer) -> np.ndarray:
        if fef not in self._rankings:
            self._rankings[fef] = rank_terms(self.scores(fef), self.allowed)
        return self._rankings[fef]

    @cached_property
    def _rankings(self) -> dict[Scorer, np.ndarray]:
        return {}

    def _score(self, fef: Scorer) -> np.ndarray:
        if not callable(fef):
            if fef == GIVEN and self.given_scores is not None:
                return self.given_scores
            return score(self.counts, check_choice("FEF", fef, FEFS))
        result = fef(self.X, self.classes[self.codes])
        # scikit-learn's score functions return (scores, p-values), and NaN for a term they never saw.
        scores = np.asarray(result[0] if isinstance(result, tuple) and np.ndim(result[0]) else result, float)
        if scores.shape != (self.X.shape[1],):
            raise InputError(
                f"The FEF must return {self.X.shape[1]} scores, one a column, not shape {scores.shape}."
            )
        return np.nan_to_num(scores, nan=-1e290, posinf=1e290, neginf=-1e290)
