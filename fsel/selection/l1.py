"""The terms that an L1-penalised linear SVM keeps, with its penalty searched to reach a count."""

import warnings

import numpy as np

from fsel.selection.ranking import rank_terms
from fsel.selection.training import Training

CANDIDATES = 3_000  # the best terms by χ², or three times the count if that is more
_FITS = 12
_CLOSE_ENOUGH = 1.05


def l1_selection(training: Training, n: int) -> np.ndarray:
    """The ``n`` terms with the largest weights, from the sparsest model found that has at least ``n``."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    candidates = training.ranking("chi")[: max(CANDIDATES, 3 * n)]
    if len(candidates) <= n or len(np.unique(training.codes)) < 2:
        return candidates[:n]
    X = training.X[:, candidates].log1p()
    low, high, C = 0.0, np.inf, 50 / X.shape[0]
    for _ in range(_FITS):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            model = LinearSVC(penalty="l1", C=C, tol=1e-2, random_state=0).fit(X, training.codes)
        weights = np.abs(model.coef_).sum(axis=0)
        kept = np.count_nonzero(weights)
        if kept >= n or high == np.inf:
            best = weights
        if n <= kept <= n * _CLOSE_ENOUGH:
            break
        low, high = (C, high) if kept < n else (low, C)
        C = low * 3 if high == np.inf else high / 3 if low == 0 else float(np.sqrt(low * high))
    # Terms of weight 0 tie, so χ² fills up a model that never reached the count.
    return candidates[rank_terms(best, np.ones(len(best), bool))[:n]]
