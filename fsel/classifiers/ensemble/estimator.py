"""The ensemble as a scikit-learn classifier."""

import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from dataclasses import fields
from numbers import Integral
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from fsel.classifiers.ensemble.fitted import Ensemble, fit_and_vote, fit_ensemble
from fsel.classifiers.ensemble.problems import Split, split_training
from fsel.classifiers.ensemble.settings import MODELS, PAPER_FEFS, EnsembleSettings
from fsel.errors import InputError, as_input_error, as_tuple, check_count, check_labels
from fsel.sparse import canonical
from fsel.text.presence import why_presence_tells_nothing
from fsel.workers import open_executor


class ClassSpecificEnsemble(ClassifierMixin, BaseEstimator):
    """Nine models for each class, on terms chosen for that class, and a vote.

    Parameters
    ----------
    n_features_per_class : int, default=300
        The terms that each FEF selects for each class.
    setting : {"quick", "paper"}, default="quick"
        A linear SVM and 10 trees on samples, or the paper's RBF SVM and 50 trees, which take far longer.
    prune : float, default=0.1
        The share of the larger side to remove as near copies. 0 turns pruning off.
    prune_distance : float, optional
        Prune within this cosine distance (the paper's λ) instead of by share.
    smote : float, default=0.1
        Synthetic documents to add, as a share of the smaller side. 0 turns SMOTE off.
    weighted : bool, default=True
        Weigh each classifier's models by their F1 on a tenth of the training documents.
    fefs : sequence of str, default=("ig", "gini", "chi")
    classifiers : sequence of {"svm", "rf", "nb"}, default=all three
    min_df : int, default=1
        The fewest training documents that a selected term must occur in.
    random_state : int, RandomState or None, default=0
    n_jobs : int, optional
        Worker processes over which the classes are spread. -1 uses every core.

    Attributes
    ----------
    classes_ : ndarray
    selected_ : ndarray
        The distinct columns that any model uses.
    notes_ : list of str
        Stages that were skipped or approximated.

    References
    ----------
    "A class specific feature selection method for improving the performance of text classification".

    Examples
    --------
    >>> import fsel
    >>> X = [[3, 0, 1], [2, 0, 0], [4, 1, 0], [0, 3, 1], [0, 2, 0], [1, 4, 0]]
    >>> model = fsel.ClassSpecificEnsemble().fit(X, ["a", "a", "a", "b", "b", "b"])
    >>> model.predict([[3, 0, 0], [0, 3, 0]]).tolist()
    ['a', 'b']
    """

    def __init__(
        self,
        n_features_per_class: int = 300,
        *,
        setting: str = "quick",
        prune: float = 0.1,
        prune_distance: float | None = None,
        smote: float = 0.1,
        weighted: bool = True,
        fefs: Sequence[str] = PAPER_FEFS,
        classifiers: Sequence[str] = MODELS,
        min_df: int = 1,
        random_state: Any = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.n_features_per_class = n_features_per_class
        self.setting = setting
        self.prune = prune
        self.prune_distance = prune_distance
        self.smote = smote
        self.weighted = weighted
        self.fefs = fefs
        self.classifiers = classifiers
        self.min_df = min_df
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> Self:
        """Fit one problem a class on counts ``X``, which may not be negative."""
        split = self._split(X, y)
        with self._executor() as executor:
            self._keep(fit_ensemble(split, self._settings(), executor))
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Give the class that claims each document. With no claim or several, the mean probability decides."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Give each class's mean probability, plus 1 if it claims the document, scaled to add up to 1.

        The largest is the class that `predict` gives. They rank the classes, and are not calibrated.
        """
        check_is_fitted(self)
        with as_input_error():
            X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        return self._ensemble.votes(canonical(X)).shares

    def _fit_and_predict_once(self, X: Any, y: Any, X_test: csr_matrix) -> np.ndarray:
        """Do ``fit(X, y).predict(X_test)`` for a cross-validation, which has no more use for the models."""
        split = self._split(X, y)
        with self._executor() as executor:
            ensemble, votes = fit_and_vote(split, self._settings(), X_test, executor)
        self._keep(ensemble)
        return self.classes_[votes.labels]

    def _split(self, X: Any, y: Any) -> Split:
        with as_input_error():
            X, y = validate_data(self, X, check_labels(y), accept_sparse="csr", dtype=np.float64)
            check_non_negative(X, type(self).__name__)
            check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("At least two classes are needed, but y has one class.")
        min_df = check_count("min_df", self.min_df)
        X = canonical(X)
        if reason := why_presence_tells_nothing(X):
            warnings.warn(reason, UserWarning, stacklevel=3)
        return split_training(X, codes, self._settings(), self._seed(), min_df)

    def _executor(self) -> AbstractContextManager[Executor | None]:
        with as_input_error():
            return open_executor(effective_n_jobs(self.n_jobs))

    def _keep(self, ensemble: Ensemble) -> None:
        self._ensemble = ensemble
        self.selected_ = ensemble.terms
        self.notes_ = ensemble.notes(self.classes_.tolist())

    def _settings(self) -> EnsembleSettings:
        values = {field.name: getattr(self, field.name) for field in fields(EnsembleSettings)}
        values.update(fefs=as_tuple(self.fefs), classifiers=as_tuple(self.classifiers))
        settings = EnsembleSettings(**values)
        settings.check()
        return settings

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            return check_count("random_state", self.random_state, 0, 2**32 - 1)
        with as_input_error():
            return int(check_random_state(self.random_state).randint(2**31 - 1))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags
