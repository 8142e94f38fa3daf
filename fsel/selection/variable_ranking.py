"""Variable Ranking: Algorithm 1 of the ALOFT paper."""

from typing import Any, Self

from fsel.selection.base import shares_counts
from fsel.selection.sized import SizedSelector


class VariableRanking(SizedSelector):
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

    _adds_in_order = True

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        """Select terms from documents ``X`` with labels ``y``."""
        training = self._training(X, y)
        n = self._size(training)
        self.scores_ = training.scores(self.fef)
        ranking = training.ranking(self.fef, self._allowed(training))
        self.selected_ = self._pins_first(training, ranking[:n])
        return self
