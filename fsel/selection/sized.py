"""What the selectors share that are told how many terms to take."""

import numpy as np

from fsel.errors import check_count
from fsel.selection.aloft import ALOFT
from fsel.selection.base import Columns, TermSelector
from fsel.selection.ranking import in_order_found
from fsel.selection.training import Scorer, Training


class SizedSelector(TermSelector):
    """The base class of the selectors that take ``n_features`` terms, or by default as many as ALOFT finds."""

    def __init__(
        self,
        fef: Scorer = "chi",
        n_features: int | None = None,
        *,
        min_df: int = 1,
        banned: Columns = None,
        pinned: Columns = None,
    ) -> None:
        self.fef = fef
        self.n_features = n_features
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    def _size(self, training: Training) -> int:
        """Return ``n_features``, or else the number of terms that ALOFT finds under the same settings."""
        if self.n_features is not None:
            return check_count("n_features", self.n_features)
        aloft = ALOFT(self.fef, min_df=self.min_df, banned=self.banned, pinned=self.pinned)
        return len(aloft.fit_training(training).selected_)

    def _pins_first(self, training: Training, terms: np.ndarray) -> np.ndarray:
        """Put the pinned terms before ``terms``, and drop as many from the end as that adds."""
        pins = self._pins(training)
        return in_order_found(pins, terms)[: max(len(pins), len(terms))]
