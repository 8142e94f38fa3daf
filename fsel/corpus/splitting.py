"""Which documents each fold holds out."""

import warnings
from dataclasses import dataclass

import numpy as np

from fsel.corpus.model import TermMatrix
from fsel.errors import InputError, check_count
from fsel.sparse import identical_rows, row_lengths
from fsel.wording import counted, listed, quoted

LARGE_CORPUS = 100  # documents
FEWEST_FOLDS_WHEN_LARGE = 5


@dataclass(frozen=True, eq=False)
class Folds:
    held_out: list[np.ndarray]
    notes: tuple[str, ...]


def too_small(sizes: dict[str, int]) -> list[str]:
    """The classes that can't be cross-validated sensibly. They are named, and don't cap the folds."""
    least = FEWEST_FOLDS_WHEN_LARGE if sum(sizes.values()) >= LARGE_CORPUS else 2
    return [name for name, size in sizes.items() if size < least]


def copy_groups(matrix: TermMatrix) -> tuple[np.ndarray, np.ndarray]:
    """Documents with the same counts: each group's first row, and each row's group. Empty ones are no copies."""
    first, group = identical_rows(matrix.X)
    leader = np.where(row_lengths(matrix.X) > 0, first[group], np.arange(len(group)))
    return np.unique(leader, return_inverse=True)


def make_folds(matrix: TermMatrix, folds: int, seed: int, group_duplicates: bool = False) -> Folds:
    """Stratified, shuffled folds. With ``group_duplicates``, copies follow their first into its fold."""
    from sklearn.model_selection import StratifiedKFold

    check_count("folds", folds, 2)
    check_count("seed", seed, 0, 2**32 - 1)
    every = np.arange(len(matrix.y))
    first, group = copy_groups(matrix) if group_duplicates else (every, every)
    codes = matrix.codes[first]
    sizes = dict(zip(matrix.classes, np.bincount(codes, minlength=len(matrix.classes)).tolist(), strict=True))
    small = too_small(sizes)
    usable = {name: size for name, size in sizes.items() if name not in small}
    described = listed(f"{quoted([name])} ({counted(sizes[name], 'document')})" for name in small)
    if len(usable) < 2:
        raise InputError(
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
    if usable[smallest] < folds:
        notes.append(
            f"Using {usable[smallest]} folds, not {folds}: {quoted([smallest])} has only that many documents."
        )
    splitter = StratifiedKFold(min(folds, usable[smallest]), shuffle=True, random_state=seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about the small classes, which the note names
        held_out = [np.flatnonzero(np.isin(group, test)) for _, test in splitter.split(codes, codes)]
    return Folds(held_out, tuple(notes))
