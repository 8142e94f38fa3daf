"""Selectors against each other, by cross-validation at equal feature count."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from fsel.corpus.model import TermMatrix
from fsel.corpus.splitting import Folds, make_folds
from fsel.errors import InputError
from fsel.evaluation.classifiers import CLASSIFIERS, predict
from fsel.evaluation.executors import run_all
from fsel.evaluation.metrics import MEASURES, measure
from fsel.evaluation.plan import Entry, Plan, make_plan
from fsel.evaluation.results import Comparison, FoldResult
from fsel.selection.coverage import coverage
from fsel.selection.ranking import discovery_order
from fsel.selection.selectors import SELECTORS, run_selector
from fsel.selection.training import Scorer, Training


def compare(
    matrix: TermMatrix,
    selectors: Sequence[Any] = ("aloft", "vr"),
    fefs: Sequence[Scorer] | None = None,
    classifiers: Sequence[str] = ("nb",),
    folds: int = 10,
    seed: int = 0,
    *,
    n_features: int | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
    group_duplicates: bool = False,
    executor: Executor | None = None,
) -> Comparison:
    """Cross-validate selectors at equal feature count. Nothing is learnt from a held-out fold.

    Parameters
    ----------
    matrix : TermMatrix
        From `fsel.vectorize`.
    selectors : sequence of str or estimator
        From "aloft", "vr", "mfd", "class-specific", "residual", "l1" and "all" (no selection), or
        configured estimators. An estimator's parameter yields to ``fefs`` or ``n_features`` only if
        that argument is given and the parameter is at its default. The first selector leads:
        in each fold, those that take a count get the one that it found.
    fefs : sequence of str or callable, optional
        By default the leading estimator's, or "chi". A selector that uses none runs once, at the
        leader's count under the first.
    classifiers : sequence of {"nb", "knn", "svm", "lr"}
    folds, seed : int
        Of the stratified, shuffled split. A small class lowers the number of folds, with a note.
    n_features : int, optional
        A fixed count, in place of the leader's.
    per_document : int
        MFD's f.
    banned, pinned : sequence of str
        Terms that are never, or always, selected.
    group_duplicates : bool
        Keep documents with the same counts in one fold.
    executor : concurrent.futures.Executor, optional
        Runs the folds. By default they run in this process.

    Returns
    -------
    Comparison
        With the DataFrames ``folds``, ``summary`` and ``tests``, and with ``notes`` and ``verdict()``.

    Examples
    --------
    >>> import fsel
    >>> result = fsel.compare(fsel.vectorize(fsel.load("toy")), folds=5)
    >>> result.folds.groupby("selector").train_coverage.min()["aloft"].item()
    1.0
    """
    if not isinstance(matrix, TermMatrix):
        raise InputError(f"compare takes the result of fsel.vectorize, not a {type(matrix).__name__}.")
    plan = make_plan(matrix, selectors, fefs, classifiers, n_features, per_document, banned, pinned)
    *_, result = run_plan(matrix, plan, make_folds(matrix, folds, seed, group_duplicates), executor)
    return result


def run_plan(
    matrix: TermMatrix, plan: Plan, folds: Folds, executor: Executor | None = None
) -> Iterator[Comparison]:
    """The comparison so far, after each fold."""
    whole = Training.from_matrix(matrix)
    tasks: deque[Callable[[], FoldResult]] = deque(
        partial(run_fold, whole, plan, fold, held_out) for fold, held_out in enumerate(folds.held_out)
    )
    finished: list[FoldResult] = []
    for result in run_all(executor, tasks):
        finished = sorted([*finished, result], key=lambda done: done.fold)
        yield Comparison(finished, plan.pairs, len(folds.held_out), folds.notes)


def run_fold(whole: Training, plan: Plan, fold: int, held_out: np.ndarray) -> FoldResult:
    training, test, truth = whole.without_rows(held_out), whole.X[held_out], whole.codes[held_out]
    result = FoldResult(fold, held_out, [], {}, {})
    chosen: list[np.ndarray] = []
    for entry in plan.entries:
        chosen.append(_select(training, entry, None if entry.leader is None else len(chosen[entry.leader])))
    used = np.unique(np.concatenate(chosen))
    narrow = training.X[:, used], test[:, used]  # one pass over the matrix serves every selection
    for entry, terms in zip(plan.entries, chosen, strict=True):
        result.terms[entry.selector, entry.fef] = terms.astype(np.int32)
        train_part, test_part = (X[:, np.searchsorted(used, np.sort(terms))] for X in narrow)
        for name in plan.classifiers:
            predicted = predict(CLASSIFIERS[name].classify, train_part, training.codes, test_part)
            scores = measure(truth, predicted, len(whole.classes))
            result.predicted[entry.selector, entry.fef, name] = predicted.astype(np.int16)
            result.rows.append(
                {
                    "selector": entry.selector,
                    "fef": entry.fef,
                    "classifier": name,
                    "fold": fold,
                    "n_features": len(terms),
                }
                | {key: scores[key] for key in MEASURES}
                | {"train_coverage": coverage(train_part), "test_coverage": coverage(test_part)}
            )
    return result


def _select(training: Training, entry: Entry, leader_size: int | None) -> np.ndarray:
    recipe = entry.recipe
    if entry.min_df > training.min_df:
        training = replace(training, min_df=entry.min_df)
    if entry.estimator is not None:
        from sklearn.base import clone

        allowed = np.flatnonzero(training.banning(recipe.banned).allowed)
        fitted = clone(entry.estimator).fit(training.X[:, allowed], training.classes[training.codes])
        return discovery_order(np.concatenate([np.array(recipe.pinned, int), allowed[fitted.get_support()]]))
    if SELECTORS[recipe.selector].takes_count and recipe.n_features is None and leader_size:
        recipe = replace(recipe, n_features=leader_size)
    return run_selector(training, recipe).terms
