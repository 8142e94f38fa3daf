"""No selection: the baseline."""

import numpy as np

from fsel.selection.base import Columns, TermSelector
from fsel.selection.ranking import in_order_found
from fsel.selection.training import Training


class AllTerms(TermSelector):
    """Keep every term that is allowed. A selection is measured against this."""

    def __init__(self, *, min_df: int = 1, banned: Columns = None, pinned: Columns = None) -> None:
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    def _select(self, training: Training) -> np.ndarray:
        return in_order_found(self._pins(training), np.flatnonzero(self._allowed(training)))
