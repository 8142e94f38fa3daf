"""The slow part of training: selecting from the training documents, and trying each size on held-out folds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.classifiers.linear_model import LinearModel
from fsel.evaluation.folds import Fold
from fsel.model.recipe import Fitted, Recipe
from fsel.model.splitting import Splitting, split_for_model
from fsel.model.trials import LOWEST_SCORE, Trials, labels_under_each_lean, lean_offsets
from fsel.selection.memory import training_of
from fsel.selection.training import Training, TrainingFold
from fsel.sparse import in_row_blocks, row_lengths
from fsel.text.matrix import TermMatrix
from fsel.wording import counted
from fsel.workers import run_all


@dataclass(frozen=True, eq=False)
class FoldScores:
    """How the models of one fold scored the documents that it held out."""

    fold: Fold
    scores: np.ndarray  # sizes × documents × training classes, in half precision, as there may be millions
    has_a_term: np.ndarray  # sizes × documents


@dataclass(frozen=True, eq=False)
class Selected:
    """What came of all the training documents."""

    ranking: np.ndarray  # a model of n terms has the first n
    n_all_terms: int
    all_terms_on_test: np.ndarray | None  # the class codes that every term gives, as leans × test documents


@dataclass(frozen=True, eq=False)
class Search:
    """All that is needed to build a model of any size at once. While it is under way, it has only some folds."""

    recipe: Recipe
    splitting: Splitting
    codes: np.ndarray  # every document's class
    offsets: np.ndarray  # leans × training classes
    sizes: list[int]  # falling, from all the terms
    selected: Selected
    folds: Sequence[FoldScores]

    @property
    def is_partial(self) -> bool:
        return len(self.folds) < len(self.splitting.folds)

    @property
    def folds_described(self) -> str:
        """The folds that have been run. It completes "Scored on …"."""
        described = self.splitting.folds_described
        if len(self.folds) == self.splitting.n_folds:
            return described
        return f"{counted(len(self.held_out), 'document')}, from {len(self.folds)} of {described}"

    @cached_property
    def held_out(self) -> np.ndarray:
        """The rows that the folds have held out so far."""
        return np.concatenate([scored.fold.held_out for scored in self.folds])

    @cached_property
    def trials(self) -> Trials | None:
        """How each size did on those rows, or None if there are no folds."""
        if not self.folds:
            return None
        truth = np.searchsorted(self.splitting.classes, self.codes[self.held_out])
        scores, clusters = [scored.scores for scored in self.folds], self.splitting.clusters[self.held_out]
        return Trials(self.sizes, scores, truth, clusters, self.offsets)


def search(
    matrix: TermMatrix, recipe: Recipe, hold_out: Mapping[str, Any], executor: Executor | None = None
) -> Iterator[Search]:
    """Select terms and try them on folds, and yield the search so far as soon as a model can be built from it.

    ``hold_out`` has the arguments of `split_for_model`. A size that the recipe's pruning was given is tried too.
    """
    splitting = split_for_model(matrix, recipe, **hold_out)
    whole = training_of(matrix, remember=executor is None)
    offsets = lean_offsets(splitting.class_sizes, recipe)
    rounds = recipe.estimator.sizes_for(splitting.training(whole)) if recipe.prunes else []
    sizes = _with_size_asked_for(rounds, recipe) if recipe.prunes else []

    tasks: list[Callable[[], Selected | FoldScores]] = [partial(_select, whole, splitting, recipe, offsets)]
    tasks += [
        partial(_score_fold, whole, fold, splitting.classes, recipe, rounds, sizes)
        for fold in splitting.folds
    ]
    selected = None
    folds: list[FoldScores] = []
    for finished in run_all(executor, tasks):
        if isinstance(finished, Selected):
            selected = finished
        else:
            folds = sorted([*folds, finished], key=lambda scored: scored.fold.number)
        if selected and (folds or not splitting.folds):
            sizes_tried = sizes or [selected.n_all_terms, len(selected.ranking)]
            yield Search(recipe, splitting, matrix.codes, offsets, sizes_tried, selected, folds)


def _with_size_asked_for(rounds: list[int], recipe: Recipe) -> list[int]:
    asked = recipe.estimator.n_features
    if asked is None:
        return rounds
    with_the_pins = max(asked, len(recipe.estimator.pinned))
    return sorted({*rounds, min(with_the_pins, rounds[0])}, reverse=True)


def _select(whole: Training, splitting: Splitting, recipe: Recipe, offsets: np.ndarray) -> Selected:
    """Select from all the training documents. If there is a test set, label it by every term, as a yardstick."""
    training = splitting.training(whole)
    ranking = recipe.ranking(training)
    every_term = recipe.allowed_terms(training)
    if splitting.test is None:
        return Selected(ranking, len(every_term), None)
    terms, linear = recipe.fit(training, every_term)

    def labels(X: csr_matrix) -> np.ndarray:
        return linear.codes[labels_under_each_lean(linear.scores(X), offsets)].T

    on_test = in_row_blocks(labels, whole.X[splitting.test.held_out][:, terms], len(linear.codes))
    return Selected(ranking, len(every_term), on_test.T)


def _score_fold(
    whole: Training, fold: Fold, classes: np.ndarray, recipe: Recipe, rounds: list[int], sizes: list[int]
) -> FoldScores:
    """Fit a model of each size on a fold's training documents, and score the documents that it holds out."""
    X = whole.X[fold.held_out]

    def score(fitted: Fitted) -> tuple[np.ndarray, np.ndarray]:
        terms, linear = fitted
        counts = X[:, terms]
        return _scores_for(classes, linear, counts), row_lengths(counts) > 0

    models = recipe.fit_each_size(TrainingFold(whole, fold.unseen), rounds, sizes)
    scores, has_a_term = zip(*map(score, models), strict=True)
    return FoldScores(fold, np.stack(scores), np.stack(has_a_term))


def _scores_for(classes: np.ndarray, linear: LinearModel, X: csr_matrix) -> np.ndarray:
    """Score documents for some classes, with 0 for the best. A class that the model lacks gets `LOWEST_SCORE`."""
    scores = linear.scores(X)
    behind_the_best = np.maximum(scores - scores.max(axis=1, keepdims=True), LOWEST_SCORE)
    for_classes = np.full((X.shape[0], len(classes)), LOWEST_SCORE, np.float16)
    for_classes[:, np.searchsorted(classes, linear.codes)] = behind_the_best
    return for_classes
