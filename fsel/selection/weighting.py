"""How the classifier ``linear`` weighs the counts of a document's terms."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import BLOCK_CELLS, row_lengths, squared_norms

LEAST_SKEW = 0.05  # so that a term which is spread evenly over the classes still counts a little


def term_scales(X: csr_matrix, codes: np.ndarray) -> np.ndarray:
    """Give each term a scale, which is large if the term is rare and leans towards some classes.

    The scales are idf × √(skew + `LEAST_SKEW`), divided so that a scaled count has a mean square of 1.
    """
    by_class = _class_counts(X, codes)
    frequency = np.asarray(by_class.sum(axis=1)).ravel()
    idf = 1 + np.log((1 + len(codes)) / (1 + frequency))
    scales = idf * np.sqrt(_skews(by_class, np.bincount(codes) / len(codes)) + LEAST_SKEW)
    if not X.nnz:
        return scales
    scaled_counts = np.log1p(X.data) * scales[X.indices]
    return scales / np.sqrt(np.mean(scaled_counts**2))


def term_values(X: csr_matrix, scales: np.ndarray) -> csr_matrix:
    """Turn counts into ln(1 + count) × scale, and divide each document by its length.

    The length is √(1 + Σ value²). The 1 keeps a document with a single weak term from counting as much as one
    with many strong ones.
    """
    scaled = csr_matrix((np.log1p(X.data) * scales[X.indices], X.indices, X.indptr), X.shape)
    lengths = np.sqrt(1 + squared_norms(scaled))
    scaled.data /= np.repeat(lengths, row_lengths(X))
    return scaled


def _class_counts(X: csr_matrix, codes: np.ndarray) -> csr_matrix:
    """Count the documents of each class that have each term, as a sparse table of terms × classes."""
    presence = csr_matrix((np.ones(X.nnz), X.indices, X.indptr), X.shape)
    membership = csr_matrix((np.ones(len(codes)), (codes, np.arange(len(codes)))))
    return (membership @ presence).T.tocsr()


def _skews(by_class: csr_matrix, class_shares: np.ndarray) -> np.ndarray:
    """Measure how far each term's spread over the classes is from chance.

    That is the root mean square of ln((observed + 1) / (expected + 1)), where a class weighs observed + 1.
    """
    skews = np.zeros(by_class.shape[0])
    step = max(1, BLOCK_CELLS // len(class_shares))
    for start in range(0, len(skews), step):
        block = slice(start, start + step)
        observed = by_class[block].toarray()
        expected = np.outer(observed.sum(axis=1), class_shares)
        log_ratios = np.log((observed + 1) / (expected + 1))
        skews[block] = np.sqrt(np.average(log_ratios**2, axis=1, weights=observed + 1))
    return skews
