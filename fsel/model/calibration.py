"""From a classifier's scores to probabilities that mean what they say. No label is changed on the way."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

BINS = 10
DOCUMENTS_PER_FACTOR = 400
MOST_FACTORS = 10
_FACTORS_TO_TRY = np.geomspace(0.002, 30, 90)  # Naive Bayes needs one far below 1, and an SVM one near 5
_LEAST_DOUBT = 0.0002


@dataclass(frozen=True)
class Calibration:
    """A document's scores are multiplied by a factor, and go through the softmax.

    The factor depends on the document's lead, which is how far its best score is above its median one. It is
    interpolated between the ``factors`` at these ``leads``. At the end, a share ``doubt`` of the probability is
    spread evenly over the classes, so that no model is ever certain.
    """

    leads: Sequence[float] = (0.0,)
    factors: Sequence[float] = (1.0,)
    doubt: float = 0.0

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Turn the scores of documents × classes into probabilities. Each row adds up to 1."""
        factor = np.interp(_leads(scores), self.leads, self.factors)
        odds = np.exp(factor[:, None] * _behind_the_best(scores))
        return _with_doubt(odds / odds.sum(axis=1, keepdims=True), self.doubt, scores.shape[1])


CAUTIOUS_FOR_AN_SVM = Calibration(factors=(2.0,), doubt=0.1)  # for where nothing could be held out


def fit_calibration(scores: np.ndarray, truth: np.ndarray) -> Calibration:
    """Find the calibration whose confidence best tells the right labels of held-out documents from the wrong.

    The documents are sorted by their leads and cut into groups, and each group gets the factor with the least
    log loss. n documents can't show that a model errs less than about once in n, so the doubt is at least that.
    """
    n_documents, n_classes = scores.shape
    leads, behind = _leads(scores), _behind_the_best(scores).astype(np.float32)
    is_right = scores.argmax(axis=1) == truth
    n_groups = min(max(n_documents // DOCUMENTS_PER_FACTOR, 1), MOST_FACTORS)
    groups = np.array_split(np.argsort(leads, kind="stable"), n_groups)
    # The softmax of each document's best class, as factors × documents.
    of_best = np.array(
        [1 / np.exp(factor * behind).sum(axis=1, dtype=float) for factor in _FACTORS_TO_TRY.tolist()]
    )

    def with_best_factors(doubt: float) -> tuple[float, Calibration]:
        confidence = _with_doubt(of_best, doubt, n_classes)
        losses = -np.log(np.where(is_right, confidence, 1 - confidence))
        by_group = np.array([losses[:, group].sum(axis=1) for group in groups])  # groups × factors
        factors = _FACTORS_TO_TRY[by_group.argmin(axis=1)].round(4).tolist()
        middles = [round(float(np.median(leads[group])), 4) for group in groups]
        return by_group.min(axis=1).sum(), Calibration(middles, factors, doubt)

    least_doubt = max(_LEAST_DOUBT, 1 / (n_documents + 2))
    tried = [
        with_best_factors(doubt) for doubt in (least_doubt, 3 * least_doubt, 10 * least_doubt) if doubt < 1
    ]
    return min(tried, key=lambda loss_and_calibration: loss_and_calibration[0])[1]


def _leads(scores: np.ndarray) -> np.ndarray:
    return scores.max(axis=1) - np.median(scores, axis=1)


def _behind_the_best(scores: np.ndarray) -> np.ndarray:
    """Take each document's best score off all its scores. That changes no softmax, and keeps it from overflowing."""
    return scores - scores.max(axis=1, keepdims=True)


def _with_doubt(probabilities: np.ndarray, doubt: float, n_classes: int) -> np.ndarray:
    return (1 - doubt) * probabilities + doubt / n_classes


def calibration_error(confidence: np.ndarray, is_right: np.ndarray) -> float:
    """Measure the mean gap between confidence and accuracy, in ten equal bins of confidence.

    >>> round(calibration_error(np.array([0.95, 0.95, 0.55, 0.55]), np.array([True, True, True, False])), 3)
    0.05
    """
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    gaps = np.bincount(bins, weights=confidence - is_right)
    return float(np.abs(gaps).sum() / len(confidence))
