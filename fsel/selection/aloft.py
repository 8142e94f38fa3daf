"""ALOFT: Algorithm 2 of the ALOFT paper."""

import numpy as np

from fsel.selection.base import Columns, TermSelector
from fsel.selection.ranking import in_order_found
from fsel.selection.training import Scorer, Training


class ALOFT(TermSelector):
    """At Least One FeaTure: every training document contributes its best term.

    Parameters
    ----------
    fef : {"bns", "cdm", "chi", "ig", "mor", "gini", "dfs", "chi-max", "df", "mor-skip"} or callable, default="chi"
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

    The paper's loop, one document at a time, selects the same terms in the same order:

    >>> scores = fsel.score_terms(toy.X, toy.y, "chi")
    >>> selected = []
    >>> for document in toy.X.toarray():
    ...     terms_in_it = [term for term, count in enumerate(document) if count > 0]
    ...     best = max(terms_in_it, key=lambda term: scores[term])
    ...     if best not in selected:
    ...         selected.append(best)
    >>> selected == fsel.ALOFT(fef="chi").fit(toy.X, toy.y).selected_.tolist()
    True
    """

    def __init__(
        self, fef: Scorer = "chi", *, min_df: int = 1, banned: Columns = None, pinned: Columns = None
    ) -> None:
        self.fef = fef
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    def _select(self, training: Training) -> np.ndarray:
        allowed = self._allowed(training)

        # Score every term with the FEF.
        self.scores_ = training.scores(self.fef)
        # For each document, find the term in it that has the best score.
        self.picks_ = training.best_term_of_each_document(self.fef, allowed)
        # Add that term to the selection, unless it is there already.
        return in_order_found(self._pins(training), self.picks_)
