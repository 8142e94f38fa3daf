"""A selector from another library, under fsel's bans and pins."""

from typing import Any, Self

import numpy as np
from sklearn.base import clone

from fsel.selection.base import Columns, TermSelector, shares_counts
from fsel.selection.ranking import in_order_found


class OutsideSelector(TermSelector):
    """The estimator sees only the terms that are allowed, and keeps its own size."""

    def __init__(
        self, estimator: Any, *, min_df: int = 1, banned: Columns = None, pinned: Columns = None
    ) -> None:
        self.estimator = estimator
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        training = self._training(X, y)
        columns = np.flatnonzero(self._allowed(training))
        fitted = clone(self.estimator).fit(training.X[:, columns], training.y)
        self.selected_ = in_order_found(self._pins(training), columns[fitted.get_support()])
        return self
