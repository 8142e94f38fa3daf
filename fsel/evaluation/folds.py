"""Cross-validation: which documents each fold holds out."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.labels import label_key
from fsel.errors import InputError, as_input_error
from fsel.evaluation.small_classes import TooSmall, too_small, with_sizes
from fsel.selection.training import Memory
from fsel.sparse import row_lengths
from fsel.text.copies import first_with_same_terms, first_with_same_text
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted

_REMEMBERED_FOLDS = 20  # a split into more would hold too much memory
_STRATIFIED_GROUPS = 1_000  # balancing the classes over more is slow, and chance does it about as well
_SAME_SIZE = 1.01  # folds differ in size if the largest is more than this times the smallest

Split = tuple[np.ndarray, np.ndarray]  # the training rows, and the held-out ones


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
    are_the_papers: bool = False  # plain stratified folds, whose scores the papers average

    @property
    def are_pooled(self) -> bool:
        """Tell whether a score is taken over all the held-out documents together.

        It is when the folds are uneven and not the papers', since the mean of uneven folds overrates the small
        ones.
        """
        sizes = [len(fold.held_out) for fold in self.folds]
        return not self.are_the_papers and max(sizes) > _SAME_SIZE * min(sizes)


def numbered_folds(n_documents: int, splits: list[Split]) -> list[Fold]:
    """Make a numbered `Fold` from the training and the held-out rows of each split."""
    remembers = len(splits) <= _REMEMBERED_FOLDS
    return [
        Fold(number, held_out, np.delete(np.arange(n_documents), train), {} if remembers else None)
        for number, (train, held_out) in enumerate(splits)
    ]


def originals_of(matrix: TermMatrix, group_duplicates: bool | None) -> np.ndarray | None:
    """Find, for each document, the first of the copies that must be on its side of every split.

    Return None if copies need not stay together.
    """
    if group_duplicates:
        return first_with_same_terms(matrix)
    if group_duplicates is None and not matrix.follows_the_papers:
        return first_with_same_text(matrix)
    return None


def first_among(rows: np.ndarray, originals: np.ndarray) -> np.ndarray:
    """Give each of some rows the first of them that it is a copy of. So a copy in a test set changes no fold."""
    _, first, group = np.unique(originals[rows], return_index=True, return_inverse=True)
    return rows[first][group]


def stratified_folds(
    matrix: TermMatrix, rows: np.ndarray, folds: int, seed: int, originals: np.ndarray | None
) -> Folds:
    """Shuffle some rows into folds that have the same mix of classes. A copy follows its original into its fold."""
    from sklearn.model_selection import StratifiedKFold

    original_of_row = rows if originals is None else first_among(rows, originals)
    _, first, group = np.unique(original_of_row, return_index=True, return_inverse=True)
    codes = matrix.codes[rows[first]]
    count, notes = _number_of_folds(matrix, matrix.codes[rows], codes, folds)
    splitter = StratifiedKFold(count, shuffle=True, random_state=seed)
    tested = [np.isin(group, test) for _, test in _quiet_splits(splitter, codes)]
    splits = [(rows[~is_tested], rows[is_tested]) for is_tested in tested]
    return Folds(
        numbered_folds(len(matrix.y), splits), notes, f"{count} folds", are_the_papers=originals is None
    )


def group_folds(
    matrix: TermMatrix, column: str, folds: int, seed: int, originals: np.ndarray | None
) -> Folds:
    """Make folds in which the documents with the same value in ``column`` stay together."""
    from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

    groups = groups_of(matrix, column)
    n_groups = int(groups.max()) + 1
    if n_groups < 2:
        raise InputError(
            f"All the documents are in one group under {quoted([column])}. Choose another column."
        )
    count, notes = _number_of_folds(matrix, matrix.codes, matrix.codes, min(folds, n_groups))
    if n_groups < folds:
        notes += (f"{quoted([column])} has only {n_groups} groups, so there can't be {folds} folds.",)
    if blank := matrix.cells(column).count(""):
        notes += (
            f"{quoted([column])} is blank for {counted(blank, 'document')}. Each is a group of its own.",
        )
    kind = StratifiedGroupKFold if n_groups <= _STRATIFIED_GROUPS else GroupKFold
    splits = _quiet_splits(kind(count, shuffle=True, random_state=seed), matrix.codes, groups)
    splits = [(train, held_out) for train, held_out in splits if len(held_out)]
    splits = _without_copies_in_training(splits, originals)
    described = f"{counted(len(splits), 'fold')} that keep each {quoted([column])} together"
    return Folds(numbered_folds(len(matrix.y), splits), notes + _lone_classes(matrix, groups), described)


def groups_of(matrix: TermMatrix, column: str) -> np.ndarray:
    """Number each document's group, from 0. "Ann" and "ann " are one, and a blank is a group of its own."""
    cells = matrix.cells(column)
    keys = {cell: label_key(cell) for cell in set(cells)}
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(keys[cell] or row, len(numbers)) for row, cell in enumerate(cells)])


def _without_copies_in_training(splits: list[Split], originals: np.ndarray | None) -> list[Split]:
    """Keep each fold from training on a copy of what it tests.

    Joining the groups that share a text would do that too, but one "thanks" from each would join them all.
    """
    if originals is None:
        return splits
    splits = [(train[~np.isin(originals[train], originals[test])], test) for train, test in splits]
    if not all(len(train) for train, _ in splits):
        raise InputError("These groups are copies of each other, which leaves nothing to train on.")
    return splits


def splitter_folds(
    matrix: TermMatrix, splitter: Any, groups: np.ndarray | None, originals: np.ndarray | None
) -> Folds:
    """Make folds from a scikit-learn splitter, or from a list of (train, test) rows."""
    from sklearn.model_selection import check_cv

    all_rows = np.arange(len(matrix.y))
    try:
        with as_input_error():
            given_splits = check_cv(splitter).split(matrix.X, matrix.y, groups)
            splits = [
                (all_rows[np.asarray(train)], all_rows[np.asarray(test)]) for train, test in given_splits
            ]
    except (IndexError, TypeError) as error:
        raise InputError(
            f"folds must give rows of this matrix, which has {len(all_rows):,}: {error}."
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
    splits = _without_copies_in_training(splits, originals)
    ratio = sum(len(test) for _, test in splits) / sum(len(train) for train, _ in splits)
    return Folds(numbered_folds(len(all_rows), splits), (), counted(len(splits), "split"), ratio)


def _quiet_splits(splitter: Any, codes: np.ndarray, groups: np.ndarray | None = None) -> list[Any]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about the small classes, which a note names
        return list(splitter.split(codes, codes, groups))


def _number_of_folds(
    matrix: TermMatrix, codes: np.ndarray, distinct_codes: np.ndarray, asked: int
) -> tuple[int, tuple[str, ...]]:
    """Cap the folds at the size of the smallest class, unless that is too small to cross-validate at all.

    ``codes`` has every document's class, and ``distinct_codes`` leaves out the copies. The notes name any cap.
    """
    sizes, distinct = _class_sizes(matrix, codes), _class_sizes(matrix, distinct_codes)
    small = too_small(distinct)
    usable = {name: sizes[name] for name in distinct if name not in small}
    described = with_sizes(small, distinct) or "the corpus"
    if any(distinct[name] < sizes[name] for name in small or distinct):
        described += ", where the copies of a text count as one"
    if len(usable) < 2:
        raise TooSmall(
            f"Too small to cross-validate: {described}. Add documents, "
            "so that at least two classes are large enough."
        )
    notes = []
    if small:
        notes.append(
            f"Too small to cross-validate: {described}. Most folds can't test such a class, which lowers "
            "macro-F1. You can drop it."
        )
    smallest = min(usable, key=usable.__getitem__)
    count = min(asked, usable[smallest], max(distinct.values()))
    if count == usable[smallest] < asked:
        notes.append(f"Using {count} folds, not {asked}: {quoted([smallest])} has only that many documents.")
    elif count < asked:
        notes.append(f"Using {count} folds, not {asked}: no class has more texts than that, but for copies.")
    return count, tuple(notes)


def _class_sizes(matrix: TermMatrix, codes: np.ndarray) -> dict[str, int]:
    return {matrix.classes[code]: size for code, size in enumerate(np.bincount(codes).tolist()) if size}


def _lone_classes(matrix: TermMatrix, groups: np.ndarray) -> tuple[str, ...]:
    classes_by_group = csr_matrix((np.ones(len(groups)), (matrix.codes, groups)))
    lone = [matrix.classes[code] for code in np.flatnonzero(row_lengths(classes_by_group) == 1)]
    if not lone:
        return ()
    return (
        f"All the documents of {quoted(lone)} are in one group, so training lacks that class when it is tested.",
    )
