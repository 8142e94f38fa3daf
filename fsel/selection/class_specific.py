"""Class-specific selection: the classes take turns to give their best term."""

from itertools import cycle, islice

import numpy as np

from fsel.registry import FEFS, check_method
from fsel.selection.ranking import rank_terms
from fsel.selection.sized import SizedSelector
from fsel.selection.training import Scorer, Training


class ClassSpecificSelection(SizedSelector):
    """Let the classes take turns to give their best term that is not taken yet.

    It has the parameters of `VariableRanking`. ``class_of_`` tells which class gave each term.
    """

    _adds_in_order = True

    def _select(self, training: Training) -> np.ndarray:
        allowed = self._allowed(training)
        rankings = class_rankings(training, self.fef, allowed)
        n = min(self._size(training), int(allowed.sum()))

        remaining = {code: iter(ranking[:n].tolist()) for code, ranking in rankings.items()}
        self.class_of_: dict[int, int] = {}
        for code in islice(cycle(remaining), n):
            best_not_taken = next(term for term in remaining[code] if term not in self.class_of_)
            self.class_of_[best_not_taken] = code
        return self._pins_first(training, np.array(list(self.class_of_), int))


def class_rankings(training: Training, fef: Scorer, allowed: np.ndarray) -> dict[int, np.ndarray]:
    """Rank the allowed terms for each class that has documents, scoring that class against the rest."""
    if isinstance(fef, str):
        check_method("FEF for class-specific selection", fef, FEFS)
    return {
        code: rank_terms(training.scores_for_class(fef, code), allowed)
        for code in np.flatnonzero(training.counts.sizes).tolist()
    }
