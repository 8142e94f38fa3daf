"""ALOFT by class: fsel's own selector, which joins the ideas of the two papers."""

import numpy as np

from fsel.selection.aloft import ALOFT
from fsel.selection.ranking import NONE, best_term, in_order_found, rank_terms
from fsel.selection.training import Scorer, Training


class ALOFTByClass(ALOFT):
    """Let every training document contribute the term that speaks best for its own class.

    `ALOFT` scores a term over all the classes, so a document may pick a term that speaks against its class. Here a
    term is scored for the document's class against the rest. The parameters are those of `ALOFT`, and so are
    ``selected_`` and ``picks_``.

    Examples
    --------
    >>> import fsel
    >>> fsel.select(fsel.vectorize(fsel.load("toy")), "aloft-class", fef="s")
    ['w2', 'w8', 'w6', 'w4']
    """

    def _select(self, training: Training) -> np.ndarray:
        allowed = self._allowed(training)

        self.picks_ = np.full(len(training.codes), NONE)
        for code in np.unique(training.codes).tolist():
            documents = np.flatnonzero(training.codes == code)
            ranking = ranking_for_class(training, self.fef, code, allowed)
            self.picks_[documents] = best_term(training.rows_of(documents), ranking)
        return in_order_found(self._pins(training), self.picks_)


def ranking_for_class(training: Training, fef: Scorer, code: int, allowed: np.ndarray) -> np.ndarray:
    """Rank the allowed terms that one class's documents have, in the order in which those documents prefer them.

    The terms that are commoner inside the class than outside come first, from the highest score down. The others
    follow from the lowest score up, since their score tells how strongly they speak against the class.
    """
    scores = training.scores_for_class(fef, code)
    candidates = allowed & (training.counts.present[code] > 0)
    speaks_for = training.counts.direction(code) > 0
    best_first = rank_terms(scores, candidates & speaks_for)
    least_bad_first = rank_terms(-scores, candidates & ~speaks_for)
    return np.concatenate([best_first, least_bad_first])
