"""Running a plug-in FEF or classifier on a copy of the counts. `ForeignSelector` does the same for a selector."""

from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import clone

from fsel.blaming import blaming
from fsel.errors import InputError
from fsel.registry import CLASSIFIERS
from fsel.selection.training import checked_scores


def score_with(name: str, function: Any, X: csr_matrix, y: np.ndarray) -> np.ndarray:
    """Score the terms with the plug-in ``function``, and check that it gave one number for each."""
    with blaming(name):
        return checked_scores(function(X.copy(), y.copy()), X.shape[1])


class PluginClassifier:
    """The classifier that is registered as ``name``, with checks of the labels that it predicts."""

    def __init__(self, name: str) -> None:
        self.name = name

    def fit(self, X: csr_matrix, y: np.ndarray) -> Self:
        self.classes_ = set(y.tolist())
        with blaming(self.name):
            self.fitted_ = clone(CLASSIFIERS[self.name].registered, safe=False)
            self.fitted_.fit(X.copy(), y.copy())
        return self

    def predict(self, X: csr_matrix) -> np.ndarray:
        with blaming(self.name):
            labels = np.asarray(self.fitted_.predict(X.copy()))
            if labels.shape != (X.shape[0],):
                raise InputError(f"predict() must return one label for each of the {X.shape[0]:,} documents.")
            if unknown := [label for label in labels.tolist() if label not in self.classes_]:
                raise InputError(
                    f"predict() returned {unknown[0]!r:.40}, which is not one of the labels in y."
                )
        return labels
