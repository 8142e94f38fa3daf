"""Variable Ranking: Algorithm 1 of the ALOFT paper."""

from typing import Any, Self

from fsel.selection.aloft import size_or_alofts
from fsel.selection.base import Columns, TermSelector, shares_counts
from fsel.selection.training import Scorer


class VariableRanking(TermSelector):
    """The n terms with the best scores.

    Parameters
    ----------
    n_features : int, optional
        n. By default, as many as `ALOFT` finds, whose other parameters, ``selected_`` and
        ``scores_`` this shares.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> [toy.terms[i] for i in fsel.VariableRanking(n_features=2).fit(toy.X, toy.y).selected_]
    ['w8', 'w6']
    """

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

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        """Select terms from documents ``X`` with labels ``y``."""
        training = self._training(X, y)
        n = size_or_alofts(self, training)
        self.scores_ = training.scores(self.fef)
        ranking = training.ranking(self.fef, self._allowed(training))
        self.selected_ = self._pins_first(training, ranking[:n])
        return self
