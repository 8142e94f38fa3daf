"""MFD: ALOFT with several terms from each document."""

import numpy as np

from fsel.errors import check_count
from fsel.selection.base import Columns, TermSelector
from fsel.selection.ranking import best_terms, in_order_found
from fsel.selection.training import Scorer, Training


class MFD(TermSelector):
    """Maximum f Features per Document: every training document contributes its f best terms.

    Parameters
    ----------
    per_document : int, default=2
        f. With 1 this is `ALOFT`, whose other parameters and attributes it shares.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> fsel.MFD(per_document=2).fit_transform(toy.X, toy.y).shape
    (13, 7)
    """

    def __init__(
        self,
        fef: Scorer = "chi",
        per_document: int = 2,
        *,
        min_df: int = 1,
        banned: Columns = None,
        pinned: Columns = None,
    ) -> None:
        self.fef = fef
        self.per_document = per_document
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    def _select(self, training: Training) -> np.ndarray:
        f = check_count("per_document", self.per_document)
        self.scores_ = training.scores(self.fef)
        ranking = training.ranking(self.fef, self._allowed(training))
        self.picks_ = best_terms(training.X, ranking, f)
        return in_order_found(self._pins(training), self.picks_)
