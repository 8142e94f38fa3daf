"""mRMR: minimum redundancy, maximum relevance (Peng, Long and Ding, 2005)."""

from typing import Any, Self

import numpy as np

from fsel import progress
from fsel.selection.base import shares_counts
from fsel.selection.information import Information, best_not_chosen
from fsel.selection.sized import SizedSelector


class MRMR(SizedSelector):
    """It has the parameters of `VariableRanking`, but its FEF only serves to find ALOFT's count."""

    _adds_in_order = True

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        training = self._training(X, y)
        pins = self._pins(training)
        columns = np.union1d(pins, np.flatnonzero(self._allowed(training)))
        n = min(self._size(training), len(columns))
        information = Information(training.X[:, columns], training.codes)

        chosen = np.searchsorted(columns, pins).tolist()
        relevance = information.with_class()
        redundancy = np.zeros(len(columns))  # the sum over the chosen terms
        for pin in chosen:
            redundancy += information.with_term(pin)
        while len(chosen) < n:
            progress.report(len(chosen) / n)
            mean_redundancy = redundancy / max(1, len(chosen))
            best = best_not_chosen(relevance - mean_redundancy, chosen)
            chosen.append(best)
            redundancy += information.with_term(best)
        self.selected_ = columns[chosen]
        return self
