"""Choosing a model's size and its lean by held-out documents, and scoring those choices without flattering them.

A lean favours the small classes: each class's score is lowered by lean × ln(its size). Throughout, a class is a
place among the classes of the training documents.
"""

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from fsel.evaluation.metrics import class_counts, measures_of
from fsel.model.recipe import Recipe
from fsel.registry import LINEAR
from fsel.selection.model_sizes import fewest_that_do

LEANS = (0, 0.025, 0.05, 0.075, 0.1, 0.125, 0.15)
MOST_ACCURACY_FOR_A_LEAN = 0.005  # that a lean may cost
PARTS = 5  # of the held-out documents. Each part is labelled under the choices that the others make
LOWEST_SCORE = -10_000.0  # that half precision is asked to hold. A class that a fold trained without gets it
_ROUNDING = 0.001  # of a score in half precision, at most


class Choice(NamedTuple):
    """A size and a lean, as places in `Trials.sizes` and in `LEANS`."""

    size_place: int
    lean_place: int


class Wanted(NamedTuple):
    """A share of one class's documents that the model should find."""

    class_place: int
    share: float


class FairLabels(NamedTuple):
    """What became of each held-out document, under choices that it had no part in."""

    size_places: np.ndarray  # of the size that was chosen for it
    scores: np.ndarray
    labels: np.ndarray


class Trials:
    """The labels that every size, under every lean, gave to the same held-out documents.

    Parameters
    ----------
    sizes : list of int
    fold_scores : sequence of ndarray
        For each fold, sizes × documents × classes.
    truth : ndarray
        The class of each document of all those folds.
    clusters : ndarray
        A number for each document, which copies or the members of a group share. They stay in one part.
    offsets : ndarray
        What each lean adds to each class's score, as leans × classes.
    """

    def __init__(
        self,
        sizes: list[int],
        fold_scores: Sequence[np.ndarray],
        truth: np.ndarray,
        clusters: np.ndarray,
        offsets: np.ndarray,
    ) -> None:
        self.sizes = sizes
        self.truth = truth
        self._fold_scores = fold_scores
        self._offsets = offsets
        _, cluster = np.unique(clusters, return_inverse=True)
        self._part = (cluster if cluster.any() else np.arange(len(truth))) % PARTS

        n_classes = offsets.shape[1]
        self._counts = np.zeros((PARTS, len(sizes), len(offsets), 3, n_classes), int)
        for size_place in range(len(sizes)):
            by_lean = labels_under_each_lean(self.scores(Choice(size_place, 0)), offsets)
            for part, lean_place in np.ndindex(PARTS, len(offsets)):
                in_part = self._part == part
                counts = class_counts(truth[in_part], by_lean[lean_place, in_part], n_classes)
                self._counts[part, size_place, lean_place] = counts

    def scores(self, choice: Choice) -> np.ndarray:
        """Give the scores of documents × classes under a choice."""
        scores = np.concatenate([scores[choice.size_place] for scores in self._fold_scores], dtype=np.float32)
        return scores + self._offsets[choice.lean_place]

    def choose(self, size_place: int | None, without_part: int | None = None) -> Choice:
        """Choose the lean for a size, and the size too if that is None. One part can be kept out of the choice."""
        counts = self._counts[np.arange(PARTS) != without_part].sum(axis=0)
        measures = measures_of(*np.moveaxis(counts, -2, 0))
        accuracy, macro_f1 = measures["micro_f1"], measures["macro_f1"]  # sizes × leans

        is_affordable = accuracy >= accuracy[:, :1] - MOST_ACCURACY_FOR_A_LEAN
        best_leans = np.where(is_affordable, accuracy + macro_f1, -1).argmax(axis=1)
        if size_place is None:
            cells = np.arange(len(self.sizes)), best_leans
            size_place = fewest_that_do(self.sizes, accuracy[cells], macro_f1[cells], len(self.truth))
        return Choice(size_place, int(best_leans[size_place]))

    def fair_labels(self, size_place: int | None, wanted: Wanted | None) -> FairLabels:
        """Score and label each document under choices that it had no part in.

        The best of many choices is partly lucky on the documents that chose it, and would be overrated on those.
        """
        size_places, labels = np.zeros(len(self.truth), int), np.zeros(len(self.truth), int)
        scores = np.zeros((len(self.truth), self._offsets.shape[1]), np.float32)
        for part in range(PARTS):
            in_part, choice = self._part == part, self.choose(size_place, without_part=part)
            chosen = self.scores(choice)
            start = head_start(chosen[~in_part], self.truth[~in_part], wanted)
            size_places[in_part] = choice.size_place
            scores[in_part] = chosen[in_part]
            labels[in_part] = (chosen[in_part] + start).argmax(axis=1)
        return FairLabels(size_places, scores, labels)

    @cached_property
    def by_size(self) -> dict[str, np.ndarray]:
        """Each size's measures, where each part of the documents has the lean that the others chose."""
        counts = np.zeros_like(self._counts[0, :, 0])
        for part, size_place in np.ndindex(PARTS, len(self.sizes)):
            choice = self.choose(size_place, without_part=part)
            counts[size_place] += self._counts[part, size_place, choice.lean_place]
        return measures_of(*np.moveaxis(counts, -2, 0))


def lean_offsets(class_sizes: np.ndarray, recipe: Recipe) -> np.ndarray:
    """List what each lean adds to each class's score, as leans × classes. Only the small model has any but 0."""
    leans = LEANS if recipe.prunes and recipe.classifier == LINEAR else LEANS[:1]
    return np.outer(leans, np.log(class_sizes.max() / class_sizes)).astype(np.float32)


def labels_under_each_lean(scores: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Label some documents by their scores, as leans × documents."""
    return np.array([(scores + offset).argmax(axis=1) for offset in offsets], np.int16)


def as_if_every_class_were_known(scores: np.ndarray) -> np.ndarray:
    """Give a class that a fold trained without the lowest of a document's real scores, as the final model might."""
    is_real = scores > LOWEST_SCORE / 2
    return np.where(is_real, scores, scores.min(axis=1, keepdims=True, where=is_real, initial=0) - _ROUNDING)


def head_start(scores: np.ndarray, truth: np.ndarray, wanted: Wanted | None) -> np.ndarray:
    """Work out what to add to each class's score, so that the wanted share of one class gets its label.

    It is 0 if the model finds that share anyway.

    >>> scores = np.array([[0.0, -1.0], [0.0, -2.0], [0.0, -9.0]])
    >>> head_start(scores, np.array([1, 1, 1]), Wanted(1, 0.5)).round(1).tolist()
    [0.0, 2.0]
    """
    start = np.zeros(scores.shape[1])
    if wanted is None:
        return start
    members = scores[truth == wanted.class_place]
    behind = np.delete(members, wanted.class_place, axis=1).max(axis=1) - members[:, wanted.class_place]
    behind = np.sort(
        behind[abs(behind) < -LOWEST_SCORE / 2]
    )  # the others are from a fold that lacked a class
    if len(behind):
        # A new document is as likely to fall in any of the n + 1 gaps between these.
        needed = float(behind[min(ceil(wanted.share * (len(behind) + 1)), len(behind)) - 1])
        start[wanted.class_place] = max(0, needed + _ROUNDING * max(1, needed))
    return start
