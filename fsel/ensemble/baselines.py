"""The paper's five baselines: one classifier on the terms that rank best over all classes."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel.ensemble.settings import EnsembleSettings
from fsel.evaluation.classifiers import CLASSIFIERS, predict
from fsel.selection.training import Training

BASELINES = {
    "knn": "kNN",
    "rf": "Random forest",
    "svm": "SVM",
    "nb": "Naive Bayes",
    "lr": "Logistic regression",
}
GLOBAL_FEF = "chi"  # the paper names none


def run_baseline(
    name: str, n: int, training: Training, test: csr_matrix, settings: EnsembleSettings
) -> tuple[np.ndarray, bool]:
    """The predictions, and whether a kernel was approximated. SVM and forest follow the ensemble's setting."""
    from fsel.ensemble.models import fit_forest
    from fsel.ensemble.svm import one_against_one

    terms = np.sort(training.ranking(GLOBAL_FEF)[:n])
    train, test = training.X[:, terms], test[:, terms]
    if name == "rf":
        return fit_forest(train, training.codes, settings).predict(test), False
    if name == "svm" and settings.setting == "paper":
        return one_against_one(train, training.codes, test, settings.seed)
    return predict(CLASSIFIERS[name].classify, train, training.codes, test), False
