"""All that a selector may learn from."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_matrix

from fsel.errors import InputError
from fsel.registry import FEFS, GIVEN, check_method, has_formula
from fsel.selection.counts import ClassCounts, count_classes
from fsel.selection.fefs import score
from fsel.selection.ranking import NONE, best_term, rank_terms
from fsel.sparse import ColumnSlicer, class_sums

T = TypeVar("T")
Scorer = str | Callable[[Any, Any], Any]  # a FEF's name, or a function (X, y) -> scores
Memory = dict[Hashable, Any]


class Training:
    """Training documents, with what every selector needs of them computed once.

    Nothing in ``memory`` depends on a ban or a pin, so it may be handed to a later `Training` on the
    same documents.
    """

    def __init__(
        self,
        X: csr_matrix,
        codes: np.ndarray,
        classes: np.ndarray,
        min_df: int = 1,
        given_scores: np.ndarray | None = None,
        memory: Memory | None = None,
        n_word_pairs: int = 0,
    ) -> None:
        self._X = X
        self.codes = codes  # each document's class, as a position in ``classes``
        self.classes = classes
        self.min_df = min_df
        self.given_scores = given_scores
        self.n_word_pairs = n_word_pairs  # so many last columns are known to be word pairs
        self.memory = {} if memory is None else memory
        self._own_memory: Memory = {}

    @classmethod
    def from_labels(cls, X: csr_matrix, y: np.ndarray, given_scores: np.ndarray | None = None) -> "Training":
        classes, codes = _encoded(y)
        return cls(X, codes, classes, given_scores=given_scores)

    @property
    def X(self) -> csr_matrix:
        return self._X

    @cached_property
    def y(self) -> np.ndarray:
        return self.classes[self.codes]

    @property
    def n_terms(self) -> int:
        return self._X.shape[1]

    @property
    def counts(self) -> ClassCounts:
        return self._once("counts", lambda: count_classes(self.X, self.codes, len(self.classes)))

    @property
    def sums(self) -> np.ndarray:
        """The sum of each term's weights in each class, as classes × terms. `counts` counts documents instead."""
        return self._once("sums", lambda: class_sums(self.X, self.codes, len(self.classes)))

    @property
    def frequency(self) -> np.ndarray:
        """The number of documents that contain each term."""
        return self._once("frequency", lambda: self.counts.frequency)

    @property
    def vocabulary(self) -> np.ndarray:
        """A mask of the terms that occur in enough of these documents."""
        return self.frequency >= self.min_df

    def scores(self, fef: Scorer) -> np.ndarray:
        return self._once("scores", lambda: self._score(fef), fef)

    def scores_for_class(self, fef: Scorer, code: int) -> np.ndarray:
        """Score the terms for one class against the rest.

        A FEF that is a function is given the label 1 for that class, and 0 for the others. Scores that were
        set by hand are the same for every class.
        """
        if fef == GIVEN and self.given_scores is not None:
            return self.given_scores
        if isinstance(fef, str) and has_formula(fef):
            return score(self.counts.one_against_rest(code), fef)
        return checked_scores(_function(fef)(self.X, (self.codes == code).astype(int)), self.n_terms)

    def ranking(self, fef: Scorer, allowed: np.ndarray | None = None) -> np.ndarray:
        """List the terms of the vocabulary, or only the allowed ones, best first."""
        ranking = self._once("ranking", lambda: rank_terms(self.scores(fef), self.vocabulary), fef)
        return ranking if allowed is None else ranking[allowed[ranking]]

    def best_term_of_each_document(self, fef: Scorer, allowed: np.ndarray) -> np.ndarray:
        """Find each document's best allowed term, or `NONE` if it has none.

        A ban changes no score, so only the documents whose best term is not allowed have to pick again.
        """
        picks = self._once("picks", lambda: self._best_term(self.ranking(fef)), fef).copy()
        again = np.flatnonzero((picks != NONE) & ~allowed[picks])
        if len(again):
            picks[again] = best_term(self.rows_of(again), self.ranking(fef, allowed))
        return picks

    def rows_of(self, documents: np.ndarray) -> csr_matrix:
        """Return ``X[documents]``."""
        return self.X[documents]

    def only_terms(self, terms: np.ndarray) -> csr_matrix:
        """Return ``X[:, terms]``."""
        return self.memory.setdefault("slicer", ColumnSlicer()).columns(self.X, terms)

    def _best_term(self, ranking: np.ndarray) -> np.ndarray:
        return best_term(self.X, ranking)

    def _once(self, what: str, compute: Callable[[], T], fef: Scorer = "") -> T:
        if not (isinstance(fef, str) or callable(fef)):
            raise InputError(f"Unknown FEF {fef!r:.60}. Give a function, or one of: {', '.join(FEFS)}.")
        memory = self._own_memory if _may_change(fef) else self.memory
        key = (what, FEFS.get(fef, fef) if isinstance(fef, str) else fef)
        if key not in memory:
            memory[key] = compute()
        return memory[key]

    def _score(self, fef: Scorer) -> np.ndarray:
        if fef == GIVEN and self.given_scores is not None:
            return self.given_scores
        if isinstance(fef, str) and has_formula(fef):
            return score(self.counts, fef)
        return checked_scores(_function(fef)(self.X, self.y), self.n_terms)


class TrainingFold(Training):
    """The documents of a whole `Training`, less some that are held out.

    This is the fast path to ``Training(X[rows], codes[rows], …)``.
    Its counts come by subtraction, and its rows are copied only if a selector asks for ``X``.
    """

    def __init__(self, whole: Training, held_out: np.ndarray, memory: Memory | None = None) -> None:
        self.whole = whole
        self.held_out = held_out
        self.rows = np.delete(np.arange(len(whole.codes)), held_out)
        codes = whole.codes[self.rows]
        super().__init__(
            whole.X, codes, whole.classes, whole.min_df, whole.given_scores, memory, whole.n_word_pairs
        )

    @property
    def X(self) -> csr_matrix:
        if "X" not in self._own_memory:
            self._own_memory["X"] = self.whole.X[self.rows]
        return self._own_memory["X"]

    @property
    def counts(self) -> ClassCounts:
        """The class counts of the whole, less those of the held-out documents.

        Classes × terms is too large a table to keep for every fold, so it stays out of ``memory``.
        """
        if "counts" not in self._own_memory:
            X, codes = self.whole.X[self.held_out], self.whole.codes[self.held_out]
            self._own_memory["counts"] = self.whole.counts - count_classes(X, codes, len(self.classes))
        return self._own_memory["counts"]

    @property
    def sums(self) -> np.ndarray:
        X, codes = self.whole.X[self.held_out], self.whole.codes[self.held_out]
        return self.whole.sums - class_sums(X, codes, len(self.classes))

    def _best_term(self, ranking: np.ndarray) -> np.ndarray:
        return best_term(self.whole.X, ranking)[self.rows]

    def rows_of(self, documents: np.ndarray) -> csr_matrix:
        return self.whole.X[self.rows[documents]]


def _function(fef: Scorer) -> Callable[[Any, Any], Any]:
    return fef if callable(fef) else FEFS[check_method("FEF", fef, FEFS)].load()


def _may_change(fef: Scorer) -> bool:
    """Tell whether a FEF may give other scores another time.

    A user's function may, unless it is from a file whose version is known.
    """
    if callable(fef):
        return True
    plugin = FEFS[fef].plugin if fef in FEFS else None
    return plugin is not None and not plugin.version


def checked_scores(returned: Any, n_terms: int) -> np.ndarray:
    """Turn what a user's FEF returned into one finite score a term, or refuse it."""
    if isinstance(returned, tuple) and returned and np.ndim(returned[0]):
        returned = returned[0]  # scikit-learn's score functions return (scores, p-values)
    scores = np.asarray(returned)
    wanted = f"The FEF must return {n_terms} scores, one a column"
    if scores.dtype.kind not in "biuf":
        raise InputError(f"{wanted}, not {returned!r:.60}.")
    shapes = ((n_terms,), (1, n_terms), (n_terms, 1))  # a sum over a sparse matrix has two axes
    if scores.shape not in shapes:
        raise InputError(f"{wanted}, not shape {scores.shape}.")
    if np.isnan(scores).all():
        raise InputError(f"{wanted}, and all of them are NaN.")
    # Some are NaN where a term is in no training document.
    return np.nan_to_num(scores.astype(float).ravel(), nan=-1e290, posinf=1e290, neginf=-1e290)


def _encoded(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return ``np.unique(y, return_inverse=True)``, faster.

    Labels often come in runs, and only the first of each run is sorted.
    """
    starts = np.flatnonzero(np.concatenate([[True], y[1:] != y[:-1]]))
    classes, codes = np.unique(y[starts], return_inverse=True)
    return classes, np.repeat(codes, np.diff(starts, append=len(y)))
