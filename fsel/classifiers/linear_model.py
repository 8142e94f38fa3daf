"""Naive Bayes and the linear models as plain numbers, which can be saved as text and read word by word."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix

from fsel.classifiers.naive_bayes import NaiveBayes
from fsel.errors import InputError, check_choice
from fsel.registry import CLASSIFIERS, ENSEMBLE, FOR_MODELS
from fsel.sparse import MOST_SCORES, in_row_blocks, row_lengths

_WHY_NO_MODEL = {
    "knn": "it would have to hold the training documents themselves",
    "rf": "its trees give no weight to a word, so it could not say which words decided",
    ENSEMBLE: "it is up to nine models for each class, and its SVMs hold training documents",
}
_CALIBRATION_STEP = 5  # every fifth training document turns an SVM's margins into probabilities
_FEWEST_TO_CALIBRATE = 20


@dataclass(frozen=True, eq=False)
class LinearModel:
    """A classifier that scores a class by its bias, plus a weight for each use of a term. The best score wins."""

    codes: np.ndarray  # the classes that it was trained on
    weights: np.ndarray  # terms × classes
    bias: np.ndarray
    takes_log: bool  # a term counts as log(1 + uses)

    def inputs(self, X: csr_matrix) -> csr_matrix:
        return X.log1p() if self.takes_log else X

    def scores(self, X: csr_matrix) -> np.ndarray:
        scores = self.inputs(X) @ self.weights
        scores += self.bias
        return scores

    def best_class(self, X: csr_matrix) -> np.ndarray:
        return self.codes[self.scores(X).argmax(axis=1)]

    def confidence(self, X: csr_matrix) -> np.ndarray:
        return confidence(self.scores(X), X)


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = scores - scores.max(axis=1, keepdims=True)
    np.exp(odds, out=odds)
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def confidence(scores: np.ndarray, X: csr_matrix) -> np.ndarray:
    """Return the best class's probability for each document.

    It is 0 for a document with none of the terms, whose label is a guess.
    """
    return np.where(row_lengths(X) > 0, softmax(scores).max(axis=1), 0)


def why_no_model(classifier: str) -> str:
    """Say why a classifier can't be used in a saved model."""
    return _WHY_NO_MODEL.get(classifier, "it is a plug-in, and a model's file holds numbers and never code")


def check_is_linear(classifier: object) -> str:
    if isinstance(classifier, str) and classifier in CLASSIFIERS and classifier not in FOR_MODELS:
        raise InputError(
            f"A model can't use {classifier}: {why_no_model(classifier)}. Choose one of: {', '.join(FOR_MODELS)}."
        )
    return check_choice("classifier for a model", classifier, FOR_MODELS)


def fit_linear_model(classifier: str, X: csr_matrix, codes: np.ndarray) -> LinearModel:
    unfitted = CLASSIFIERS[check_is_linear(classifier)].load()()
    linear = _linear_model_of(unfitted, X, codes)
    if classifier != "svm":
        return linear
    scale = _margin_scale(unfitted, X, codes)
    return LinearModel(linear.codes, scale * linear.weights, scale * linear.bias, linear.takes_log)


def _linear_model_of(unfitted: Any, X: csr_matrix, codes: np.ndarray) -> LinearModel:
    fitted, present = deepcopy(unfitted).fit(X, codes), np.unique(codes)
    if isinstance(fitted, NaiveBayes):
        weights, bias = fitted.log_rates_[present], fitted.log_prior_[present]
    else:
        weights, bias = fitted.model.coef_, fitted.model.intercept_
    if len(weights) == 1:  # with two classes, scikit-learn scores only the second
        weights, bias = np.vstack([np.zeros_like(weights), weights]), np.append(0, bias)
    return LinearModel(present, np.ascontiguousarray(weights.T), bias, not isinstance(fitted, NaiveBayes))


def _margin_scale(unfitted: Any, X: csr_matrix, codes: np.ndarray) -> float:
    """Find the factor under which the softmax of an SVM's margins best fits documents that it was not trained on."""
    from scipy.optimize import minimize_scalar
    from scipy.special import log_softmax

    step = max(_CALIBRATION_STEP, len(codes) * len(np.unique(codes)) // MOST_SCORES)
    set_aside = np.zeros(len(codes), bool)
    set_aside[np.argsort(codes, kind="stable")[::step]] = True
    set_aside &= np.isin(codes, codes[~set_aside])
    if set_aside.sum() < _FEWEST_TO_CALIBRATE:
        return 1.0
    linear = _linear_model_of(unfitted, X[~set_aside], codes[~set_aside])
    margins, true_columns = linear.scores(X[set_aside]), np.searchsorted(linear.codes, codes[set_aside])

    def loss(scale: float) -> float:
        return -log_softmax(scale * margins, axis=1)[np.arange(len(true_columns)), true_columns].mean()

    return float(minimize_scalar(loss, bounds=(0.05, 10), method="bounded").x)


class WithConfidence:
    """A classifier for a cross-validation, which gives the labels and confidences that a trained model would."""

    takes_codes = True

    def __init__(self, classifier: str) -> None:
        self.classifier = check_is_linear(classifier)
        self.linear_: LinearModel | None = None

    def fit(self, X: csr_matrix, codes: np.ndarray) -> Self:
        self.linear_ = fit_linear_model(self.classifier, X, codes)
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        assert self.linear_
        return in_row_blocks(self.linear_.best_class, X, len(self.linear_.codes))

    def confidence(self, X: csr_matrix) -> np.ndarray:
        """Return the confidence in each document's label.

        It is 0 in a fold with nothing to learn from, which is never fitted and only guesses.
        """
        if self.linear_ is None:
            return np.zeros(X.shape[0])
        return in_row_blocks(self.linear_.confidence, X, len(self.linear_.codes))
