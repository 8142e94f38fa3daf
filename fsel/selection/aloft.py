"""ALOFT: Algorithm 2 of the ALOFT paper."""

from typing import Any, Self

from fsel.selection.base import Columns, TermSelector, shares_counts
from fsel.selection.ranking import in_order_found
from fsel.selection.training import Scorer


class ALOFT(TermSelector):
    """At Least One FeaTure: every training document contributes its best term.

    Parameters
    ----------
    fef : {"bns", "cdm", "chi", "ig", "mor", "gini", "chi-max", "df", "mor-skip"} or callable, default="chi"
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
    picks_ : ndarray of shape (n_documents,)
        Each training document's best term, or -1 if it has none.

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

    def __init__(
        self, fef: Scorer = "chi", *, min_df: int = 1, banned: Columns = None, pinned: Columns = None
    ) -> None:
        self.fef = fef
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        """Select terms from documents ``X`` with labels ``y``."""
        training = self._training(X, y)
        allowed = self._allowed(training)

        # Score every term with the FEF.
        self.scores_ = training.scores(self.fef)
        # For each document, find the term in it that has the best score.
        self.picks_ = training.best_term_of_each_document(self.fef, allowed)
        # Add that term to the selection, unless it is there already.
        self.selected_ = in_order_found(self._pins(training), self.picks_)
        return self
