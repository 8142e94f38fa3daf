"""`TermSelector`, the scikit-learn estimator that every selector derives from, and `score_terms`."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, check_X_y, validate_data

from fsel.errors import InputError, as_input_error, as_tuple, check_count, check_labels
from fsel.registry import has_formula
from fsel.selection.training import Scorer, Training
from fsel.sparse import canonical
from fsel.text.presence import why_presence_tells_nothing

SHORTLIST = 3_000
Columns = Sequence[int] | None


class TermSelector(SelectorMixin, BaseEstimator):
    """The base class of fsel's selectors. A subclass writes one method, `_select`.

    `fit` checks a matrix and its labels, and hands them to `_select` as a `Training`. A comparison enters at
    `fit_training`, so that all the selectors in a fold share one set of counts and scores.
    """

    min_df: int
    banned: Columns
    pinned: Columns
    selected_: np.ndarray
    _adds_in_order = False  # True where a selection of any size is the start of a larger one

    def fit(self, X: Any, y: Any = None) -> Self:
        """Select terms from the documents ``X`` with the labels ``y``."""
        with as_input_error():
            X, y = validate_data(self, X, check_labels(y), accept_sparse="csr")
        looks_at_presence = has_formula(getattr(self, "fef", "chi"))
        return self.fit_training(_checked_training(X, y, type(self).__name__, looks_at_presence))

    def fit_training(self, training: Training) -> Self:
        """Select terms from documents that are checked already, and whose counts other selectors may share."""
        self.n_features_in_ = training.n_terms
        self.selected_ = self._select(training)
        return self

    def _select(self, training: Training) -> np.ndarray:
        """Return the selected columns, in the order in which they were found."""
        raise NotImplementedError

    @property
    def _takes_size(self) -> bool:
        """Tell whether ``n_features`` decides how many terms are selected."""
        return hasattr(self, "n_features")

    def _frequency(self, training: Training) -> np.ndarray:
        """Count the training documents that have each term."""
        return training.frequency

    def _allowed(self, training: Training) -> np.ndarray:
        """Mark the terms that may be selected: those that are in enough training documents, and not banned."""
        allowed = self._frequency(training) >= max(training.min_df, check_count("min_df", self.min_df))
        allowed[checked_columns("banned", self.banned, training.n_terms)] = False
        return allowed

    def _candidates(self, training: Training, n: int) -> np.ndarray:
        """List the best terms by χ², for a search for ``n`` terms that can't afford to try them all."""
        return training.ranking("chi", self._allowed(training))[: max(SHORTLIST, 3 * n)]

    def _pins(self, training: Training) -> np.ndarray:
        """List the pinned terms that some training document has."""
        pinned = checked_columns("pinned", self.pinned, training.n_terms)
        if set(pinned) & set(as_tuple(self.banned)):
            raise InputError("A term can't be both banned and pinned. Take it off one of the lists.")
        return pinned[self._frequency(training)[pinned] > 0]

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        mask = np.zeros(self.n_features_in_, bool)
        mask[self.selected_] = True
        return mask

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def has_usual_fit(selector: TermSelector) -> bool:
    """Tell whether a selector's ``fit`` is the base class's. A user's subclass may replace it."""
    return type(selector).fit is TermSelector.fit


def adds_in_order(selector: TermSelector) -> bool:
    """Tell whether a selector's selection of any size is the start of a larger one."""
    return selector._adds_in_order and has_usual_fit(selector)


def checked_columns(what: str, columns: Any, n_terms: int) -> np.ndarray:
    """Return the distinct column numbers in ``columns``, and refuse any that the matrix doesn't have."""
    checked = [check_count(f"A {what} column", column, 0, n_terms - 1) for column in as_tuple(columns)]
    return np.array(list(dict.fromkeys(checked)), int)


def score_terms(X: Any, y: Any, fef: Scorer = "chi") -> np.ndarray:
    """Score every column by a feature evaluation function (FEF).

    Parameters
    ----------
    X : {array-like, sparse matrix} of shape (n_documents, n_terms)
        A term is present in a document where its weight is above 0. No weight may be negative.
    y : array-like of shape (n_documents,)
    fef : {"bns", "cdm", "chi", "ig", "mor", "gini", "dfs", "chi-max", "df", "mor-skip"} or callable, default="chi"

    Returns
    -------
    ndarray of shape (n_terms,)
        Finite scores; higher is better.

    Examples
    --------
    >>> import fsel
    >>> fsel.score_terms([[1, 1], [1, 0], [0, 1], [0, 0]], ["a", "a", "b", "b"], "chi")
    array([2., 0.])
    """
    with as_input_error():
        X, y = check_X_y(X, check_labels(y), accept_sparse="csr")
    return _checked_training(X, y, "score_terms", has_formula(fef)).scores(fef)


def _checked_training(X: Any, y: np.ndarray, caller: str, looks_at_presence: bool) -> Training:
    """Make a `Training` of counts and labels. Warn if a term's presence will be used, and tells nothing."""
    with as_input_error():
        check_non_negative(X, caller)
    if y.dtype.kind not in "USiub":  # these are always labels, and the check would sort them once more
        with as_input_error():
            check_classification_targets(y)
    training = Training.from_labels(canonical(X), y)
    if len(training.classes) < 2:
        raise InputError("At least two classes are needed, but y has one class.")
    if looks_at_presence and (reason := why_presence_tells_nothing(training.X)):
        warnings.warn(reason, UserWarning, stacklevel=3)
    return training
