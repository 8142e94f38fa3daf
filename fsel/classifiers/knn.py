"""Cosine k-nearest neighbours, with ties settled so that row order doesn't matter."""

from typing import Self

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import identical_rows, in_row_blocks, product_blocks, unit_rows

K = 5
TIE = 1e-12  # cosines this close are equal
_STRIPES = 64


class NearestNeighbours:
    takes_codes = True

    def fit(self, X: csr_matrix, codes: np.ndarray) -> Self:
        self.X_, self.codes_ = X, codes
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        return knn(self.X_, self.codes_, X)


def knn(train: csr_matrix, codes: np.ndarray, test: csr_matrix) -> np.ndarray:
    """Predict each test document's class by a majority vote of its `K` nearest training documents.

    Neighbours tied at the last place share the remaining votes equally. A tied vote goes to the larger
    class, so an empty document, which ties with everything, gets the largest.
    """
    sizes = np.bincount(codes)
    k = min(K, len(codes))
    # Few terms mean many identical vectors. Each is compared once, and carries its documents' classes.
    train_first, train_group = identical_rows(train)
    test_first, test_group = identical_rows(test)
    members = csr_matrix((np.ones(len(codes)), (train_group, codes)))
    vectors = unit_rows(train[train_first])

    def vote(documents: csr_matrix) -> np.ndarray:
        blocks = product_blocks(unit_rows(documents), vectors)
        candidates = [_candidates(cosines, k, rows.start) for rows, cosines in blocks]
        row, vector, cosine = (np.concatenate(part) for part in zip(*candidates, strict=True))
        votes = _votes(documents.shape[0], row, vector, cosine, members, sizes, k)
        leading = votes >= votes.max(axis=1, keepdims=True) - 1e-9
        return np.where(leading, sizes, 0).argmax(axis=1)

    return in_row_blocks(vote, test[test_first], len(sizes))[test_group]


def _votes(
    n: int,
    row: np.ndarray,
    vector: np.ndarray,
    cosine: np.ndarray,
    members: csr_matrix,
    sizes: np.ndarray,
    k: int,
) -> np.ndarray:
    """Count the votes of each document's candidate neighbours, as documents × classes."""
    order = np.lexsort((-cosine, row))
    row, vector, cosine = row[order], vector[order], cosine[order]

    # The cosine of each row's k-th nearest document. It stays 0 where fewer than k share a term with it.
    copies = (members @ np.ones(len(sizes)))[vector]
    nearer = np.cumsum(copies) - copies
    nearer -= nearer[np.searchsorted(row, row)]
    kth = (nearer < k) & (nearer + copies >= k)
    last = np.zeros(n)
    last[row[kth]] = cosine[kth]

    def classes_of(chosen: np.ndarray) -> np.ndarray:
        picked = csr_matrix((np.ones(chosen.sum()), (row[chosen], vector[chosen])), (n, members.shape[0]))
        return (picked @ members).toarray()

    inside = classes_of(cosine > last[row] + TIE)
    tied = np.where(last[:, None] > 0, classes_of(np.abs(cosine - last[row]) <= TIE), sizes - inside)
    return inside + tied * ((k - inside.sum(axis=1)) / tied.sum(axis=1))[:, None]


def _candidates(cosines: np.ndarray, k: int, first_row: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the row, column and value of a few cosines, with every positive one as large as its row's k-th.

    The k-th largest of the maxima of separate stripes can't exceed the k-th largest entry, so one pass
    finds the few stripes that need a second look.
    """
    n, width = cosines.shape
    stripe = max(1, width // _STRIPES)
    maxima = np.maximum.reduceat(cosines, np.arange(0, width, stripe), axis=1)
    floor = np.maximum(np.sort(maxima, axis=1)[:, -k] - 2 * TIE, 0) if maxima.shape[1] >= k else np.zeros(n)
    row, which = np.nonzero(maxima > floor[:, None])
    columns = which[:, None] * stripe + np.arange(stripe)
    values = cosines.take(row[:, None] * width + columns, mode="clip")
    near = np.nonzero((values > floor[row, None]) & (columns < width))
    return row[near[0]] + first_row, columns[near], values[near]
