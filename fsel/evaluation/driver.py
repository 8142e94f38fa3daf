"""Cross-validation: in each fold, fit each candidate's selector and classifier, and score the held-out rest."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.evaluation.metrics import measure
from fsel.evaluation.plan import Candidate, selects_terms
from fsel.evaluation.result import FoldScore, Key, Result
from fsel.evaluation.splits import Fold, Folds
from fsel.selection.all_terms import AllTerms
from fsel.selection.coverage import coverage
from fsel.selection.memory import training_of
from fsel.selection.selecting import fit_selector
from fsel.selection.training import Training, TrainingFold
from fsel.text.matrix import TermMatrix
from fsel.workers import run_all


def cross_validate(
    matrix: TermMatrix,
    groups: Sequence[Sequence[Candidate]],
    splits: Folds,
    executor: Executor | None = None,
    first_folds: int | None = None,
) -> Iterator[Result]:
    """The result so far, each time that a group of candidates has finished a fold.

    A group's fold is one task, so its candidates share their counts. A leader must be in its follower's group.
    """
    folds = splits.folds[:first_folds]
    whole = training_of(matrix, remember=executor is None)
    if executor is not None:  # what is remembered would only be sent to a worker and lost there
        folds = [replace(fold, memory=None) for fold in folds]
        whole.counts  # noqa: B018 (counted here once, and not in every task)
    tasks = [partial(score_fold, whole, fold, group) for fold in folds for group in groups]

    candidates = [candidate for group in groups for candidate in group]
    place = {candidate.key: i for i, candidate in enumerate(candidates)}
    pairs = [(candidate.leader, candidate.key) for candidate in candidates if candidate.leader]
    scores: list[FoldScore] = []
    notes: list[str] = []
    for new_scores, new_notes in run_all(executor, tasks):
        scores = sorted([*scores, *new_scores], key=lambda score: (place[score.key], score.fold))
        notes = sorted({*notes, *new_notes})  # in an order that doesn't depend on which worker was first
        yield Result(scores, pairs, len(splits.folds), (*splits.notes, *notes))


def score_fold(whole: Training, fold: Fold, group: Sequence[Candidate]) -> tuple[list[FoldScore], list[str]]:
    """Each candidate's score, and any notes from the classifiers."""
    run = _FoldRun(TrainingFold(whole, fold.held_out, fold.memory), fold.number)
    costs = [len(whole.classes) if selects_terms(candidate.classifier) else 1 for candidate in group]
    for i, candidate in enumerate(group):
        with progress.part(sum(costs[:i]), costs[i], sum(costs)):
            run.score(candidate)
    return list(run.scores.values()), run.notes


@dataclass(frozen=True, eq=False)
class _Reduced:
    """A fold's documents with only some terms."""

    terms: np.ndarray
    train: csr_matrix
    test: csr_matrix


class _FoldRun:
    """The candidates of one fold. However many classifiers judge a selector, it is fitted once."""

    def __init__(self, training: TrainingFold, number: int) -> None:
        self.training = training
        self.number = number
        self.scores: dict[Key, FoldScore] = {}
        self.notes: list[str] = []
        self._selections: dict[Any, np.ndarray] = {}
        self._last_reduced: _Reduced | None = None

    def score(self, candidate: Candidate) -> None:
        whole, held_out = self.training.whole, self.training.held_out
        classifier = deepcopy(candidate.classifier)
        chooses_for_itself = selects_terms(classifier) and isinstance(candidate.selector, AllTerms)
        if chooses_for_itself:
            terms = np.delete(np.arange(whole.n_terms), list(candidate.selector.banned or ()))
        else:
            terms = self._selection(candidate)[: candidate.first_terms]

        predicted = _classify(classifier, self._reduced(terms), self.training)
        self.notes += getattr(classifier, "notes_", [])
        if chooses_for_itself and hasattr(classifier, "selected_"):
            terms = terms[classifier.selected_]

        reduced = self._reduced(terms)
        values = measure(whole.codes[held_out], predicted, len(whole.classes))
        values["n_features"] = len(terms)
        values["train_coverage"] = coverage(reduced.train)
        values["test_coverage"] = coverage(reduced.test)
        score = FoldScore(candidate.key, self.number, values, held_out, predicted.astype(np.int16), terms)
        self.scores[candidate.key] = score

    def _selection(self, candidate: Candidate) -> np.ndarray:
        if candidate.selector not in self._selections:
            selector = deepcopy(candidate.selector)
            lacks_size = hasattr(selector, "n_features") and selector.n_features is None
            if lacks_size and candidate.leader:
                selector.n_features = self.scores[candidate.leader].values["n_features"] or None
            self._selections[candidate.selector] = fit_selector(selector, self.training).astype(np.int32)
        return self._selections[candidate.selector]

    def _reduced(self, terms: np.ndarray) -> _Reduced:
        if self._last_reduced is None or not np.array_equal(self._last_reduced.terms, terms):
            X = self.training.whole.columns(np.sort(terms))
            self._last_reduced = _Reduced(terms, X[self.training.rows], X[self.training.held_out])
        return self._last_reduced


def _classify(classifier: Any, reduced: _Reduced, training: Training) -> np.ndarray:
    """Class codes for the held-out documents. With no term or one class to learn from, the largest class."""
    sizes = np.bincount(training.codes)
    if not reduced.train.nnz or np.count_nonzero(sizes) < 2:
        return np.full(reduced.test.shape[0], sizes.argmax())
    if getattr(classifier, "takes_codes", False):  # faster than labels, which each fit would sort again
        return classifier.fit(reduced.train, training.codes).predict(reduced.test)
    if "_fit_and_predict_once" in vars(type(classifier)):  # not inherited: a subclass may have its own fit
        labels = classifier._fit_and_predict_once(reduced.train, training.y, reduced.test)
    else:
        classifier.fit(reduced.train, training.y)
        labels = classifier.predict(reduced.test)
    return np.searchsorted(training.classes, labels)
