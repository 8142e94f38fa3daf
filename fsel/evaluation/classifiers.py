"""The classifiers that judge a selection. Each trains on one matrix and labels another."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.evaluation.knn import knn
from fsel.selection.naive_bayes import naive_bayes_scores

Classify = Callable[[csr_matrix, np.ndarray, csr_matrix], np.ndarray]


def naive_bayes(train: csr_matrix, codes: np.ndarray, test: csr_matrix) -> np.ndarray:
    return naive_bayes_scores(train, codes, test).argmax(axis=1)


def linear_svm(train: csr_matrix, codes: np.ndarray, test: csr_matrix) -> np.ndarray:
    from sklearn.svm import LinearSVC

    return _linear(LinearSVC(random_state=0), train, codes, test)


def logistic_regression(train: csr_matrix, codes: np.ndarray, test: csr_matrix) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    return _linear(LogisticRegression(max_iter=300), train, codes, test)


def _linear(model: Any, train: csr_matrix, codes: np.ndarray, test: csr_matrix) -> np.ndarray:
    """Fit on log(1 + count): on raw counts a few long documents keep the solvers from converging."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return model.fit(train.log1p(), codes).predict(test.log1p())


@dataclass(frozen=True)
class Classifier:
    label: str
    classify: Classify


CLASSIFIERS = {
    "nb": Classifier("Naive Bayes", naive_bayes),
    "knn": Classifier("kNN", knn),
    "svm": Classifier("Linear SVM", linear_svm),
    "lr": Classifier("Logistic regression", logistic_regression),
}


def predict(classify: Classify, train: csr_matrix, codes: np.ndarray, test: csr_matrix) -> np.ndarray:
    """Run a classifier. With no term or one class to learn from, every document gets the largest class."""
    sizes = np.bincount(codes)
    if not train.nnz or np.count_nonzero(sizes) < 2:
        return np.full(test.shape[0], sizes.argmax())
    return classify(train, codes, test)
