"""Naive Bayes and the linear models as plain numbers, which can be saved as text and read word by word."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from fsel.classifiers.naive_bayes import NaiveBayes
from fsel.errors import InputError, check_choice
from fsel.registry import CLASSIFIERS, ENSEMBLE, FOR_MODELS, LINEAR
from fsel.selection.weighted_svm import WeightedSVM
from fsel.selection.weighting import term_values

_WHY_NO_MODEL = {
    "knn": "it would have to hold the training documents themselves",
    "rf": "its trees give no weight to a word, so it could not say which words decided",
    ENSEMBLE: "it is up to nine models for each class, and its SVMs hold training documents",
}


@dataclass(frozen=True, eq=False)
class LinearModel:
    """A classifier that scores a class by its bias, plus a weight for each use of a term."""

    codes: np.ndarray  # the classes that it was trained on
    weights: np.ndarray  # terms × classes
    bias: np.ndarray
    takes_log: bool  # a term counts as log(1 + uses)
    scales: np.ndarray | None = None  # if it has these, the counts go through `term_values`

    def inputs(self, X: csr_matrix) -> csr_matrix:
        """Turn counts into the values that the weights are for."""
        if self.scales is not None:
            return term_values(X, self.scales)
        return X.log1p() if self.takes_log else X

    def scores(self, X: csr_matrix) -> np.ndarray:
        """Score each document for each of `codes`."""
        scores = self.inputs(X).astype(self.weights.dtype, copy=False) @ self.weights
        scores += self.bias
        return scores


def why_no_model(classifier: str) -> str:
    """Say why a classifier can't be used in a saved model."""
    return _WHY_NO_MODEL.get(classifier, "it is a plug-in, and a model's file holds numbers and never code")


def check_is_linear(classifier: object) -> str:
    """Return the name of a classifier if a model can have it, and else say why not."""
    if isinstance(classifier, str) and classifier in CLASSIFIERS and classifier not in FOR_MODELS:
        raise InputError(
            f"A model can't use {classifier}: {why_no_model(classifier)}. Choose one of: {', '.join(FOR_MODELS)}."
        )
    return check_choice("classifier for a model", classifier, FOR_MODELS)


def fit_linear_model(classifier: str, X: csr_matrix, codes: np.ndarray) -> LinearModel:
    """Train one of `FOR_MODELS`. With no term or a single class to learn from, it names the largest class."""
    present = np.unique(codes)
    if classifier == LINEAR or not X.nnz or len(present) < 2:
        return from_weighted_svm(WeightedSVM().fit(X, codes))
    fitted = CLASSIFIERS[classifier].load()().fit(X, codes)
    if isinstance(fitted, NaiveBayes):
        weights, bias = fitted.log_rates_[present], fitted.log_prior_[present]
    else:
        weights, bias = fitted.model.coef_, fitted.model.intercept_
    if len(weights) == 1:  # with two classes, scikit-learn scores only the second
        weights = np.vstack([np.zeros_like(weights), weights])
        bias = np.concatenate([[0.0], bias])
    return LinearModel(present, np.ascontiguousarray(weights.T), bias, not isinstance(fitted, NaiveBayes))


def from_weighted_svm(svm: WeightedSVM) -> LinearModel:
    """Take the numbers out of a trained `WeightedSVM`."""
    return LinearModel(svm.classes_, svm.weights_, svm.bias_, takes_log=True, scales=svm.scales_)
