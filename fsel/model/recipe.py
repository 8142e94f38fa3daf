"""`Recipe`: the selector and the classifier that make a model."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from fsel.classifiers.linear_model import LinearModel, check_is_linear, fit_linear_model, from_weighted_svm
from fsel.registry import CLASSIFIERS, LINEAR, PRUNE, takes
from fsel.selection.all_terms import AllTerms
from fsel.selection.selecting import checked_selector, fit_selector, name_of_fef
from fsel.selection.suitability import check_size
from fsel.selection.training import Scorer, Training
from fsel.sparse import canonical
from fsel.text.matrix import TermMatrix

Fitted = tuple[np.ndarray, LinearModel]  # some terms in the matrix's order, and the classifier on them


@dataclass(frozen=True, eq=False)
class Recipe:
    """A selector and a classifier, ready to be fitted to any training documents of one matrix."""

    selector: str
    fef: str  # its name, or "" for a selector that uses none
    classifier: str
    estimator: Any  # the selector, with its bans, pins and any size

    @property
    def prunes(self) -> bool:
        """Whether one pass gives a model of every size, so that the size can be chosen afterwards."""
        return self.selector == PRUNE

    @property
    def needs_folds(self) -> bool:
        """Whether it needs held-out documents to make a model at all: for a size, or for probabilities."""
        return self.prunes or self.classifier in ("svm", LINEAR)

    def allowed_terms(self, training: Training) -> np.ndarray:
        """List every term that the selector could take."""
        if self.prunes:
            return self.estimator.starting_terms(training)
        every_term = AllTerms(banned=self.estimator.banned, pinned=self.estimator.pinned)
        return np.sort(fit_selector(every_term, training))

    def ranking(self, training: Training) -> np.ndarray:
        """Select the terms. Pruning lists them all, best first."""
        estimator = deepcopy(self.estimator)
        if self.prunes:
            estimator.n_features = training.n_terms
        return fit_selector(estimator, training)

    def fit(self, training: Training, terms: np.ndarray) -> Fitted:
        """Fit the classifier on some terms. They keep the matrix's order, as in a comparison or a pipeline."""
        terms = np.sort(terms)
        return terms, fit_linear_model(self.classifier, canonical(training.X[:, terms]), training.codes)

    def fit_each_size(
        self, training: Training, rounds: Sequence[int], sizes: Sequence[int]
    ) -> Iterator[Fitted]:
        """Fit the classifier on all the terms, and then on fewer.

        Pruning passes through the sizes in ``rounds``, and gives a model for each of ``sizes``, which has those
        and may have others. Any other selector gives its one selection.
        """
        if not self.prunes:
            yield self.fit(training, self.allowed_terms(training))
            yield self.fit(training, self.ranking(training))
            return
        pruning = self.estimator.rounds(training, rounds)
        for size in sizes:
            if size in rounds:
                last = next(pruning)
            if size in rounds and self.classifier == LINEAR:  # pruning has just fitted that very classifier
                yield last.terms, from_weighted_svm(last.svm)
            else:
                yield self.fit(training, last.terms if size in rounds else last.ranking[:size])


def make_recipe(
    matrix: TermMatrix,
    selector: str,
    fef: Scorer,
    classifier: str,
    n_features: int | None,
    per_document: int,
    banned: Sequence[str],
    pinned: Sequence[str],
    word_list: Sequence[str],
) -> Recipe:
    """Check the methods that `fsel.train` was given, and refuse any that can't work on the matrix."""
    check_size(CLASSIFIERS[check_is_linear(classifier)], len(matrix.y), len(matrix.classes))
    estimator = checked_selector(matrix, selector, fef, n_features, per_document, banned, pinned, word_list)
    fef_name = name_of_fef(fef)
    return Recipe(selector, fef_name if takes(selector, "fef") else "", classifier, estimator)


def methods_for(selector: str | None, fef: Scorer | None, classifier: str | None) -> tuple[str, Scorer, str]:
    """Fill in the selector, the FEF and the classifier that were left open.

    The small model's are the default. A FEF, or any other classifier, asks for the papers' way.

    >>> methods_for(None, None, None), methods_for(None, "ig", None), methods_for("vr", None, "linear")
    (('prune', 'chi', 'linear'), ('aloft', 'ig', 'nb'), ('vr', 'chi', 'linear'))
    """
    if selector is None:
        selector = PRUNE if fef is None and classifier in (None, LINEAR) else "aloft"
    if classifier is None:
        classifier = LINEAR if selector == PRUNE else "nb"
    return selector, "chi" if fef is None else fef, classifier
