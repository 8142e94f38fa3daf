"""mRMR: minimum redundancy, maximum relevance (Peng, Long and Ding, 2005)."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.selection.information import Information, InformationSelector, best_not_chosen


class MRMR(InformationSelector):
    """Keep adding the term whose relevance to the class most exceeds its mean redundancy with those chosen."""

    def _search(self, X: csr_matrix, codes: np.ndarray, pins: list[int], n: int) -> list[int]:
        information = Information(X, codes)
        chosen = list(pins)
        relevance = information.with_class()
        redundancy = np.zeros(X.shape[1])  # the sum over the chosen terms
        for pin in pins:
            redundancy += information.with_term(pin)
        while len(chosen) < n:
            progress.report(len(chosen) / n)
            mean_redundancy = redundancy / max(1, len(chosen))
            best = best_not_chosen(relevance - mean_redundancy, chosen)
            chosen.append(best)
            redundancy += information.with_term(best)
        return chosen
