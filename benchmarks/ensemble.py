"""The ensemble against a plain scikit-learn and imbalanced-learn build, on one fold and one core each."""

import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from imblearn.over_sampling import SMOTE
from scipy.sparse import csr_matrix
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import fsel

MODELS = (SVC(C=100), RandomForestClassifier(50, random_state=0), MultinomialNB())


def plain_build(X: csr_matrix, y: np.ndarray, test: csr_matrix) -> np.ndarray:
    """Each step as the libraries offer it, class by class. Only the FEFs, which they lack, are fsel's."""
    X, X_check, y, y_check = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
    averages = []
    for label in np.unique(y):
        minority = y == label if np.mean(y == label) < 0.5 else y != label
        majority = np.flatnonzero(~minority)
        distance, nearest = (
            part[:, 0] for part in NearestNeighbors(metric="cosine").fit(X[majority]).kneighbors(None, 1)
        )
        pruned = [i for i in np.argsort(distance) if nearest[i] < i][
            : min(len(majority) // 10, len(majority) - minority.sum())
        ]
        kept = np.delete(np.arange(len(y)), majority[pruned])
        wanted = min(int(1.1 * minority.sum()), len(majority) - len(pruned))
        smote = SMOTE(sampling_strategy={bool(y[minority][0] == label): wanted}, random_state=0)
        balanced, sides = smote.fit_resample(X[kept], y[kept] == label)
        sets = [
            fsel.VariableRanking(fef, 300).fit(balanced, sides).selected_ for fef in ("ig", "gini", "chi")
        ]
        for model in MODELS:
            weights, probabilities = [], []
            for terms in sets:
                fitted = clone(model).fit(balanced[:, terms], sides)
                if isinstance(model, SVC):
                    fitted = CalibratedClassifierCV(FrozenEstimator(fitted)).fit(
                        X_check[:, terms], y_check == label
                    )
                weights.append(f1_score(y_check == label, fitted.predict(X_check[:, terms])) + 1e-9)
                probabilities.append(fitted.predict_proba(test[:, terms])[:, 1])
            averages.append(np.average(probabilities, axis=0, weights=weights))
    by_class = np.reshape(averages, (-1, len(MODELS), test.shape[0]))
    return np.unique(y)[(((by_class > 0.5).sum(axis=1) >= 2) + by_class.mean(axis=1)).argmax(axis=0)]


def fsel_build(setting: str, X: csr_matrix, y: np.ndarray, test: csr_matrix) -> np.ndarray:
    return fsel.ClassSpecificEnsemble(setting=setting).fit(X, y).predict(test)


def main(name: str = "reuters-single") -> None:
    matrix = fsel.vectorize(fsel.load(name), "paper")
    train, test = next(StratifiedKFold(10, shuffle=True, random_state=0).split(matrix.X, matrix.y))
    X = matrix.X[:, np.flatnonzero(matrix.X[train].getnnz(axis=0) >= 2)].astype(np.float64)
    fsel_build("quick", X[train[:500]], matrix.y[train[:500]], X[test])  # so that nobody pays for imports
    builds: dict[str, Callable[..., np.ndarray]] = {"plain": plain_build} | {
        s: partial(fsel_build, s) for s in ("paper", "quick")
    }
    spent = {}
    for build, run in builds.items():
        start = time.perf_counter()
        accuracy = np.mean(run(X[train], matrix.y[train], X[test]) == matrix.y[test])
        spent[build] = time.perf_counter() - start
        print(
            f"| {build} | {spent[build]:.1f} s | {spent['plain'] / spent[build]:.1f}× | {accuracy:.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main(*sys.argv[1:])
