"""Multinomial Naive Bayes with add-one smoothing."""

from typing import Self

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import class_sums, in_row_blocks


class NaiveBayes:
    """scikit-learn's ``MultinomialNB``, less its checks and its import, which cost more than the model."""

    takes_codes = True  # its classes are 0, 1, 2, …

    def fit(self, X: csr_matrix, codes: np.ndarray) -> Self:
        return self.fit_sums(class_sums(X, codes, codes.max() + 1), codes)

    def fit_sums(self, sums: np.ndarray, codes: np.ndarray) -> Self:
        """Fit it to each term's sum in each class, which is all that it needs of the documents."""
        self.log_prior_ = _log_prior(codes)
        smoothed = sums[: len(self.log_prior_)] + 1
        totals = np.maximum(smoothed.sum(axis=1, keepdims=True), 1)  # with no terms at all, they are 0
        self.log_rates_ = np.log(smoothed) - np.log(totals)
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        return in_row_blocks(self._best_class, X, len(self.log_prior_))

    def _best_class(self, X: csr_matrix) -> np.ndarray:
        return (X @ self.log_rates_.T + self.log_prior_).argmax(axis=1)


class GrowingNaiveBayes:
    """`NaiveBayes`'s predictions for some documents as terms are added, without starting again at each size.

    A class's score is Σ count · log(the term's sum in the class) − Σ count · log(the class's total). All three
    sums run over the terms so far, so more terms only add to them.
    """

    def __init__(self, sums: np.ndarray, codes: np.ndarray, X: csr_matrix) -> None:
        """Prepare to classify the documents ``X``, with no terms so far.

        ``sums`` is classes × terms, from training documents with these ``codes``.
        """
        self._log_prior = _log_prior(codes)
        self._smoothed = sums[: len(self._log_prior)].T + 1
        self._X = X.tocsc()
        self._n_terms = 0
        self._evidence = np.zeros((X.shape[0], len(self._log_prior)))
        self._lengths = np.zeros((X.shape[0], 1))
        self._totals = np.zeros(len(self._log_prior))

    def predict_with_first(self, n_terms: int) -> np.ndarray:
        """Predict the classes from the first ``n_terms`` terms, which must be no fewer than the time before."""
        counts, smoothed = self._X[:, self._n_terms : n_terms], self._smoothed[self._n_terms : n_terms]
        self._n_terms = n_terms
        self._evidence += counts @ np.log(smoothed)
        self._lengths += counts @ np.ones((len(smoothed), 1))
        self._totals += smoothed.sum(axis=0)
        log_totals = np.log(np.maximum(self._totals, 1))
        return (self._evidence - self._lengths * log_totals + self._log_prior).argmax(axis=1)


def _log_prior(codes: np.ndarray) -> np.ndarray:
    sizes = np.bincount(codes)
    with np.errstate(divide="ignore"):  # a class without documents scores −∞
        return np.log(sizes) - np.log(sizes.sum())
