"""Cross-validation: in each fold, fit each candidate's selector and classifier, and score the held-out rest."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.classifiers.naive_bayes import GrowingNaiveBayes, NaiveBayes
from fsel.evaluation.fold_cache import CachedComparison, FoldCache
from fsel.evaluation.folds import Fold, Folds
from fsel.evaluation.keys import Key
from fsel.evaluation.metrics import measures_of_predictions
from fsel.evaluation.overall import PooledScores, guessing_scores, largest_class
from fsel.evaluation.plan import Candidate, lacks_size, selects_terms, tested_pairs
from fsel.evaluation.result import FoldScore, Result
from fsel.selection.all_terms import AllTerms
from fsel.selection.base import adds_in_order
from fsel.selection.coverage import coverage, coverage_of_first, first_cover
from fsel.selection.memory import training_of
from fsel.selection.selecting import fit_selector
from fsel.selection.training import Training, TrainingFold
from fsel.sparse import MOST_SCORES
from fsel.text.matrix import TermMatrix
from fsel.workers import run_all


def cross_validate(
    matrix: TermMatrix,
    groups: Sequence[Sequence[Candidate]],
    splits: Folds,
    executor: Executor | None = None,
    first_folds: int | None = None,
    cache: FoldCache | None = None,
) -> Iterator[Result]:
    """Cross-validate, and yield the result so far each time that a group of candidates has finished a fold.

    A group's fold is one task, so its candidates share their counts. A leader must be in its follower's group.
    What ``cache`` has from an earlier run is not run again, and what is run goes into it.
    """
    folds = splits.folds[:first_folds]
    whole = training_of(matrix, remember=executor is None)
    candidates = [candidate for group in groups for candidate in group]
    if executor is not None:  # what is remembered would only be sent to a worker and lost there
        folds = [replace(fold, memory=None) for fold in folds]
        whole.counts  # noqa: B018 (counted here once, and not in every task)
        if any(_needs_only_sums(candidate, whole) for candidate in candidates):
            whole.sums  # noqa: B018
    place = {candidate.key: i for i, candidate in enumerate(candidates)}
    pairs = tested_pairs(candidates)
    scores: list[FoldScore] = []
    notes: list[str] = []
    pooled = PooledScores(len(matrix.classes)) if splits.are_pooled else None
    guess = largest_class(whole.codes, splits.folds)

    def add(new_scores: Sequence[FoldScore], new_notes: Sequence[str]) -> None:
        scores.extend(new_scores)
        notes.extend(new_notes)
        if pooled:
            pooled.add(new_scores)

    def so_far() -> Result:
        """Give the result, in an order that doesn't depend on which worker was first."""
        finished = [folds[number] for number in sorted({score.fold for score in scores})]
        return Result(
            sorted(scores, key=lambda score: (place[score.key], score.fold)),
            pairs,
            len(splits.folds),
            notes=(*splits.notes, *sorted(set(notes))),
            split=splits.described,
            test_per_training=splits.test_per_training,
            guessing=guessing_scores(guess, whole.codes, finished, splits.are_pooled),
            pooled=pooled.scores() if pooled else None,
            fold_sizes=tuple(len(fold.held_out) for fold in splits.folds),
            classes=matrix.classes,
        )

    kept = CachedComparison(cache, matrix, candidates) if cache else None
    tasks = []
    for fold, group in product(folds, groups):
        finished, old_notes = kept.finished(fold, group) if kept else ([], [])
        add(finished, old_notes)
        if len(finished) < len(group):
            tasks.append(partial(score_fold, whole, fold, group, finished))
    if kept and not kept.keeps_all:
        notes.append(
            "Code that is not from a plug-in's file is run afresh each time, as fsel can't tell if it changed."
        )
    if not tasks:
        yield so_far()
    for new_scores, new_notes in run_all(executor, tasks):
        if kept:
            kept.keep(folds[new_scores[0].fold], new_scores, new_notes)
        add(new_scores, new_notes)
        yield so_far()


def score_fold(
    whole: Training, fold: Fold, group: Sequence[Candidate], finished: Sequence[FoldScore] = ()
) -> tuple[list[FoldScore], list[str]]:
    """Score each candidate that is not finished on one fold, and collect any notes from the classifiers."""
    run = _FoldRun(TrainingFold(whole, fold.unseen, fold.memory), fold, group)
    run.scores = {score.key: score for score in finished}  # a leader's tells its followers their size
    to_do = [candidate for candidate in group if candidate.key not in run.scores]
    costs = [len(whole.classes) if selects_terms(candidate.classifier) else 1 for candidate in to_do]
    for i, candidate in enumerate(to_do):
        with progress.part(sum(costs[:i]), costs[i], sum(costs)):
            run.score(candidate)
    return [run.scores[candidate.key] for candidate in to_do], run.notes


@dataclass(frozen=True, eq=False)
class _Reduced:
    """A fold's documents with only some terms."""

    terms: np.ndarray
    train: csr_matrix
    test: csr_matrix


class _FoldRun:
    """The candidates of one fold. A selector is fitted once for all classifiers, and if it can be, for all sizes."""

    def __init__(self, training: TrainingFold, fold: Fold, group: Sequence[Candidate]) -> None:
        self.training = training
        self.fold = fold
        self.truth = training.whole.codes[fold.held_out].astype(np.int16)
        self.scores: dict[Key, FoldScore] = {}
        self.notes: list[str] = []
        # A curve's sizes rise, so each selector's last one is its largest.
        self._largest_size = {candidate.selector: candidate.key.size for candidate in group}
        self._selections: dict[tuple[Any, int | None], np.ndarray] = {}
        self._last_reduced: _Reduced | None = None
        self._growing: dict[Any, tuple[GrowingNaiveBayes, np.ndarray, np.ndarray]] = {}

    def score(self, candidate: Candidate) -> None:
        if (
            candidate.key.size
            and adds_in_order(candidate.selector)
            and type(candidate.classifier) is NaiveBayes
            and len(self.truth) * len(self.training.classes) <= MOST_SCORES  # it keeps them all
        ):
            self._score_as_terms_are_added(candidate)
            return
        if _needs_only_sums(candidate, self.training.whole):
            self._score_from_sums(candidate)
            return
        classifier = deepcopy(candidate.classifier)
        chooses_for_itself = selects_terms(classifier) and isinstance(candidate.selector, AllTerms)
        if chooses_for_itself:
            terms = np.delete(np.arange(self.training.n_terms), list(candidate.selector.banned or ()))
            if candidate.selector.pinned:
                self.notes.append("The ensemble chooses its own terms here, so pins don't apply to it.")
        else:
            terms = self._terms(candidate)

        predicted = _classify(classifier, self._reduced(terms), self.training)
        self.notes += getattr(classifier, "notes_", [])
        if chooses_for_itself and hasattr(classifier, "selected_"):
            terms = terms[classifier.selected_]

        reduced = self._reduced(terms)
        self._record(candidate, terms, predicted, coverage(reduced.train), coverage(reduced.test))

    def _score_as_terms_are_added(self, candidate: Candidate) -> None:
        """Score one size of a curve, at the cost of only the terms that it adds to the size before."""
        training, held_out = self.training, self.fold.held_out
        if candidate.selector not in self._growing:
            order = self._selection(candidate, self._largest_size[candidate.selector])
            model = GrowingNaiveBayes(
                training.sums[:, order], training.codes, training.whole.X[held_out][:, order]
            )
            first = first_cover(training.whole.X, order)
            on_training = coverage_of_first(first[training.rows], len(order))
            on_held_out = coverage_of_first(first[held_out], len(order))
            self._growing = {candidate.selector: (model, on_training, on_held_out)}
        model, train_coverage, test_coverage = self._growing[candidate.selector]
        terms = self._terms(candidate)
        n = len(terms)
        self._record(candidate, terms, model.predict_with_first(n), train_coverage[n], test_coverage[n])

    def _score_from_sums(self, candidate: Candidate) -> None:
        """Score Naive Bayes on all the terms, without the copy of nearly the whole matrix that it would take."""
        training, terms = self.training, self._terms(candidate)
        in_order = np.sort(terms)
        test = training.whole.X[self.fold.held_out][:, in_order]
        predicted = NaiveBayes().fit_sums(training.sums[:, in_order], training.codes).predict(test)
        is_covered = first_cover(training.whole.X, terms) < len(terms)
        self._record(candidate, terms, predicted, is_covered[training.rows].mean(), coverage(test))

    def _record(
        self,
        candidate: Candidate,
        terms: np.ndarray,
        predicted: np.ndarray,
        train_coverage: float,
        test_coverage: float,
    ) -> None:
        values = measures_of_predictions(self.truth, predicted, len(self.training.classes))
        values["n_features"] = len(terms)
        values["train_coverage"] = float(train_coverage)
        values["test_coverage"] = float(test_coverage)
        fold, labels = self.fold, predicted.astype(np.int16)
        self.scores[candidate.key] = FoldScore(
            candidate.key, fold.number, values, fold.held_out, labels, terms, self.truth
        )

    def _terms(self, candidate: Candidate) -> np.ndarray:
        selector, size = candidate.selector, candidate.key.size
        if size and adds_in_order(selector):
            n_pins = len(selector._pins(self.training))
            return self._selection(candidate, self._largest_size[selector])[: max(size, n_pins)]
        if size is None and lacks_size(selector) and candidate.leader:
            size = int(self.scores[candidate.leader].values["n_features"]) or None
        return self._selection(candidate, size)

    def _selection(self, candidate: Candidate, size: int | None) -> np.ndarray:
        key = candidate.selector, size
        if key not in self._selections:
            selector = deepcopy(candidate.selector)
            if size:
                selector.n_features = size
            self._selections[key] = fit_selector(selector, self.training).astype(np.int32)
        return self._selections[key]

    def _reduced(self, terms: np.ndarray) -> _Reduced:
        if self._last_reduced is None or not np.array_equal(self._last_reduced.terms, terms):
            X = self.training.whole.only_terms(np.sort(terms))
            self._last_reduced = _Reduced(terms, X[self.training.rows], X[self.fold.held_out])
        return self._last_reduced


def _needs_only_sums(candidate: Candidate, whole: Training) -> bool:
    """Tell whether a candidate is Naive Bayes on all the terms. Only whole numbers can be subtracted exactly."""
    is_plain = isinstance(candidate.selector, AllTerms) and type(candidate.classifier) is NaiveBayes
    return is_plain and whole.X.dtype.kind in "iu"


def _classify(classifier: Any, reduced: _Reduced, training: Training) -> np.ndarray:
    """Predict the held-out documents' class codes. With no term or one class to learn from, guess the largest."""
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
