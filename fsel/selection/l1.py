"""The terms that an L1-penalised linear SVM keeps, with its penalty searched to reach a count."""

import warnings

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from fsel import progress
from fsel.selection.ranking import rank_terms
from fsel.selection.sized import SizedSelector
from fsel.selection.training import Training

_FITS = 12
_CLOSE_ENOUGH = 1.05


class L1Selection(SizedSelector):
    """Select the terms with the largest weights in an L1-penalised linear SVM.

    It has the parameters of `VariableRanking`, but its FEF only serves to find ALOFT's count.
    """

    def _select(self, training: Training) -> np.ndarray:
        n = self._size(training)
        candidates = self._candidates(training, n)
        if len(candidates) > n and len(np.unique(training.codes)) > 1:
            weights = sparsest_weights(training.X[:, candidates].log1p(), training.codes, n)
            # Terms of weight 0 tie, so χ² fills up a model that never reached the count.
            candidates = candidates[rank_terms(weights, np.ones(len(weights), bool))]
        return self._pins_first(training, candidates[:n])


def sparsest_weights(X: csr_matrix, codes: np.ndarray, n: int) -> np.ndarray:
    """Return each term's weight in the sparsest model found that keeps at least ``n`` terms."""
    too_low, too_high, C = 0.0, np.inf, 50 / X.shape[0]
    for fit in range(_FITS):
        progress.report(fit / _FITS)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            model = LinearSVC(penalty="l1", C=C, tol=1e-2, random_state=0).fit(X, codes)
        weights = np.abs(model.coef_).sum(axis=0)
        n_kept = np.count_nonzero(weights)
        if n_kept >= n or too_high == np.inf:
            best_weights = weights
        if n <= n_kept <= n * _CLOSE_ENOUGH:
            break
        if n_kept < n:
            too_low = C
        else:
            too_high = C
        if too_high == np.inf:
            C = too_low * 3
        elif too_low == 0:
            C = too_high / 3
        else:
            C = float(np.sqrt(too_low * too_high))
    return best_weights
