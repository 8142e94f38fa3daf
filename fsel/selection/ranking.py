"""The steps that ALOFT, MFD and Variable Ranking are made of, each on a whole matrix at once."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import row_lengths, row_minimum

NONE = -1  # the pick of a document that has no term
TIE_DIGITS = 12


def significant(scores: np.ndarray) -> np.ndarray:
    """Round scores to 12 significant digits, so that rounding noise breaks no tie."""
    size = np.floor(np.log10(np.maximum(np.abs(scores), 1e-290)))
    scale = 10.0 ** (TIE_DIGITS - 1 - size)
    return np.round(scores * scale) / scale


def rank_terms(scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """List the allowed columns, best first. Ties go to the lowest column."""
    columns = np.flatnonzero(allowed)
    return columns[_stable_order(-significant(scores[columns]))]


def ranks(ranking: np.ndarray, n_terms: int) -> np.ndarray:
    """Return each column's place in the ranking. A column that is not in it comes after the last."""
    rank = np.full(n_terms, len(ranking), np.int32)
    rank[ranking] = np.arange(len(ranking))
    return rank


def best_term(X: csr_matrix, ranking: np.ndarray) -> np.ndarray:
    """Find each document's best term, or `NONE` if it has no term of the ranking."""
    best_rank = row_minimum(X, ranks(ranking, X.shape[1]), default=len(ranking))
    return np.concatenate([ranking, [NONE]])[best_rank]


def best_terms(X: csr_matrix, ranking: np.ndarray, count: int) -> np.ndarray:
    """Find each document's ``count`` best terms, as one row a document, with `NONE` where it runs out."""
    last, lengths = len(ranking), row_lengths(X)
    filled = lengths > 0
    entry_ranks = ranks(ranking, X.shape[1])[X.indices]
    best = np.full((X.shape[0], max(1, min(count, lengths.max(initial=0)))), last)
    for turn in range(best.shape[1] if X.nnz else 0):
        best[filled, turn] = np.minimum.reduceat(entry_ranks, X.indptr[:-1][filled])
        entry_ranks[entry_ranks == np.repeat(best[:, turn], lengths)] = last  # taken
    return np.concatenate([ranking, [NONE]])[best]


def in_order_found(*picks: np.ndarray) -> np.ndarray:
    """List the distinct terms among the picks, in the order in which they first appear."""
    terms = np.concatenate([np.ravel(part) for part in picks])
    terms = terms[terms != NONE]
    places = np.arange(len(terms))
    first_place = np.full(terms.max(initial=0) + 1, len(terms))
    np.minimum.at(first_place, terms, places)  # one pass, where `np.unique` would sort
    return terms[first_place[terms] == places]


def _stable_order(values: np.ndarray) -> np.ndarray:
    """Return ``np.argsort(values, kind="stable")``, by two of NumPy's unstable sorts, which are far faster."""
    order = np.argsort(values)
    ordered = values[order]
    tie_group = np.cumsum(np.diff(ordered, prepend=ordered[:1]) != 0)
    return np.sort(tie_group << 32 | order) & 0xFFFFFFFF
