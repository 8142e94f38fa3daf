"""Coverage: the share of documents that keep at least one term."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.selection.ranking import ranks
from fsel.sparse import document_frequency, row_lengths, row_minimum, row_terms

NEVER = 0  # in place of a number of terms, for a document that no number of them covers


def coverage(reduced: csr_matrix) -> float:
    """Return the share of documents that have a term, in a matrix that has only the selected columns."""
    return float(np.mean(row_lengths(reduced) > 0))


def first_cover(X: csr_matrix, terms: np.ndarray) -> np.ndarray:
    """Find, for each document, the place in ``terms`` of the first one that it has, or else ``len(terms)``."""
    return row_minimum(X, ranks(terms, X.shape[1]), default=len(terms))


def terms_needed(X: csr_matrix, terms: np.ndarray) -> np.ndarray:
    """Count, for each document, how many of ``terms`` must be taken, from the first on, to cover it.

    A document that has none of them gets `NEVER`.
    """
    place = first_cover(X, terms)
    return np.where(place < len(terms), place + 1, NEVER)


def left_empty(X: csr_matrix, terms: np.ndarray) -> np.ndarray:
    """List the documents that have none of ``terms``."""
    return np.flatnonzero(first_cover(X, terms) == len(terms))


def coverage_curve(X: csr_matrix, terms: np.ndarray) -> np.ndarray:
    """Return the coverage of the first 0, 1, 2, … of ``terms``."""
    return coverage_of_first(first_cover(X, terms), len(terms))


def coverage_of_first(first: np.ndarray, n_terms: int) -> np.ndarray:
    """Return the coverage of the first 0, 1, 2, … terms, given each document's `first_cover`."""
    covered = np.bincount(first, minlength=n_terms + 1)[:-1]
    return np.concatenate([[0], np.cumsum(covered)]) / max(1, len(first))


def greedy_cover(X: csr_matrix, allowed: np.ndarray) -> np.ndarray:
    """Keep taking the term that covers most of the remaining documents.

    The result is a small cover, though not always the smallest.
    """
    by_term = X.T.tocsr()
    gain = np.where(allowed, row_lengths(by_term), 0)
    covered = np.zeros(X.shape[0], bool)
    chosen = []
    while gain[best := int(gain.argmax())] > 0:
        rows = row_terms(by_term, best)
        rows = rows[~covered[rows]]
        covered[rows] = True
        gain = gain - document_frequency(X[rows])
        chosen.append(best)
        progress.report(covered.mean())
    return np.array(chosen, int)
