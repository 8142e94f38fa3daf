"""What is remembered of a matrix while it lives, so that the next question about it is answered faster."""

import zlib
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
from scipy.sparse import csr_matrix

from fsel.selection.training import Memory, Training
from fsel.sparse import ColumnSlicer
from fsel.text.matrix import TermMatrix

_MEMORIES: WeakKeyDictionary[TermMatrix, tuple[int, Memory]] = WeakKeyDictionary()
# Matrices that differ only in their labels have one X, and so share its slicer. The key is its id and checksum.
# A slicer can hold a copy of X, so it stays out of `known_of_texts`, which goes to a worker with its matrix.
_SLICERS: WeakValueDictionary[tuple[int, int], ColumnSlicer] = WeakValueDictionary()


def training_of(matrix: TermMatrix, *, remember: bool = True) -> Training:
    """Make a `Training` of every document of the matrix.

    With ``remember``, its counts, scores and picks are kept for later calls on the same matrix.
    """
    memory = memory_of(matrix)
    return Training(
        matrix.X,
        matrix.codes,
        np.array(matrix.classes),
        matrix.min_df,
        matrix.given_scores,
        memory if remember else None,
        matrix.n_word_pairs,
    )


def memory_of(matrix: TermMatrix) -> Memory:
    """Return what is remembered of a matrix.

    The memory starts afresh if someone has changed the weights or the labels in place.
    """
    matrix.notice_changes()
    of_weights = _checksum(matrix.X)
    checksum = zlib.crc32(matrix.codes.tobytes(), of_weights)
    if matrix not in _MEMORIES or _MEMORIES[matrix][0] != checksum:
        slicer = _SLICERS.setdefault((id(matrix.X), of_weights), ColumnSlicer())
        _MEMORIES[matrix] = (checksum, {"slicer": slicer})
    return _MEMORIES[matrix][1]


def _checksum(X: csr_matrix) -> int:
    """Hash each document's sum under fixed random weights, which is far quicker than hashing the matrix."""
    weights = np.random.default_rng(0).integers(1, 1 << 15, X.shape[1]).astype(X.dtype)
    return zlib.crc32((X @ weights).tobytes())
