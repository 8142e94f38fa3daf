"""Which documents a model learns from, which its choices are tried on, and which it is tested on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fsel.errors import InputError, check_count
from fsel.evaluation.folds import Fold, Folds, first_among, groups_of, originals_of
from fsel.evaluation.small_classes import TooSmall
from fsel.evaluation.splits import make_folds
from fsel.model.recipe import Recipe
from fsel.selection.training import Training, TrainingFold
from fsel.sparse import MOST_SCORES
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted

USUAL_FOLDS = 5
# Unless a number of folds is asked for, no more are begun once either of these has been reached. The first makes
# the score good to about a point. The second limits the time, since a fold trains an SVM for every class.
ENOUGH_DOCUMENTS = 5_000
ENOUGH_SCORES = 300_000  # held-out documents × classes


@dataclass(frozen=True, eq=False)
class Splitting:
    """The folds of the training documents that are to be run, and any single split around them."""

    classes: np.ndarray  # the codes of those that have training documents
    class_sizes: np.ndarray  # and how many each has
    clusters: np.ndarray  # a number for each document, which copies or the members of a group share
    test: Fold | None
    test_described: str  # completes "Scored on …"
    notes: tuple[str, ...]
    folds: Sequence[Fold] = ()  # none if the documents are too few, or if nothing needs them
    n_folds: int = 0  # that the documents were cut into
    folds_described: str = ""

    def training(self, whole: Training) -> Training:
        """Leave out whatever a single split keeps from training."""
        return whole if self.test is None else TrainingFold(whole, self.test.unseen)


def split_for_model(
    matrix: TermMatrix, recipe: Recipe, folds: int | None, wants_score: bool, seed: int, **ways: Any
) -> Splitting:
    """Decide what is held out. ``ways`` are the other arguments of `make_folds`.

    A corpus that is too small for folds only gets a note. But a split that was asked for must work.
    """
    n_folds = USUAL_FOLDS if folds is None else check_count("folds", folds, 2)
    seed = check_count("seed", seed, 0, 2**32 - 1)
    is_split = matrix.n_test or ways["split_column"] is not None or ways["time_column"] is not None
    splitting = _without_folds(matrix, make_folds(matrix, n_folds, seed, **ways) if is_split else None)
    if not (is_split or wants_score or recipe.needs_folds):
        return splitting

    try:
        inner = make_folds(matrix, n_folds, seed, **ways, within_training=True)
    except TooSmall as error:
        if ways["group_column"] is not None:
            raise
        lead = "The model was not scored." if splitting.test is None else "Its confidence is not calibrated."
        return replace(splitting, notes=(*splitting.notes, f"{lead} {error}"))
    runs_all = folds is not None or ways["group_column"] is not None  # one fold may hold a single group
    return replace(
        splitting,
        folds=_enough_of(inner.folds, len(splitting.classes), runs_all),
        n_folds=len(inner.folds),
        folds_described=inner.described,
        clusters=_clusters(matrix, splitting.test, ways["group_column"], ways["group_duplicates"]),
        notes=(*splitting.notes, *inner.notes),
    )


def _without_folds(matrix: TermMatrix, single: Folds | None) -> Splitting:
    """Begin a splitting, with a single split or with every document for training."""
    test = replace(single.folds[0], memory=None) if single else None
    classes, class_sizes = np.unique(
        np.delete(matrix.codes, test.unseen) if test else matrix.codes, return_counts=True
    )
    if len(classes) < 2:
        raise InputError(
            f"At least two classes are needed, but every training document is labelled "
            f"{quoted([matrix.classes[classes[0]]])}. Hold documents out in another way."
        )
    described, notes = (single.described, single.notes) if single else ("", ())
    return Splitting(classes, class_sizes, np.arange(len(matrix.y)), test, described, notes)


def _enough_of(folds: list[Fold], n_classes: int, runs_all: bool) -> list[Fold]:
    """Take the first folds, until they hold enough documents. No more are scored than fit in `MOST_SCORES`."""
    room = MOST_SCORES // n_classes
    enough = room if runs_all else min(ENOUGH_DOCUMENTS, ENOUGH_SCORES // n_classes)
    taken, n_held_out = [], 0
    for fold in folds:
        sample = np.random.default_rng(0).permutation(fold.held_out)[: room - n_held_out]
        taken.append(replace(fold, held_out=np.sort(sample), memory=None))
        n_held_out += len(sample)
        if n_held_out >= enough:
            break
    return taken


def _clusters(
    matrix: TermMatrix, test: Fold | None, group_column: str | None, group_duplicates: bool | None
) -> np.ndarray:
    """Number the groups, or else the sets of copies. A test document doesn't change a training one's number."""
    if group_column is not None:
        return groups_of(matrix, group_column)
    clusters = np.arange(len(matrix.y))
    if (originals := originals_of(matrix, group_duplicates)) is None:
        return clusters
    sides = [np.delete(clusters, test.unseen), test.held_out] if test else [clusters.copy()]
    for rows in sides:
        clusters[rows] = first_among(rows, originals)
    return clusters
