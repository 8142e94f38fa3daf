"""Multinomial Naive Bayes with add-one smoothing, as scikit-learn's ``MultinomialNB``."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import class_sums


def naive_bayes_scores(train: csr_matrix, codes: np.ndarray, test: csr_matrix) -> np.ndarray:
    """Documents × classes: the joint log-likelihood. A class without training documents scores −∞."""
    sizes = np.bincount(codes)
    smoothed = class_sums(train, codes, len(sizes)) + 1
    with np.errstate(divide="ignore"):
        log_rates = np.log(smoothed) - np.log(smoothed.sum(axis=1, keepdims=True))
        return test @ log_rates.T + (np.log(sizes) - np.log(sizes.sum()))
