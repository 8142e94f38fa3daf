"""Which documents each fold holds out."""

import warnings
from dataclasses import dataclass
from functools import lru_cache, partial
from weakref import proxy

import numpy as np

from fsel.errors import InputError, check_count
from fsel.selection.memory import memory_of
from fsel.selection.training import Memory
from fsel.text.health import copy_groups, too_small
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, listed, quoted

_REMEMBERED_SPLITS = 2  # of one matrix
_REMEMBERED_FOLDS = 20  # a split into more would hold too much memory


@dataclass(frozen=True, eq=False)
class Fold:
    number: int
    held_out: np.ndarray
    memory: Memory | None = None  # of its training documents


@dataclass(frozen=True, eq=False)
class Folds:
    folds: list[Fold]
    notes: tuple[str, ...]


def make_folds(matrix: TermMatrix, folds: int, seed: int, group_duplicates: bool = False) -> Folds:
    """Stratified, shuffled folds. With ``group_duplicates``, copies follow their first into its fold.

    Asked again, it gives the same folds, which still remember their scores and picks.
    """
    asked = check_count("folds", folds, 2), check_count("seed", seed, 0, 2**32 - 1), bool(group_duplicates)
    memory = memory_of(matrix)
    if "split" not in memory:  # the proxy keeps a matrix's memory from keeping the matrix alive
        memory["split"] = lru_cache(_REMEMBERED_SPLITS)(partial(_split, proxy(matrix)))
    return memory["split"](*asked)


def _split(matrix: TermMatrix, folds: int, seed: int, group_duplicates: bool) -> Folds:
    from sklearn.model_selection import StratifiedKFold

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
    remembers = len(held_out) <= _REMEMBERED_FOLDS
    return Folds([Fold(i, rows, {} if remembers else None) for i, rows in enumerate(held_out)], tuple(notes))
