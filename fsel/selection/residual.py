"""Greedy forward selection: keep adding the term that most helps the documents still served badly.

A Naive Bayes model on the terms so far says how well each training document is served. Each round, the
model is tried with the terms that helped most when they were last tried.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from fsel import progress
from fsel.errors import check_count
from fsel.registry import SELECTORS
from fsel.selection.base import Columns, TermSelector
from fsel.selection.ranking import in_order_found
from fsel.selection.residual_model import TrialModel
from fsel.selection.suitability import check_size
from fsel.selection.training import Training

SHORTLIST = 30
SURVEY_GROWTH = 3  # every candidate is tried again each time that the selection has grown by this factor
TERMS_PER_EXTRA_PICK = 25  # a round adds one term, and one more for every so many already chosen
STILL_USEFUL = 0.8  # an extra pick must keep this share of its gain once the earlier ones are in
LEAST_GAIN = 0.001  # per document; without a count, the last term is the last that gains this much
MANY_CLASSES = 150  # beyond them a class has so few of the documents that its best term may gain less
PATIENCE = 5  # weaker terms in a row, before it gives up


class ResidualSelection(TermSelector):
    """Greedy forward selection: keep adding the term that most helps the documents still served badly.

    It is deterministic, and comes from neither paper. docs/methods.md describes it.

    Parameters
    ----------
    n_features : int, optional
        The number of terms. By default it stops when no term helps enough. Up to 1,000, a smaller selection
        is the start of a larger one.
    min_df, banned, pinned
        As for `ALOFT`.

    Attributes
    ----------
    selected_ : ndarray
        The selected columns, in the order in which they were added.

    Examples
    --------
    >>> import fsel
    >>> toy = fsel.vectorize(fsel.load("toy"))
    >>> fsel.ResidualSelection(n_features=3).fit_transform(toy.X, toy.y).shape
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
        check_size(SELECTORS["residual"], len(training.codes), len(training.classes))
        n = 0 if self.n_features is None else check_count("n_features", self.n_features)
        pins = self._pins(training)
        candidates = in_order_found(pins, self._candidates(training, n))
        steps = _steps(TrialModel(training.X[:, candidates], training.codes), candidates, len(pins))
        if n:
            self.steps_: list[ResidualStep] = []
            for step in islice(steps, max(n, len(pins))):
                self.steps_.append(step)
                progress.report(len(self.steps_) / n)
        else:
            # One term alone tells multinomial Naive Bayes nothing, so the first gain is always 0.
            at_least = max(1, len(pins))
            least_gain = LEAST_GAIN if len(training.classes) <= MANY_CLASSES else 0
            self.steps_ = _while_useful(steps, at_least, max(least_gain, 0.5 / len(training.codes)))
        return np.array([step.term for step in self.steps_], int)


@dataclass(frozen=True, eq=False)
class ResidualStep:
    """One term that residual selection added, and what it did for the training documents."""

    term: int
    gain: float  # the fall in the mean loss
    rescued: np.ndarray  # training documents that were misclassified before this term, and no longer are
    lost: int  # and the number that went the other way
    accuracy: float


def _while_useful(steps: Iterator[ResidualStep], at_least: int, least_gain: float) -> list[ResidualStep]:
    """Take steps until several in a row gain too little. Return those up to the last that gained enough."""
    taken = list(islice(steps, at_least))
    n_useful = len(taken)
    for step in steps:
        taken.append(step)
        if step.gain >= least_gain:
            n_useful = len(taken)
        elif len(taken) - n_useful >= PATIENCE:
            break
    return taken[:n_useful]


def _steps(model: TrialModel, candidates: np.ndarray, n_pinned: int) -> Iterator[ResidualStep]:
    """Add the terms one at a time, and yield what each did for the training documents."""
    right = model.is_right()
    for term, gain in _add_terms(model, len(candidates), n_pinned):
        was_right, right = right, model.is_right()
        rescued = np.flatnonzero(right & ~was_right)
        lost = int((was_right & ~right).sum())
        yield ResidualStep(int(candidates[term]), gain / len(right), rescued, lost, float(right.mean()))


def _add_terms(model: TrialModel, n_candidates: int, n_pinned: int) -> Iterator[tuple[int, float]]:
    """Add the candidates to the model, the most helpful first. Yield each with its gain, once it is in."""
    # The pins are the first candidates. Without any, the best by χ² starts: no term can help by itself.
    n_chosen = min(max(1, n_pinned), n_candidates)
    for term in range(n_chosen):
        model.add(term)
        yield term, 0.0

    free = np.arange(n_chosen, n_candidates)
    last_gain = np.zeros(n_candidates)
    next_survey = n_chosen
    while len(free):
        if n_chosen >= next_survey:
            shortlist = free
            next_survey = SURVEY_GROWTH * n_chosen
        else:
            shortlist = _best(free, last_gain, SHORTLIST)
        slope = model.slope()
        last_gain[shortlist] = model.gains(shortlist, slope)

        for place, term in enumerate(_best(shortlist, last_gain, 1 + n_chosen // TERMS_PER_EXTRA_PICK)):
            if place > 0:
                expected = last_gain[term]
                (last_gain[term],) = model.gains(np.array([term]), slope)
                if last_gain[term] < expected - (1 - STILL_USEFUL) * abs(expected):
                    continue
            model.add(term)
            free = free[free != term]
            n_chosen += 1
            yield int(term), float(last_gain[term])


def _best(terms: np.ndarray, gains: np.ndarray, count: int) -> np.ndarray:
    return terms[np.argsort(-gains[terms], kind="stable")[:count]]
