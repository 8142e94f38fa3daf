"""The selectors that work from a ranking of the terms: Variable Ranking, ALOFT, MFD and class turns."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import row_lengths

NONE = -1  # the pick of a document that has no term
TIE_DIGITS = 12
_BLOCK = 1 << 15


def significant(scores: np.ndarray) -> np.ndarray:
    """Scores rounded to 12 significant digits, so that rounding noise breaks no tie."""
    size = np.floor(np.log10(np.maximum(np.abs(scores), 1e-290)))
    scale = 10.0 ** (TIE_DIGITS - 1 - size)
    return np.round(scores * scale) / scale


def rank_terms(scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The allowed columns, best first. Ties go to the lowest column. VR keeps the first n."""
    columns = np.flatnonzero(allowed)
    return columns[np.argsort(-significant(scores[columns]), kind="stable")]


def document_picks(X: csr_matrix, ranking: np.ndarray, per_document: int = 1) -> np.ndarray:
    """Documents × ``per_document``: each document's best terms, or `NONE` where it runs out.

    This is the inner loop of ALOFT (one pick) and MFD (several): the minimum rank in each row.
    """
    last = len(ranking)
    rank = np.full(X.shape[1], last, np.int32)
    rank[ranking] = np.arange(last)
    ranks, lengths = np.empty(X.nnz, np.int32), row_lengths(X)
    for start in range(
        0, X.nnz, _BLOCK
    ):  # take widens its indices first, which is cheap only within the cache
        rank.take(X.indices[start : start + _BLOCK], out=ranks[start : start + _BLOCK], mode="clip")
    filled = lengths > 0
    best = np.full((X.shape[0], max(1, min(per_document, lengths.max(initial=0)))), last)
    for turn in range(best.shape[1] if X.nnz else 0):
        if turn:
            ranks[ranks == np.repeat(best[:, turn - 1], lengths)] = last
        best[filled, turn] = np.minimum.reduceat(ranks, X.indptr[:-1][filled])
    return np.append(ranking, NONE)[best]


def discovery_order(picks: np.ndarray) -> np.ndarray:
    """The distinct picks, in the order in which they first appear."""
    flat = picks[picks != NONE]
    return flat[np.sort(np.unique(flat, return_index=True)[1])]


def take_turns(rankings: Sequence[np.ndarray], n: int) -> tuple[np.ndarray, np.ndarray]:
    """Each ranking in turn gives its best term not yet taken. Returns the terms and who gave each."""
    giver: dict[int, int] = {}
    queues = [iter(ranking[:n].tolist()) for ranking in rankings]
    for turn in range(min(n, len(rankings[0]))):
        who = turn % len(queues)
        giver[next(term for term in queues[who] if term not in giver)] = who
    return np.array(list(giver), int), np.array(list(giver.values()), int)
