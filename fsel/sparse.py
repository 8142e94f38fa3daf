"""Operations on sparse matrices that several stages share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

BLOCK_CELLS = 1 << 19  # 4 MB of products at a time, which stays in the processor's cache
MOST_SCORES = 1 << 23  # documents × classes that are held at once, which is 64 MB
DENSE_SHARE = 0.12  # BLAS beats a sparse product on columns that are fuller than this
_TAKE_BLOCK = 1 << 15  # `take` widens its indices first, which is cheap only within the cache
_SLICES_BEFORE_COPY = 4


class ColumnSlicer:
    """Takes columns from one matrix, again and again.

    A copy stored by column gives a few columns far faster, but pays only if it is used often.
    """

    def __init__(self) -> None:
        self._times_sliced = 0
        self._by_column: csc_matrix | None = None

    def columns(self, X: csr_matrix, columns: np.ndarray) -> csr_matrix:
        """Return ``X[:, columns]``. ``X`` must be the same each time."""
        self._times_sliced += 1
        if self._times_sliced <= _SLICES_BEFORE_COPY or 2 * len(columns) > X.shape[1]:
            return X[:, columns]
        if self._by_column is None:
            self._by_column = X.tocsc()
        return self._by_column[:, columns].tocsr()


def canonical(X: Any) -> csr_matrix:
    """Return ``X`` as CSR that stores its positive weights and nothing else. The input is never changed."""
    matrix = X if isinstance(X, csr_matrix) else csr_matrix(X)
    if matrix.dtype.itemsize < 4:  # booleans and small integers overflow, and their logarithm is float16
        matrix = matrix.astype(np.int32)
    if not matrix.has_canonical_format or (matrix.nnz and matrix.data.min() <= 0):
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.data[matrix.data < 0] = 0
        matrix.eliminate_zeros()
    if matrix.indices.dtype != np.int32:  # scikit-learn's SVMs and forests refuse int64 indices
        parts = (matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32))
        matrix = csr_matrix(parts, shape=matrix.shape)
    return matrix


def stacked(blocks: Iterable[csr_matrix], width: int, most_entries: int) -> csr_matrix:
    """Put blocks of counts one below another as they come. SciPy's `vstack` would need them all in memory twice."""
    data, indices = np.empty(most_entries, np.int32), np.empty(most_entries, np.int32)
    lengths, end = [], 0
    for block in blocks:
        start, end = end, end + block.nnz
        data[start:end], indices[start:end] = block.data, block.indices
        lengths.append(row_lengths(block))
    for array in data, indices:
        array.resize(end, refcheck=False)  # the rest was never written to, and so took no memory
    indptr = np.concatenate([[0], np.cumsum(np.concatenate(lengths))])
    return csr_matrix((data, indices, indptr), (len(indptr) - 1, width))


def row_lengths(X: csr_matrix) -> np.ndarray:
    """Count the distinct terms in each document."""
    return np.diff(X.indptr)


def document_frequency(X: csr_matrix) -> np.ndarray:
    """Count the documents that have each term."""
    frequency = np.zeros(X.shape[1], np.intp)
    for start in range(0, X.nnz, BLOCK_CELLS * 4):  # `bincount` makes a wider copy of what it is given
        frequency += np.bincount(X.indices[start : start + BLOCK_CELLS * 4], minlength=X.shape[1])
    return frequency


def row_terms(X: csr_matrix, row: int) -> np.ndarray:
    """Return the columns of the terms that one document has."""
    return X.indices[X.indptr[row] : X.indptr[row + 1]]


def row_minimum(X: csr_matrix, values: np.ndarray, default: int) -> np.ndarray:
    """Return the least of ``values`` over the columns that each document has, or ``default`` if it has none."""
    entries = np.empty(X.nnz, values.dtype)
    for start in range(0, X.nnz, _TAKE_BLOCK):
        block = slice(start, start + _TAKE_BLOCK)
        values.take(X.indices[block], out=entries[block], mode="clip")
    filled = row_lengths(X) > 0
    least = np.full(X.shape[0], default)
    if X.nnz:
        least[filled] = np.minimum.reduceat(entries, X.indptr[:-1][filled])
    return least


def without_columns(X: csr_matrix, columns: Sequence[int]) -> csr_matrix:
    """Return a copy of ``X`` with these columns emptied. The others keep their numbers."""
    X = X.copy()
    X.data[np.isin(X.indices, columns)] = 0
    X.eliminate_zeros()
    return X


def class_sums(X: csr_matrix, codes: np.ndarray, n_classes: int, *, presence: bool = False) -> np.ndarray:
    """Sum each term's weights in each class, as classes × terms, in one pass.

    With ``presence``, count the documents that have the term instead.
    """
    grouped = X if (codes[:-1] <= codes[1:]).all() else X[np.argsort(codes, kind="stable")]
    ends = np.concatenate([[0], np.cumsum(np.bincount(codes, minlength=n_classes))])
    data = np.ones(X.nnz, np.int32) if presence else grouped.data.astype(np.float64, copy=False)
    # One row a class: SciPy adds up repeated entries as it fills the array.
    return csr_matrix((data, grouped.indices, grouped.indptr[ends]), (n_classes, X.shape[1])).toarray()


def identical_rows(X: csr_matrix) -> tuple[np.ndarray, np.ndarray]:
    """Return the first row of each group of identical rows, and each row's group.

    Rows are told apart by two fixed random projections, 104 bits in all.
    """
    keys = X @ np.random.default_rng(0).random((X.shape[1], 2))
    _, first, group = np.unique(keys[:, 0] + 1j * keys[:, 1], return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[group]


def squared_norms(X: csr_matrix) -> np.ndarray:
    """Return each row's squared length."""
    return np.asarray(X.astype(np.float64).power(2).sum(axis=1)).ravel()


def unit_rows(X: csr_matrix) -> csr_matrix:
    """Scale the rows to length 1, so that their dot product is the cosine. Empty rows stay empty."""
    data = X.data / np.repeat(np.sqrt(squared_norms(X)), row_lengths(X))
    return csr_matrix((data, X.indices, X.indptr), X.shape)


def product_blocks(A: csr_matrix, B: csr_matrix) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield ``A @ B.T`` as dense blocks of rows. Common columns go through BLAS, and rare ones stay sparse."""
    from scipy.linalg.blas import dgemm
    from sklearn.utils.extmath import safe_sparse_dot

    A, B = A.astype(np.float64, copy=False), B.astype(np.float64, copy=False)
    common = document_frequency(B) > DENSE_SHARE * B.shape[0]
    A_common, B_common = A[:, common], B[:, common].toarray("F")
    A_rare, B_rare = A[:, ~common], B[:, ~common].T.tocsr()
    step = max(32, BLOCK_CELLS // max(1, B.shape[0]))
    for start in range(0, A.shape[0], step):
        rows = slice(start, min(start + step, A.shape[0]))
        block = safe_sparse_dot(A_rare[rows], B_rare, dense_output=True)
        if common.any():  # block += A @ B.T, without a second block
            block = dgemm(1.0, B_common, A_common[rows].toarray().T, 1.0, block.T, overwrite_c=True).T
        yield rows, block


def in_row_blocks(decide: Callable[[csr_matrix], np.ndarray], X: csr_matrix, n_classes: int) -> np.ndarray:
    """Apply ``decide``, which scores every class and gives one value a document, to a block of rows at a time."""
    step = max(1, MOST_SCORES // n_classes)
    if X.shape[0] <= step:
        return decide(X)
    return np.concatenate([decide(X[start : start + step]) for start in range(0, X.shape[0], step)])


def in_columns(X: csr_matrix, names: Sequence[str], column_of: Mapping[str, int]) -> csr_matrix:
    """Move the columns of ``X``, which have these names, to their places in another matrix.

    A column whose name is not in ``column_of`` is passed over.
    """
    columns = np.array([column_of.get(name, -1) for name in names], int)
    shared = X[:, columns >= 0]
    renumbered = (shared.data, columns[columns >= 0][shared.indices], shared.indptr)
    return canonical(csr_matrix(renumbered, (X.shape[0], len(column_of))))
