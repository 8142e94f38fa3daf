"""Multinomial Naive Bayes with add-one smoothing."""

from typing import Self

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import class_sums


class NaiveBayes:
    """scikit-learn's ``MultinomialNB``, less its checks and its import, which cost more than the model."""

    takes_codes = True  # its classes are 0, 1, 2, …

    def fit(self, X: csr_matrix, codes: np.ndarray) -> Self:
        sizes = np.bincount(codes)
        smoothed = class_sums(X, codes, len(sizes)) + 1
        with np.errstate(divide="ignore"):  # a class without documents scores −∞
            self.log_prior_ = np.log(sizes) - np.log(sizes.sum())
            self.log_rates_ = np.log(smoothed) - np.log(smoothed.sum(axis=1, keepdims=True))
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        return (X @ self.log_rates_.T + self.log_prior_).argmax(axis=1)
