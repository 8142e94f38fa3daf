"""The ensemble's three classifiers, each giving the probability that a document is in the class."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from fsel.classifiers.forest import RandomForest
from fsel.classifiers.linear import linear_svm
from fsel.classifiers.rbf_svm import RbfSvm, fit_rbf, scale_gamma

_LOGISTIC = (1.0, 0.0)  # the sigmoid of an SVM that has not been calibrated
_NO_PENALTY = 1e8  # samples this heavy outweigh the penalty, whose parameter differs between scikit-learns


@dataclass(frozen=True, eq=False)
class Model:
    """One fitted classifier. ``sigmoid`` is the slope and offset that turn an SVM's margin into a probability."""

    fitted: Any
    sigmoid: tuple[float, float] | None = None

    @property
    def approximate(self) -> bool:
        return isinstance(self.fitted, RbfSvm) and self.fitted.approximate

    def probability(self, X: csr_matrix) -> np.ndarray:
        if self.sigmoid is None:
            return self.fitted.predict_proba(X)[:, 1]
        slope, offset = self.sigmoid
        return expit(slope * self.fitted.decision_function(X) + offset)

    def calibrated(self, X: csr_matrix, positive: np.ndarray) -> "Model":
        if self.sigmoid is None:
            return self
        return replace(self, sigmoid=platt(self.fitted.decision_function(X), positive))


def fit_model(name: str, X: csr_matrix, positive: np.ndarray, quick: bool, seed: int) -> Model:
    if name == "nb":
        return Model(MultinomialNB().fit(X, positive))
    if name == "rf":
        return Model(RandomForest(quick, seed).fit(X, positive))
    if quick:
        return Model(linear_svm(1e-2, seed).fit(X, positive), _LOGISTIC)
    return Model(fit_rbf(X, positive, scale_gamma(X), seed), _LOGISTIC)


def platt(margins: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """Fit Platt's sigmoid to an SVM's margins, and return its slope and offset.

    His softened targets keep the slope finite when the margins separate the sides.
    """
    inside, outside = np.count_nonzero(positive), np.count_nonzero(~positive)
    target = np.where(positive, (inside + 1) / (inside + 2), 1 / (outside + 2))
    # A document with a soft target counts once for each side, weighted by its share of that side.
    twice = np.tile(margins, 2)[:, None]
    sides = np.repeat([1, 0], len(margins))
    weights = np.concatenate([target, 1 - target])
    fit = LogisticRegression(tol=1e-8).fit(twice, sides, weights * _NO_PENALTY)
    return float(fit.coef_[0, 0]), float(fit.intercept_[0])
