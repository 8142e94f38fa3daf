"""A cross-validation's scores over all its folds, and the score of always guessing the largest class."""

from collections.abc import Sequence

import numpy as np

from fsel.evaluation.folds import Fold
from fsel.evaluation.keys import Key, Scores
from fsel.evaluation.metrics import class_counts, measures_of, measures_of_predictions
from fsel.evaluation.result import FoldScore


class PooledScores:
    """The scores of all the folds' predictions together, added up as the folds come in."""

    def __init__(self, n_classes: int) -> None:
        self._n_classes = n_classes
        self._counts: dict[Key, np.ndarray] = {}

    def add(self, fold_scores: Sequence[FoldScore]) -> None:
        for score in fold_scores:
            assert score.truth is not None and score.predicted is not None
            counts = class_counts(score.truth, score.predicted, self._n_classes)
            self._counts[score.key] = self._counts.get(score.key, 0) + counts

    def scores(self) -> Scores:
        return {
            key: {name: float(value) for name, value in measures_of(*counts).items()}
            for key, counts in self._counts.items()
        }


def largest_class(codes: np.ndarray, folds: Sequence[Fold]) -> int:
    """Find the class that has the most training documents, over all the folds."""
    return int(np.bincount(np.concatenate([np.delete(codes, fold.unseen) for fold in folds])).argmax())


def guessing_scores(guess: int, codes: np.ndarray, folds: Sequence[Fold], pooled: bool) -> dict[str, float]:
    """Score giving every held-out document the class ``guess``, in the same way as a classifier is scored."""
    truths = [codes[fold.held_out] for fold in folds]
    if pooled:
        truths = [np.concatenate(truths)]
    n_classes = int(codes.max()) + 1
    fold_scores = [measures_of_predictions(truth, np.full(len(truth), guess), n_classes) for truth in truths]
    return {name: float(np.mean([scores[name] for scores in fold_scores])) for name in fold_scores[0]}
