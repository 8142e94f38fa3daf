"""The selectors as scikit-learn estimators."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_X_y, validate_data

from fsel.errors import InputError, as_input_error, check_count, check_labels, several
from fsel.selection.selectors import SELECTORS, Recipe, run_selector
from fsel.selection.training import Scorer, Training
from fsel.sparse import canonical

Columns = Sequence[int] | None


def score_terms(X: Any, y: Any, fef: Scorer = "chi") -> np.ndarray:
    """Score every column by a feature evaluation function (FEF).

    Parameters
    ----------
    X : {array-like, sparse matrix} of shape (n_documents, n_terms)
        A term is present in a document where its weight is above 0.
    y : array-like of shape (n_documents,)
    fef : {"bns", "cdm", "chi", "ig", "mor", "gini"} or callable, default="chi"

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
    return _training(X, y, 1).scores(fef)


def _training(X: Any, y: np.ndarray, min_df: int) -> Training:
    if y.dtype.kind not in "USiub":  # these are always labels, and the check would sort them once more
        with as_input_error():
            check_classification_targets(y)
    training = Training.from_labels(canonical(X), y, check_count("min_df", min_df))
    if len(training.classes) < 2:
        raise InputError("At least two classes are needed, but y has one class.")
    return training


class TermSelector(SelectorMixin, BaseEstimator):
    """What the selectors share. A subclass names its row of `SELECTORS` and declares its parameters."""

    _selector: ClassVar[str]
    min_df: int

    def fit(self, X: Any, y: Any) -> Self:
        """Select terms from documents ``X`` with labels ``y``."""
        with as_input_error():
            X, y = validate_data(self, X, check_labels(y), accept_sparse="csr")
        training, recipe = _training(X, y, self.min_df), self._recipe(X.shape[1])
        self.selected_ = run_selector(training, recipe).terms
        if SELECTORS[self._selector].uses_fef:
            self.scores_ = training.scores(recipe.fef)
        return self

    def _recipe(self, n_columns: int) -> Recipe:
        params = self.get_params(deep=False)
        del params["min_df"]
        for name in ("banned", "pinned"):
            params[name] = tuple(
                check_count(f"A {name} column", c, 0, n_columns - 1) for c in several(params[name])
            )
        return Recipe(self._selector, **params)

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.selected_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class ALOFT(TermSelector):
    """At Least One FeaTure: every training document contributes its best term.

    Parameters
    ----------
    fef : {"bns", "cdm", "chi", "ig", "mor", "gini"} or callable, default="chi"
        What scores the terms. A callable takes ``(X, y)`` and returns one score a column.
    min_df : int, default=1
        The fewest training documents that a selected term must occur in.
    banned, pinned : sequence of int, optional
        Columns that are never, or always, selected.

    Attributes
    ----------
    selected_ : ndarray
        The selected columns, in the order in which they were found.
    scores_ : ndarray of shape (n_features_in_,)

    References
    ----------
    Pinheiro, Cavalcanti, Correa and Ren, "A global-ranking local feature selection method for text
    categorization", Expert Systems with Applications, 2012.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> [toy.terms[i] for i in fsel.ALOFT(fef="chi").fit(toy.X, toy.y).selected_]
    ['w2', 'w8', 'w6', 'w3', 'w4']
    """

    _selector = "aloft"

    def __init__(
        self, fef: Scorer = "chi", *, min_df: int = 1, banned: Columns = None, pinned: Columns = None
    ) -> None:
        self.fef = fef
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned


class MFD(TermSelector):
    """Maximum f Features per Document: every training document contributes its f best terms.

    Parameters
    ----------
    per_document : int, default=2
        f. With 1 this is `ALOFT`, whose other parameters and attributes it shares.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> fsel.MFD(per_document=2).fit_transform(toy.X, toy.y).shape
    (13, 7)
    """

    _selector = "mfd"

    def __init__(
        self,
        fef: Scorer = "chi",
        per_document: int = 2,
        *,
        min_df: int = 1,
        banned: Columns = None,
        pinned: Columns = None,
    ) -> None:
        self.fef = fef
        self.per_document = per_document
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned


class VariableRanking(TermSelector):
    """The n terms with the best scores.

    Parameters
    ----------
    n_features : int, optional
        n. By default, as many as `ALOFT` finds, whose other parameters and attributes this shares.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> [toy.terms[i] for i in fsel.VariableRanking(n_features=2).fit(toy.X, toy.y).selected_]
    ['w8', 'w6']
    """

    _selector = "vr"

    def __init__(
        self,
        fef: Scorer = "chi",
        n_features: int | None = None,
        *,
        min_df: int = 1,
        banned: Columns = None,
        pinned: Columns = None,
    ) -> None:
        self.fef = fef
        self.n_features = n_features
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned


class ResidualSelection(TermSelector):
    """Greedy forward selection: keep adding the term that most helps the documents still served badly.

    It is deterministic, and comes from neither paper. docs/methods.md describes it.

    Parameters
    ----------
    n_features : int, optional
        The number of terms. By default it stops when no term helps enough.
    min_df, banned, pinned
        As for `ALOFT`.

    Attributes
    ----------
    selected_ : ndarray
        The selected columns, in the order in which they were added.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> fsel.ResidualSelection(n_features=3).fit_transform(toy.X, toy.y).shape
    (13, 3)
    """

    _selector = "residual"

    def __init__(
        self,
        n_features: int | None = None,
        *,
        min_df: int = 1,
        banned: Columns = None,
        pinned: Columns = None,
    ) -> None:
        self.n_features = n_features
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned
