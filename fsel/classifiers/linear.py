"""The linear models. They see log(1 + count): on raw counts a few long documents keep them from converging."""

import warnings
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from fsel.sparse import in_row_blocks


class OnLogCounts:
    """A scikit-learn classifier that is trained and applied on log(1 + count)."""

    takes_codes = True

    def __init__(self, model: Any) -> None:
        self.model = model

    def fit(self, X: csr_matrix, y: np.ndarray) -> Self:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            self.model.fit(X.log1p(), y)
        return self

    def decision_function(self, X: csr_matrix) -> np.ndarray:
        return self.model.decision_function(X.log1p())

    def predict(self, X: csr_matrix) -> np.ndarray:
        return in_row_blocks(self.model.predict, X.log1p(), len(self.model.classes_))


def linear_svm(tolerance: float = 1e-4, seed: int = 0) -> OnLogCounts:
    return OnLogCounts(LinearSVC(tol=tolerance, random_state=seed))


def logistic_regression() -> OnLogCounts:
    return OnLogCounts(LogisticRegression(max_iter=300))
