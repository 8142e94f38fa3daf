"""Cross-validation: which documents each fold holds out."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.readers.labels import label_key
from fsel.errors import InputError, as_input_error
from fsel.selection.training import Memory
from fsel.sparse import row_lengths
from fsel.text.health import copy_groups, too_small, with_sizes
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted

_REMEMBERED_FOLDS = 20  # a split into more would hold too much memory
_STRATIFIED_GROUPS = 1_000  # balancing the classes over more is slow, and chance does it about as well


@dataclass(frozen=True, eq=False)
class Fold:
    number: int
    held_out: np.ndarray  # the documents that it is scored on
    unseen: np.ndarray  # those, and any others that it may not learn from
    memory: Memory | None = None  # of its training documents


@dataclass(frozen=True, eq=False)
class Folds:
    folds: list[Fold]
    notes: tuple[str, ...]
    described: str  # completes "Scored on …"
    test_per_training: float | None = None  # where the folds don't simply divide the corpus


def numbered_folds(n_documents: int, splits: list[tuple[np.ndarray, np.ndarray]]) -> list[Fold]:
    """From the training and the held-out rows of each split."""
    remembers = len(splits) <= _REMEMBERED_FOLDS
    return [
        Fold(number, held_out, np.delete(np.arange(n_documents), train), {} if remembers else None)
        for number, (train, held_out) in enumerate(splits)
    ]


def stratified_folds(
    matrix: TermMatrix, rows: np.ndarray, folds: int, seed: int, group_duplicates: bool
) -> Folds:
    """Shuffled folds of some rows. With ``group_duplicates``, copies follow their first into its fold."""
    from sklearn.model_selection import StratifiedKFold

    copies = copy_groups(matrix)[1][rows] if group_duplicates else rows
    _, first, group = np.unique(copies, return_index=True, return_inverse=True)
    codes = matrix.codes[rows[first]]
    count, notes = _number_of_folds(matrix, codes, folds)
    splitter = StratifiedKFold(count, shuffle=True, random_state=seed)
    tested = [np.isin(group, test) for _, test in _quiet_splits(splitter, codes)]
    splits = [(rows[~is_tested], rows[is_tested]) for is_tested in tested]
    return Folds(numbered_folds(len(matrix.y), splits), notes, f"{count} folds")


def group_folds(matrix: TermMatrix, column: str, folds: int, seed: int, group_duplicates: bool) -> Folds:
    """Documents with the same value in ``column`` share a fold."""
    from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

    groups = groups_of(matrix, column, group_duplicates)
    n_groups = int(groups.max()) + 1
    if n_groups < 2:
        raise InputError(
            f"All the documents are in one group under {quoted([column])}. Choose another column."
        )
    count, notes = _number_of_folds(matrix, matrix.codes, min(folds, n_groups))
    if n_groups < folds:
        notes += (f"{quoted([column])} has only {n_groups} groups, so there can't be {folds} folds.",)
    if blank := matrix.cells(column).count(""):
        notes += (
            f"{quoted([column])} is blank for {counted(blank, 'document')}. Each is a group of its own.",
        )
    kind = StratifiedGroupKFold if n_groups <= _STRATIFIED_GROUPS else GroupKFold
    splits = _quiet_splits(kind(count, shuffle=True, random_state=seed), matrix.codes, groups)
    splits = [(train, held_out) for train, held_out in splits if len(held_out)]
    described = f"{counted(len(splits), 'fold')} that keep each {quoted([column])} together"
    return Folds(numbered_folds(len(matrix.y), splits), notes + _lone_classes(matrix, groups), described)


def groups_of(matrix: TermMatrix, column: str, group_duplicates: bool) -> np.ndarray:
    """Each document's group, from 0. "Ann" and "ann " are one, and so are two that share a copy."""
    from scipy.sparse.csgraph import connected_components

    cells = matrix.cells(column)
    keys = {cell: label_key(cell) for cell in set(cells)}
    first_row: dict[object, int] = {}
    rows = np.arange(len(cells))
    leaders = [np.array([first_row.setdefault(keys[cell] or row, row) for row, cell in enumerate(cells)])]
    if group_duplicates:
        first, group = copy_groups(matrix)
        leaders.append(first[group])
    links = (np.tile(rows, len(leaders)), np.concatenate(leaders))
    graph = csr_matrix((np.ones(len(links[0])), links), (len(rows), len(rows)))
    return connected_components(graph, directed=False)[1]


def splitter_folds(matrix: TermMatrix, splitter: Any, groups: np.ndarray | None) -> Folds:
    """The splits of a scikit-learn splitter, or of a list of (train, test) rows."""
    from sklearn.model_selection import check_cv

    every = np.arange(len(matrix.y))
    try:
        with as_input_error():
            given = check_cv(splitter).split(matrix.X, matrix.y, groups)
            splits = [(every[np.asarray(train)], every[np.asarray(test)]) for train, test in given]
    except (IndexError, TypeError) as error:
        raise InputError(
            f"folds must give rows of this matrix, which has {len(every):,}: {error}."
        ) from error
    except InputError as error:
        hint = " Name the groups with group_column." if "groups" in str(error) else ""
        raise InputError(f"folds: {error}{hint}") from error
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise InputError("folds must give at least one split, each with training and test documents.")
    for number, (train, test) in enumerate(splits):
        if np.bincount(np.concatenate([train, test])).max() > 1:
            raise InputError(f"Split {number} of folds has a document twice, or on both its sides.")
        if groups is not None and np.isin(groups[test], groups[train]).any():
            raise InputError(f"Split {number} of folds divides a group. Use a splitter such as GroupKFold.")
    ratio = sum(len(test) for _, test in splits) / sum(len(train) for train, _ in splits)
    return Folds(numbered_folds(len(every), splits), (), counted(len(splits), "split"), ratio)


def _quiet_splits(splitter: Any, codes: np.ndarray, groups: np.ndarray | None = None) -> list[Any]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about the small classes, which a note names
        return list(splitter.split(codes, codes, groups))


def _number_of_folds(matrix: TermMatrix, codes: np.ndarray, asked: int) -> tuple[int, tuple[str, ...]]:
    """The smallest class caps it, unless that is too small to cross-validate at all. The notes say so."""
    sizes = {matrix.classes[code]: size for code, size in enumerate(np.bincount(codes).tolist()) if size}
    small = too_small(sizes)
    usable = {name: size for name, size in sizes.items() if name not in small}
    described = with_sizes(small, sizes)
    if len(usable) < 2:
        raise InputError(
            f"Too small to cross-validate: {described or 'the corpus'}. Add documents, "
            "so that at least two classes are large enough."
        )
    notes = []
    if small:
        notes.append(
            f"Too small to cross-validate: {described}. Most folds can't test such a class, which lowers "
            "macro-F1. You can drop it."
        )
    smallest = min(usable, key=usable.__getitem__)
    if usable[smallest] < asked:
        notes.append(
            f"Using {usable[smallest]} folds, not {asked}: {quoted([smallest])} has only that many documents."
        )
    return min(asked, usable[smallest]), tuple(notes)


def _lone_classes(matrix: TermMatrix, groups: np.ndarray) -> tuple[str, ...]:
    classes_by_group = csr_matrix((np.ones(len(groups)), (matrix.codes, groups)))
    lone = [matrix.classes[code] for code in np.flatnonzero(row_lengths(classes_by_group) == 1)]
    if not lone:
        return ()
    return (
        f"All the documents of {quoted(lone)} are in one group, so training lacks that class when it is tested.",
    )
