"""Methods ranked over many corpora.

It follows Demšar, "Statistical comparisons of classifiers over multiple data sets", JMLR, 2006.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import chdtrc

FEWEST_CORPORA = 6  # one method may beat another on five of five by chance, with p = 0.06
LEVEL = 0.05
_TIE_DECIMALS = 12


@dataclass(frozen=True, eq=False)
class Ranking:
    """The ranks of some methods over many corpora, with the tests of whether they differ."""

    scores: pd.DataFrame  # corpora × methods

    @cached_property
    def ranks(self) -> pd.DataFrame:
        """Each method's rank on each corpus, with 1 for the best. Equal scores share the mean of their ranks."""
        return self.scores.round(_TIE_DECIMALS).rank(axis=1, ascending=False)

    @cached_property
    def mean_ranks(self) -> pd.Series:
        """Each method's mean rank over the corpora, the best first."""
        return self.ranks.mean().sort_values(kind="stable")

    @property
    def has_enough_corpora(self) -> bool:
        return len(self.scores) >= FEWEST_CORPORA

    @cached_property
    def statistic(self) -> float:
        """Friedman's χ², in the form that allows for ties."""
        n, k = self.ranks.shape
        middle = (k + 1) / 2
        between_methods = ((self.ranks.sum() - n * middle) ** 2).sum()
        in_all = ((self.ranks - middle) ** 2).to_numpy().sum()
        return float((k - 1) * between_methods / in_all) if in_all else 0.0

    @property
    def p(self) -> float:
        """The probability of ranks this uneven, if all the methods were equally good."""
        return float(chdtrc(self.ranks.shape[1] - 1, self.statistic)) if self.statistic else 1.0

    @property
    def methods_differ(self) -> bool:
        return self.has_enough_corpora and self.p <= LEVEL

    @cached_property
    def critical_difference(self) -> float:
        """The least gap between two mean ranks at which Nemenyi's test finds that the methods differ."""
        from scipy.stats import studentized_range

        n, k = self.ranks.shape
        q = studentized_range.ppf(1 - LEVEL, k, np.inf) / np.sqrt(2)
        return float(q * np.sqrt(k * (k + 1) / (6 * n)))

    @cached_property
    def groups(self) -> list[list[str]]:
        """The longest runs of methods that can't be told apart.

        All the methods are one run, unless Friedman's test finds that they differ.
        """
        ranks = self.mean_ranks
        if not self.methods_differ:
            return [list(ranks.index)]
        groups: list[list[str]] = []
        for rank in ranks:
            close = list(ranks.index[(ranks >= rank) & (ranks - rank < self.critical_difference)])
            is_within_the_last = bool(groups) and close[-1] == groups[-1][-1]
            if not is_within_the_last:
                groups.append(close)
        return groups
