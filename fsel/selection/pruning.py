"""Backward elimination: train a linear SVM on every term, drop those that it would miss least, and repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fsel import progress
from fsel.errors import check_count
from fsel.registry import PRUNE, SELECTORS
from fsel.selection.base import Columns, TermSelector
from fsel.selection.model_sizes import fewest_that_do, largest_small_size, sizes_to_try
from fsel.selection.ranking import in_order_found
from fsel.selection.suitability import check_size
from fsel.selection.training import Training, TrainingFold
from fsel.selection.weighted_svm import WeightedSVM
from fsel.sparse import canonical, document_frequency, identical_rows

PAIR_WORTH = 0.5  # a word pair is missed less than it seems, since its own words can take over from it
FOLDS = 5
ENOUGH_HELD_OUT = (
    2_000  # documents. A selector that finds its own size stops holding out folds once it has these
)


@dataclass(frozen=True, eq=False)
class Round:
    """One round of pruning: the terms that are still in, and the SVM that was trained on them."""

    terms: np.ndarray  # in the order of the matrix's columns, as the SVM has them
    svm: WeightedSVM
    ranking: np.ndarray  # the same terms, with the pins first and then from the most missed to the least


class Pruning(TermSelector):
    """Backward elimination: train a linear SVM on every term, drop those that it would miss least, and repeat.

    One pass ranks all the terms, so a smaller selection is the start of a larger one. It is deterministic, and
    comes from neither paper. docs/methods.md describes it.

    Parameters
    ----------
    n_features : int, optional
        The number of terms. By default it is the fewest that do as well as the best number, on folds of the
        training documents.
    min_df, banned, pinned
        As for `ALOFT`.

    Attributes
    ----------
    selected_ : ndarray
        The selected columns, starting with those that stayed in longest.
    ranking_ : ndarray
        Every allowed column, in that order. Its first n are the selection of n terms.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> fsel.Pruning(n_features=3).fit_transform(toy.X, toy.y).shape
    (13, 3)
    """

    _adds_in_order = True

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

    def _select(self, training: Training) -> np.ndarray:
        check_size(SELECTORS[PRUNE], len(training.codes), len(training.classes))
        sizes = self.sizes_for(training)
        if self.n_features is None:
            with progress.part(0, 2, 3):
                n, share_done = self._best_size(training, sizes), 2 / 3
        else:
            n, share_done = check_count("n_features", self.n_features), 0
        self.ranking_ = np.zeros(0, int)
        with progress.part(share_done, 1 - share_done, 1):
            for pruned in self.rounds(training, sizes):
                self.ranking_ = in_order_found(pruned.ranking, self.ranking_)
        return self.ranking_[: max(n, len(self._pins(training)))]

    def sizes_for(self, training: Training) -> list[int]:
        """List the sizes to pass through on these documents. None is too small for the pins."""
        n_classes = len(np.unique(training.codes))
        sizes = sizes_to_try(len(self.starting_terms(training)), n_classes)
        n_pins = len(self._pins(training))
        return [size for size in sizes if size >= n_pins]

    def starting_terms(self, training: Training) -> np.ndarray:
        """List the allowed and the pinned terms, in the matrix's order."""
        return np.union1d(self._pins(training), np.flatnonzero(self._allowed(training)))

    def _frequency(self, training: Training) -> np.ndarray:
        """Count each term's documents directly. The table of classes × terms is too large with word pairs."""
        return document_frequency(training.X)

    def rounds(self, training: Training, sizes: Sequence[int]) -> Iterator[Round]:
        """Yield a round for each of some falling sizes. The first has every allowed term."""
        pins, ranking = self._pins(training), self.starting_terms(training)
        for number, size in enumerate(sizes):
            progress.report(number / len(sizes))
            terms = np.sort(ranking[:size]) if number else ranking
            X = canonical(training.X[:, terms])
            svm = WeightedSVM().fit(X, training.codes)
            worth = svm.worth_of_terms(X, training.codes)
            worth[terms >= training.n_terms - training.n_word_pairs] *= PAIR_WORTH
            ranking = in_order_found(pins, terms[np.argsort(-worth, kind="stable")])
            yield Round(terms, svm, ranking)

    def _best_size(self, training: Training, sizes: list[int]) -> int:
        """Prune on some folds of the training documents, and choose a size by the documents that they held out."""
        from sklearn.metrics import f1_score

        whole = Training(
            training.X, training.codes, training.classes, training.min_df, n_word_pairs=training.n_word_pairs
        )
        folds = _folds(whole)
        if not folds:
            return sizes[largest_small_size(sizes)]
        predictions = []  # of each fold, as sizes × documents
        for number, held_out in enumerate(folds):
            X = whole.X[held_out]
            with progress.part(number, 1, len(folds)):
                rounds = self.rounds(TrainingFold(whole, held_out), sizes)
                predictions.append([pruned.svm.predict(X[:, pruned.terms]) for pruned in rounds])
        truth, predicted = whole.codes[np.concatenate(folds)], np.hstack(predictions)
        accuracy = (predicted == truth).mean(axis=1)
        macro_f1 = np.array([f1_score(truth, labels, average="macro") for labels in predicted])
        return sizes[fewest_that_do(sizes, accuracy, macro_f1, len(truth))]


def _folds(training: Training) -> list[np.ndarray]:
    """Deal each class's documents out to folds, and list as many folds as hold enough documents.

    Documents with the same counts go to one fold.
    """
    first, group = identical_rows(training.X)
    if len(first) < FOLDS:
        return []
    fold_of_group = np.empty(len(first), int)
    fold_of_group[np.argsort(training.codes[first], kind="stable")] = np.arange(len(first)) % FOLDS
    folds = [np.flatnonzero(fold_of_group[group] == number) for number in range(FOLDS)]
    held_out_so_far = np.cumsum([len(fold) for fold in folds])
    return folds[: np.searchsorted(held_out_so_far, ENOUGH_HELD_OUT) + 1]
