"""The slow part of training: selecting from the training documents, and trying each size on held-out folds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from fsel.classifiers.linear_model import LinearModel
from fsel.evaluation.folds import Fold
from fsel.model.recipe import Fitted, Recipe
from fsel.model.splitting import Splitting, split_for_model
from fsel.model.trials import HOPELESS, Trials, labels_under_each_lean, lean_offsets
from fsel.selection.memory import training_of
from fsel.selection.training import Training, TrainingFold
from fsel.sparse import in_row_blocks
from fsel.text.matrix import TermMatrix
from fsel.wording import counted
from fsel.workers import run_all


@dataclass(frozen=True, eq=False)
class FoldScores:
    """How the models of one fold scored the documents that it held out."""

    fold: Fold
    scores: np.ndarray  # sizes × documents × classes, in half precision, as there may be millions


@dataclass(frozen=True, eq=False)
class Selected:
    """What came of all the training documents."""

    ranking: np.ndarray  # a model of n terms has the first n
    n_all_terms: int
    all_terms_on_test: np.ndarray | None  # the labels from every term, as leans × test documents


@dataclass(frozen=True, eq=False)
class Search:
    """All that is needed to build a model of any size at once. While it is under way, it has only some folds."""

    recipe: Recipe
    splitting: Splitting
    codes: np.ndarray  # every document's class
    class_sizes: np.ndarray  # among the training documents
    offsets: np.ndarray  # leans × classes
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
        return Trials(
            self.sizes, [scored.scores for scored in self.folds], self.codes[self.held_out], self.offsets
        )


def search(
    matrix: TermMatrix, recipe: Recipe, hold_out: Mapping[str, Any], executor: Executor | None = None
) -> Iterator[Search]:
    """Select terms and try them on folds, and yield the search so far as soon as a model can be built from it.

    ``hold_out`` has the arguments of `split_for_model`. A size that the recipe's pruning was given is tried too.
    """
    splitting = split_for_model(matrix, recipe, **hold_out)
    whole = training_of(matrix, remember=executor is None)
    training = splitting.training(whole)
    class_sizes = np.bincount(training.codes, minlength=len(matrix.classes))
    offsets = lean_offsets(class_sizes, recipe)
    rounds = recipe.estimator.sizes_for(training) if recipe.prunes else []
    sizes = _with_size_asked_for(rounds, recipe) if recipe.prunes else []
    del training  # with its copy of the rows

    tasks: list[Callable[[], Selected | FoldScores]] = [partial(_select, whole, splitting, recipe, offsets)]
    tasks += [partial(_score_fold, whole, fold, recipe, rounds, sizes) for fold in splitting.folds]
    selected = None
    folds: list[FoldScores] = []
    for finished in run_all(executor, tasks):
        if isinstance(finished, Selected):
            selected = finished
        else:
            folds = sorted([*folds, finished], key=lambda scored: scored.fold.number)
        if selected and (folds or not splitting.folds):
            sizes_tried = sizes or [selected.n_all_terms, len(selected.ranking)]
            yield Search(recipe, splitting, matrix.codes, class_sizes, offsets, sizes_tried, selected, folds)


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
    n_classes = len(whole.classes)

    def labels(X: Any) -> np.ndarray:
        return labels_under_each_lean(_scores_of_every_class(linear, X, n_classes), offsets).T

    on_test = in_row_blocks(labels, whole.X[splitting.test.held_out][:, terms], n_classes)
    return Selected(ranking, len(every_term), on_test.T)


def _score_fold(
    whole: Training, fold: Fold, recipe: Recipe, rounds: list[int], sizes: list[int]
) -> FoldScores:
    """Fit a model of each size on a fold's training documents, and score the documents that it holds out."""
    X = whole.X[fold.held_out]

    def scores(fitted: Fitted) -> np.ndarray:
        terms, linear = fitted
        return _scores_of_every_class(linear, X[:, terms], len(whole.classes)).astype(np.float16)

    models = recipe.fit_each_size(TrainingFold(whole, fold.unseen), rounds, sizes)
    return FoldScores(fold, np.stack(list(map(scores, models))))


def _scores_of_every_class(linear: LinearModel, X: Any, n_classes: int) -> np.ndarray:
    """Score documents for every class of the matrix, with 0 for the best. One that training lacked is `HOPELESS`."""
    scores = linear.scores(X)
    of_every_class = np.full((X.shape[0], n_classes), HOPELESS, np.float32)
    of_every_class[:, linear.codes] = np.maximum(scores - scores.max(axis=1, keepdims=True), HOPELESS)
    return of_every_class
