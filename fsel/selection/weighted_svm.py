"""The classifier ``linear``. It lives among the selectors because `Pruning` is built on it."""

import threading
import warnings
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix

from fsel.selection.weighting import term_scales, term_values
from fsel.sparse import BLOCK_CELLS, in_row_blocks, row_lengths

C = 0.5
# The solver's tolerance. The rough one costs little accuracy, and is for when there are many large SVMs to train.
STRICT, ROUGH = 0.01, 0.5
MANY_CLASSES, MANY_DOCUMENTS = 11, 1_000
BALANCE = 0.15  # a document weighs (its class's size) ^ −BALANCE. More than this costs accuracy
_MOST_WEIGHTS = 1 << 24  # terms × classes that liblinear is asked for at once. It holds 16 bytes for each
# liblinear has one random generator for a whole process. Two fits at once would change each other's result.
_ONE_FIT_AT_A_TIME = threading.Lock()


class WeightedSVM:
    """A linear SVM for each class against the rest, on counts that `term_values` has weighted.

    Attributes
    ----------
    classes_ : ndarray
        The class codes that it was trained on.
    scales_ : ndarray of shape (n_terms,)
    weights_ : ndarray of shape (n_terms, n_classes)
    bias_ : ndarray of shape (n_classes,)
    """

    takes_codes = True

    def fit(self, X: csr_matrix, codes: np.ndarray) -> Self:
        """Train it. With no term or a single class to learn from, it always names the largest class."""
        self.classes_, places = np.unique(codes, return_inverse=True)
        n_terms, n_classes = X.shape[1], len(self.classes_)
        self.scales_ = term_scales(X, places)
        self.weights_ = np.zeros((n_terms, n_classes), np.float32)
        self.bias_ = (np.bincount(places) / len(places)).astype(np.float32)
        if not X.nnz or n_classes < 2:
            return self

        values = term_values(X, self.scales_)
        importance = np.bincount(places)[places] ** -BALANCE
        importance /= importance.mean()
        is_large = n_classes >= MANY_CLASSES and len(codes) >= MANY_DOCUMENTS
        step = max(2, _MOST_WEIGHTS // n_terms)
        for start in range(0, n_classes, step):
            stop = min(start + step, n_classes)
            # The classes outside this block become one class. It sorts last, and its weights are not needed.
            labels = np.where((start <= places) & (places < stop), places, n_classes)
            weights, bias = _one_against_rest(values, labels, importance, ROUGH if is_large else STRICT)
            self.weights_[:, start:stop] = weights[:, : stop - start]
            self.bias_[start:stop] = bias[: stop - start]
        return self

    def decision_function(self, X: csr_matrix) -> np.ndarray:
        """Score each document for each of `classes_`."""
        return self._values(X) @ self.weights_ + self.bias_

    def predict(self, X: csr_matrix) -> np.ndarray:
        """Give each document the class code with the best score."""
        best = in_row_blocks(lambda rows: self.decision_function(rows).argmax(axis=1), X, len(self.classes_))
        return self.classes_[best]

    def worth_of_terms(self, X: csr_matrix, codes: np.ndarray) -> np.ndarray:
        """Measure how much the loss on some training documents would rise if a term's weights were set to 0."""
        values, places = self._values(X), np.searchsorted(self.classes_, codes)
        worth = np.zeros(X.shape[1])
        cells_per_document = len(self.classes_) * (1 + X.nnz // len(codes))
        step = max(1, BLOCK_CELLS // cells_per_document)
        for start in range(0, len(codes), step):
            block, truth = values[start : start + step], places[start : start + step]
            scores = block @ self.weights_ + self.bias_
            # From here on there is a row for each use of a term in a document.
            document, term = np.repeat(np.arange(len(truth)), row_lengths(block)), block.indices
            scores_without = scores[document] - block.data[:, None] * self.weights_[term]
            rise = _squared_hinge(scores_without, truth[document]) - _squared_hinge(scores, truth)[document]
            np.add.at(worth, term, rise.astype(float))
        return worth

    def _values(self, X: csr_matrix) -> csr_matrix:
        """Weigh the counts in the weights' own precision, or a product would make a wider copy of the weights."""
        values = term_values(X, self.scales_)
        values.data = values.data.astype(np.float32)
        return values


def _one_against_rest(
    values: csr_matrix, labels: np.ndarray, importance: np.ndarray, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """Fit an SVM for each distinct label. Return the weights as terms × labels, and the biases."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    with _ONE_FIT_AT_A_TIME, warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")  # few documents for each class
        svm = LinearSVC(C=C, tol=tolerance, dual=True, random_state=0).fit(
            values, labels, sample_weight=importance
        )
    if len(svm.classes_) == 2:  # scikit-learn then scores only the second
        return np.vstack([-svm.coef_, svm.coef_]).T, np.concatenate([-svm.intercept_, svm.intercept_])
    return svm.coef_.T, svm.intercept_


def _squared_hinge(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Sum each row's loss over the classes. Its own class should score at least 1, and any other at most −1."""
    rows = np.arange(len(truth))
    shortfall = 1 + scores
    shortfall[rows, truth] = 1 - scores[rows, truth]
    np.maximum(shortfall, 0, out=shortfall)
    return np.einsum("ij,ij->i", shortfall, shortfall)
