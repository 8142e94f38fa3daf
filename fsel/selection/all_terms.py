"""No selection: the baseline."""

from typing import Any, Self

import numpy as np

from fsel.selection.base import Columns, TermSelector, shares_counts
from fsel.selection.ranking import in_order_found


class AllTerms(TermSelector):
    def __init__(self, *, min_df: int = 1, banned: Columns = None, pinned: Columns = None) -> None:
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        training = self._training(X, y)
        self.selected_ = in_order_found(self._pins(training), np.flatnonzero(self._allowed(training)))
        return self
