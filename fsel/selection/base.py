"""What the selectors share as scikit-learn estimators: checks, bans, pins, and the way to shared counts."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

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

CANDIDATES = 3_000
Columns = Sequence[int] | None
Fit = TypeVar("Fit", bound=Callable[..., Any])


def shares_counts(fit: Fit) -> Fit:
    """Marks a ``fit`` that also takes a `Training` as ``X``, so that selectors can share its counts.

    A subclass's own ``fit`` lacks the mark, and so is always given a plain matrix and labels.
    """
    fit.shares_counts = fit  # type: ignore[attr-defined]
    return fit


def can_share_counts(selector: Any) -> bool:
    fit = type(selector).fit
    # A wrapper made by `functools.wraps` inherits the mark, but that still points at the wrapped function.
    return getattr(fit, "shares_counts", None) is fit


def adds_in_order(selector: Any) -> bool:
    """Whether its selection of any size is the start of a larger one. A subclass's own ``fit`` may break that."""
    return selector._adds_in_order and can_share_counts(selector)


class TermSelector(SelectorMixin, BaseEstimator):
    """A subclass's ``fit`` sets ``selected_``: the selected columns, in the order in which they were found."""

    min_df: int
    banned: Columns
    pinned: Columns
    selected_: np.ndarray
    _adds_in_order = False

    def _training(self, X: Any, y: Any) -> Training:
        if isinstance(X, Training):
            self.n_features_in_ = X.n_terms
            return X
        with as_input_error():
            X, y = validate_data(self, X, check_labels(y), accept_sparse="csr")
        return _training(X, y, type(self).__name__, warns=has_formula(getattr(self, "fef", "chi")))

    def _allowed(self, training: Training) -> np.ndarray:
        """Which terms may be selected: those in enough training documents, and not banned."""
        allowed = training.frequency >= max(training.min_df, check_count("min_df", self.min_df))
        allowed[checked_columns("banned", self.banned, training.n_terms)] = False
        return allowed

    def _candidates(self, training: Training, n: int) -> np.ndarray:
        """The best terms by χ², for a search that can't afford to try them all."""
        return training.ranking("chi", self._allowed(training))[: max(CANDIDATES, 3 * n)]

    def _pins(self, training: Training) -> np.ndarray:
        """The pinned terms that some training document has."""
        pinned = checked_columns("pinned", self.pinned, training.n_terms)
        if set(pinned) & set(as_tuple(self.banned)):
            raise InputError("A term can't be both banned and pinned. Take it off one of the lists.")
        return pinned[training.frequency[pinned] > 0]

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


def checked_columns(what: str, columns: Any, n_terms: int) -> np.ndarray:
    checked = [check_count(f"A {what} column", column, 0, n_terms - 1) for column in as_tuple(columns)]
    return np.array(list(dict.fromkeys(checked)), int)


def score_terms(X: Any, y: Any, fef: Scorer = "chi") -> np.ndarray:
    """Score every column by a feature evaluation function (FEF).

    Parameters
    ----------
    X : {array-like, sparse matrix} of shape (n_documents, n_terms)
        A term is present in a document where its weight is above 0. No weight may be negative.
    y : array-like of shape (n_documents,)
    fef : {"bns", "cdm", "chi", "ig", "mor", "gini", "chi-max", "df", "mor-skip"} or callable, default="chi"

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
    return _training(X, y, "score_terms", warns=has_formula(fef)).scores(fef)


def _training(X: Any, y: np.ndarray, caller: str, warns: bool) -> Training:
    with as_input_error():
        check_non_negative(X, caller)
    if y.dtype.kind not in "USiub":  # these are always labels, and the check would sort them once more
        with as_input_error():
            check_classification_targets(y)
    training = Training.from_labels(canonical(X), y)
    if len(training.classes) < 2:
        raise InputError("At least two classes are needed, but y has one class.")
    if warns and (reason := why_presence_tells_nothing(training.X)):
        warnings.warn(reason, UserWarning, stacklevel=3)
    return training
