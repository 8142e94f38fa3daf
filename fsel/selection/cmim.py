"""CMIM: conditional mutual information maximisation (Fleuret, 2004)."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.selection.information import Information, InformationSelector, best_not_chosen

_NOISE = 1e-9


class CMIM(InformationSelector):
    """Keep adding the term that tells most about the class, beyond what any one chosen term tells."""

    def _search(self, X: csr_matrix, codes: np.ndarray, pins: list[int], n: int) -> list[int]:
        """Choose what `_greedy` would on all of ``X``, without the cost of scoring every term at every step.

        A term's score can only fall. So the terms that start below the last pick's score would never have been
        picked, and it is enough to run on a pool that has all the others.
        """
        information = Information(X, codes)
        start = pins or [best_not_chosen(information.with_class(), [])]
        first_scores = information.with_class_given(start[0])
        threshold = np.sort(first_scores)[-min(2 * n, len(first_scores))]
        while True:
            pool = np.union1d(start, np.flatnonzero(first_scores >= threshold - _NOISE))
            start_in_pool = np.searchsorted(pool, start).tolist()
            chosen, last_score = _greedy(Information(X[:, pool], codes), start_in_pool, n)
            if last_score >= threshold or len(pool) == X.shape[1]:
                return pool[chosen].tolist()
            threshold = last_score


def _greedy(information: Information, start: list[int], n: int) -> tuple[list[int], float]:
    """Add the best term until there are ``n``. Return the chosen terms, and the score of the last.

    The score of a term w is the least I(w; class | z) over the chosen terms z.
    """
    chosen = list(start)
    scores = np.min([information.with_class_given(z) for z in chosen], axis=0)
    last_score = np.inf
    while len(chosen) < n:
        progress.report(len(chosen) / n)
        best = best_not_chosen(scores, chosen)
        chosen.append(best)
        last_score = scores[best]
        scores = np.minimum(scores, information.with_class_given(best))
    return chosen, last_score
