"""Choosing a model's size and its lean by held-out documents, and scoring those choices without flattering them.

A lean is a head start for the small classes: each class's score is lowered by lean × ln(its size).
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
HOPELESS = -10_000.0  # the lowest score, which half precision can still hold
_ROUNDING = 0.001  # of a score in half precision, at most


class Choice(NamedTuple):
    """The places of a size in `Trials.sizes`, and of a lean in `LEANS`."""

    size: int
    lean: int


class Wanted(NamedTuple):
    """A share of one class's documents that the model should find."""

    code: int
    share: float


class Trials:
    """The labels that every size, under every lean, gave to the same held-out documents."""

    def __init__(
        self, sizes: list[int], fold_scores: Sequence[np.ndarray], truth: np.ndarray, offsets: np.ndarray
    ) -> None:
        """``fold_scores`` has sizes × documents × classes for each fold, and ``offsets`` is leans × classes."""
        self.sizes = sizes
        self.truth = truth
        self._fold_scores = fold_scores
        self._offsets = offsets
        self._part = np.arange(len(truth)) % PARTS

        n_classes = offsets.shape[1]
        self._counts = np.zeros((PARTS, len(sizes), len(offsets), 3, n_classes), int)
        for size in range(len(sizes)):
            by_lean = labels_under_each_lean(self.scores(Choice(size, 0)), offsets)
            for part, lean in np.ndindex(PARTS, len(offsets)):
                in_part = self._part == part
                self._counts[part, size, lean] = class_counts(
                    truth[in_part], by_lean[lean, in_part], n_classes
                )

    def scores(self, choice: Choice) -> np.ndarray:
        """Give the scores of documents × classes under a choice."""
        scores = np.concatenate([scores[choice.size] for scores in self._fold_scores], dtype=np.float32)
        return scores + self._offsets[choice.lean]

    def choose(self, size: int | None, without_part: int | None = None) -> Choice:
        """Choose the lean for a size, and the size too if that is None. One part can be kept out of the choice."""
        counts = self._counts[np.arange(PARTS) != without_part].sum(axis=0)
        measures = measures_of(*np.moveaxis(counts, -2, 0))
        accuracy, macro_f1 = measures["micro_f1"], measures["macro_f1"]  # sizes × leans

        is_affordable = accuracy >= accuracy[:, :1] - MOST_ACCURACY_FOR_A_LEAN
        leans = np.where(is_affordable, accuracy + macro_f1, -1).argmax(axis=1)
        if size is None:
            with_best_leans = np.arange(len(leans)), leans
            size = fewest_that_do(
                self.sizes, accuracy[with_best_leans], macro_f1[with_best_leans], len(self.truth)
            )
        return Choice(size, int(leans[size]))

    def fair_scores(self, size: int | None, wanted: Wanted | None) -> tuple[np.ndarray, np.ndarray]:
        """Score and label each document under choices that it had no part in.

        The best of many choices is partly lucky on the documents that chose it, and would be overrated on those.
        """
        scores = np.zeros((len(self.truth), self._offsets.shape[1]), np.float32)
        labels = np.zeros(len(self.truth), int)
        for part in range(PARTS):
            in_part = self._part == part
            chosen = self.scores(self.choose(size, without_part=part))
            start = head_start(chosen[~in_part], self.truth[~in_part], wanted)
            scores[in_part] = chosen[in_part]
            labels[in_part] = (chosen[in_part] + start).argmax(axis=1)
        return scores, labels

    @cached_property
    def by_size(self) -> dict[str, np.ndarray]:
        """Each size's measures, where each part of the documents has the lean that the others chose."""
        counts = np.zeros_like(self._counts[0, :, 0])
        for part, size in np.ndindex(PARTS, len(self.sizes)):
            counts[size] += self._counts[part, size, self.choose(size, without_part=part).lean]
        return measures_of(*np.moveaxis(counts, -2, 0))


def lean_offsets(class_sizes: np.ndarray, recipe: Recipe) -> np.ndarray:
    """List what each lean adds to each class's score, as leans × classes. Only the small model has any but 0."""
    leans = LEANS if recipe.prunes and recipe.classifier == LINEAR else LEANS[:1]
    log_sizes = np.log(np.maximum(class_sizes, 1))
    return np.outer(leans, log_sizes.max() - log_sizes).astype(np.float32)


def labels_under_each_lean(scores: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Label some documents by their scores, as leans × documents."""
    return np.array([(scores + offset).argmax(axis=1) for offset in offsets], np.int16)


def head_start(scores: np.ndarray, truth: np.ndarray, wanted: Wanted | None) -> np.ndarray:
    """Work out what to add to each class's score, so that the wanted share of one class gets its label.

    It is negative if the model finds more than that share anyway. Asking for less buys precision.

    >>> scores = np.array([[0.0, -1.0], [0.0, -2.0], [0.0, -9.0]])
    >>> head_start(scores, np.array([1, 1, 1]), Wanted(1, 0.5)).round(1).tolist()
    [0.0, 2.0]
    """
    start = np.zeros(scores.shape[1])
    if wanted is None:
        return start
    members = scores[truth == wanted.code]
    behind = np.delete(members, wanted.code, axis=1).max(axis=1) - members[:, wanted.code]
    behind = np.sort(
        behind[behind < -HOPELESS / 2]
    )  # the others are from a fold that trained without the class
    if len(behind):
        # A new document is as likely to fall in any of the n + 1 gaps between these.
        needed = float(behind[min(ceil(wanted.share * (len(behind) + 1)), len(behind)) - 1])
        start[wanted.code] = needed + _ROUNDING * max(1, abs(needed))
    return start
