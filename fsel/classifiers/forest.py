"""The random forest of the class-specific paper, and a quicker one."""

import warnings
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.ensemble import RandomForestClassifier

TREES = 50
QUICK_TREES, QUICK_SAMPLE = 10, 2_000
_DENSE_SHARE = 0.08  # trees come out the same either way, and grow faster on dense input this full


class RandomForest:
    takes_codes = True

    def __init__(self, quick: bool = False, seed: int = 0) -> None:
        self.quick = quick
        self.seed = seed

    def fit(self, X: csr_matrix, y: np.ndarray) -> Self:
        self.forest_ = RandomForestClassifier(QUICK_TREES if self.quick else TREES, random_state=self.seed)
        if self.quick and len(y) > QUICK_SAMPLE:
            self.forest_.set_params(max_samples=QUICK_SAMPLE)
        X = X.astype(np.float32)
        is_dense = X.nnz > _DENSE_SHARE * X.shape[0] * X.shape[1]
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Using the fractional value|The number of unique classes")
            self.forest_.fit(X.toarray("F") if is_dense else X, y)
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        return self.forest_.predict(X)

    def predict_proba(self, X: csr_matrix) -> np.ndarray:
        return self.forest_.predict_proba(X)
