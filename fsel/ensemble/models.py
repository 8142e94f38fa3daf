"""The ensemble's three classifiers, each giving the probability that a document is in the class."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from fsel.ensemble.settings import EnsembleSettings
from fsel.ensemble.svm import RbfSvm, fit_rbf, scale_gamma

QUICK_TREES, QUICK_SAMPLE = 10, 2_000
_DENSE_FOREST = 0.08  # trees come out the same either way, and grow faster on dense input this full


@dataclass(frozen=True, eq=False)
class Model:
    """One fitted classifier. ``sigmoid`` is the slope and offset that turn an SVM's margin into a probability."""

    fitted: Any
    sigmoid: tuple[float, float] | None = None

    @property
    def approximate(self) -> bool:
        return isinstance(self.fitted, RbfSvm) and self.fitted.approximate

    def margin(self, X: csr_matrix) -> np.ndarray:
        return self.fitted.decision_function(X if isinstance(self.fitted, RbfSvm) else X.log1p())

    def probability(self, X: csr_matrix) -> np.ndarray:
        if self.sigmoid is None:
            return self.fitted.predict_proba(X)[:, 1]
        return expit(self.sigmoid[0] * self.margin(X) + self.sigmoid[1])

    def calibrated(self, X: csr_matrix, positive: np.ndarray) -> "Model":
        return self if self.sigmoid is None else replace(self, sigmoid=platt(self.margin(X), positive))


def fit_model(name: str, X: csr_matrix, positive: np.ndarray, settings: EnsembleSettings) -> Model:
    if name == "nb":
        return Model(MultinomialNB().fit(X, positive))
    if name == "rf":
        return Model(fit_forest(X, positive, settings))
    if settings.setting == "paper":
        return Model(fit_rbf(X, positive, scale_gamma(X), settings.seed), (1.0, 0.0))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return Model(LinearSVC(tol=1e-2, random_state=settings.seed).fit(X.log1p(), positive), (1.0, 0.0))


def fit_forest(X: csr_matrix, y: np.ndarray, settings: EnsembleSettings) -> RandomForestClassifier:
    forest = RandomForestClassifier(50, random_state=settings.seed)
    if settings.setting == "quick":
        forest.set_params(
            n_estimators=QUICK_TREES, max_samples=QUICK_SAMPLE if len(y) > QUICK_SAMPLE else None
        )
    X = X.astype(np.float32)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Using the fractional value|The number of unique classes")
        return forest.fit(X.toarray("F") if X.nnz > _DENSE_FOREST * X.shape[0] * X.shape[1] else X, y)


def platt(margins: np.ndarray, positive: np.ndarray) -> tuple[float, float]:
    """Platt's sigmoid. His softened targets keep the slope finite when the margins separate the sides."""
    inside, outside = np.count_nonzero(positive), np.count_nonzero(~positive)
    target = np.where(positive, (inside + 1) / (inside + 2), 1 / (outside + 2))
    twice = np.tile(margins, 2)[:, None]
    fit = LogisticRegression(C=1e8, tol=1e-8).fit(
        twice, np.repeat([1, 0], len(margins)), np.append(target, 1 - target)
    )
    return float(fit.coef_[0, 0]), float(fit.intercept_[0])
