"""From the arguments that say what to hold out, to the folds or the single split."""

from dataclasses import replace
from functools import lru_cache, partial
from numbers import Number
from typing import Any
from weakref import proxy

import numpy as np

from fsel.errors import InputError, check_count, check_switch
from fsel.evaluation import holdout
from fsel.evaluation.folds import (
    Folds,
    group_folds,
    groups_of,
    originals_of,
    splitter_folds,
    stratified_folds,
)
from fsel.selection.memory import memory_of
from fsel.text.matrix import TermMatrix
from fsel.wording import listed

_REMEMBERED_SPLITS = 3  # of one matrix


def make_folds(
    matrix: TermMatrix,
    folds: Any,
    seed: int,
    group_duplicates: bool | None = None,
    group_column: str | None = None,
    split_column: str | None = None,
    time_column: str | None = None,
    date_order: str | None = None,
    *,
    within_training: bool = False,
) -> Folds:
    """Make the folds, or the single split, that these arguments of `fsel.compare` describe.

    Asked again, it gives the same folds, which remember their scores and picks.

    With ``within_training``, a single split gives way to folds of its training documents. That is the way to
    choose a setting without looking at the test documents.
    """
    is_splitter = not isinstance(folds, Number | str | None)
    columns = {"group_column": group_column, "split_column": split_column, "time_column": time_column}
    ways = [name for name, column in columns.items() if column is not None]
    if not all(isinstance(name, str | None) for name in (*columns.values(), date_order)):
        raise InputError("group_column, split_column, time_column and date_order each take one name.")
    if matrix.n_test:
        ways.append("a test set")
    if is_splitter and group_column is None:
        ways.append("a splitter")
    if len(ways) > 1:
        raise InputError(f"Choose one way to hold documents out, not {listed(ways)}.")
    if is_splitter:
        return _from_splitter(matrix, folds, group_column, group_duplicates)

    memory = memory_of(matrix)
    if "split" not in memory:  # the proxy keeps a matrix's memory from keeping the matrix alive
        memory["split"] = lru_cache(_REMEMBERED_SPLITS)(partial(_split, proxy(matrix)))
    folds = check_count("folds", folds, 2)
    seed = check_count("seed", seed, 0, 2**32 - 1)
    is_single = bool(ways) and group_column is None
    return memory["split"](
        folds,
        seed,
        None if group_duplicates is None else check_switch("group_duplicates", group_duplicates),
        **columns,
        date_order=date_order,
        within_training=within_training and is_single,
    )


def _split(
    matrix: TermMatrix,
    folds: int,
    seed: int,
    group_duplicates: bool | None,
    group_column: str | None,
    split_column: str | None,
    time_column: str | None,
    date_order: str | None,
    within_training: bool,
) -> Folds:
    all_rows = np.arange(len(matrix.y))
    if group_column is not None:
        return group_folds(matrix, group_column, folds, seed, originals_of(matrix, group_duplicates))
    if matrix.n_test:
        single = holdout.by_test_set(matrix)
    elif split_column is not None:
        single = holdout.by_column(matrix, split_column)
    elif time_column is not None:
        single = holdout.by_date(matrix, time_column, date_order)
    else:
        return stratified_folds(matrix, all_rows, folds, seed, originals_of(matrix, group_duplicates))
    if not within_training:
        return single
    inner = stratified_folds(
        matrix,
        np.delete(all_rows, single.folds[0].unseen),
        folds,
        seed,
        originals_of(matrix, group_duplicates),
    )
    return replace(inner, described=f"{inner.described} of the training documents")


def _from_splitter(
    matrix: TermMatrix, splitter: Any, group_column: str | None, group_duplicates: bool | None
) -> Folds:
    if group_duplicates and group_column is None:
        raise InputError("A splitter decides the folds by itself. Leave group_duplicates out.")
    groups = None if group_column is None else groups_of(matrix, group_column)
    folds = splitter_folds(matrix, splitter, groups, originals_of(matrix, bool(group_duplicates)))
    if len(folds.folds) > 1:
        return folds
    train = np.delete(np.arange(len(matrix.y)), folds.folds[0].unseen)
    return replace(folds, notes=tuple(holdout.doubts_about(matrix, train, folds.folds[0].held_out)))
