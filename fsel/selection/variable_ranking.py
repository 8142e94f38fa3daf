"""Variable Ranking: Algorithm 1 of the ALOFT paper."""

import numpy as np

from fsel.selection.sized import SizedSelector
from fsel.selection.training import Training


class VariableRanking(SizedSelector):
    """Variable Ranking (VR): select the n terms with the best scores.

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

    The paper's loop, one term at a time, selects the same terms in the same order:

    >>> scores = fsel.score_terms(toy.X, toy.y, "chi")
    >>> remaining = list(range(len(scores)))
    >>> selected = []
    >>> for _ in range(4):
    ...     best = max(remaining, key=lambda term: scores[term])
    ...     selected.append(best)
    ...     remaining.remove(best)
    >>> selected == fsel.VariableRanking("chi", n_features=4).fit(toy.X, toy.y).selected_.tolist()
    True
    """

    _adds_in_order = True

    def _select(self, training: Training) -> np.ndarray:
        n = self._size(training)
        self.scores_ = training.scores(self.fef)
        ranking = training.ranking(self.fef, self._allowed(training))
        return self._pins_first(training, ranking[:n])
