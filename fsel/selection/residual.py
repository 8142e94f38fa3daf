"""Greedy forward selection: keep adding the term that most helps the documents still served badly.

A Naive Bayes model on the terms so far says how well each training document is served. Each round, a
gradient score shortlists the terms that line up with its errors, and the model is then tried with each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np

from fsel import progress
from fsel.errors import check_count
from fsel.selection.base import Columns, TermSelector, shares_counts
from fsel.selection.ranking import in_order_found
from fsel.selection.training import Training
from fsel.sparse import class_sums

CANDIDATES = 3_000  # the best terms by χ², or three times the count if that is more
SHORTLIST = 30
FLOOR = 0.05  # added to a document's probability, so that a mislabelled one can't dominate the loss
TERMS_PER_EXTRA_PICK = 25  # a round adds one term, and one more for every so many already chosen
STILL_USEFUL = 0.6  # an extra pick must keep this share of its gain once the earlier ones are in
LEAST_GAIN = 0.001  # per document; without a count, the last term is the last that gains this much
PATIENCE = 5  # weaker terms in a row, before it gives up


class ResidualSelection(TermSelector):
    """Greedy forward selection: keep adding the term that most helps the documents still served badly.

    It is deterministic, and comes from neither paper. docs/methods.md describes it.

    Parameters
    ----------
    n_features : int, optional
        The number of terms. By default it stops when no term helps enough.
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

    @shares_counts
    def fit(self, X: Any, y: Any = None) -> Self:
        """Select terms from documents ``X`` with labels ``y``. Up to 1,000, fewer are the start of more."""
        training = self._training(X, y)
        n = 0 if self.n_features is None else check_count("n_features", self.n_features)
        pins = self._pins(training)
        best = training.ranking("chi", self._allowed(training))[: max(CANDIDATES, 3 * n)]
        candidates = in_order_found(pins, best)
        steps = _steps(_Problem(training, candidates), candidates, len(pins))
        if n:
            self.steps_: list[ResidualStep] = []
            for step in islice(steps, max(n, len(pins))):
                self.steps_.append(step)
                progress.report(len(self.steps_) / n)
        else:
            # One term alone tells multinomial Naive Bayes nothing, so the first gain is always 0.
            at_least = max(1, len(pins))
            self.steps_ = _while_useful(steps, at_least, max(LEAST_GAIN, 0.5 / len(training.codes)))
        self.selected_ = np.array([step.term for step in self.steps_], int)
        return self


@dataclass(frozen=True, eq=False)
class ResidualStep:
    term: int
    gain: float  # the fall in the mean loss
    rescued: np.ndarray  # training documents that were misclassified before this term, and no longer are
    lost: int  # and the number that went the other way
    accuracy: float


@dataclass(frozen=True, eq=False)
class _Model:
    """Naive Bayes on the chosen terms, as running sums."""

    evidence: np.ndarray  # classes × documents: Σ count · log(the term's smoothed count in the class)
    lengths: np.ndarray  # each document's count of chosen terms
    totals: np.ndarray  # each class's smoothed count of chosen terms


class _Problem:
    def __init__(self, training: Training, candidates: np.ndarray) -> None:
        _, self.codes, sizes = np.unique(training.codes, return_inverse=True, return_counts=True)
        X = training.X[:, candidates]
        self.by_term = X.T.tocsr().astype(np.float32)
        self.log_counts = self.by_term.log1p()
        self.log_counts_squared = self.log_counts.power(2)
        self.smoothed = (class_sums(X, self.codes, len(sizes)) + 1).astype(np.float32)
        self.prior = np.log(sizes / sizes.sum()).astype(np.float32)[:, None]
        self.own = (self.codes, np.arange(len(self.codes)))
        shape = (len(sizes), len(self.codes))
        self.empty = _Model(
            np.zeros(shape, np.float32), np.zeros(shape[1], np.float32), np.zeros(shape[0], np.float32)
        )

    def with_term(self, model: _Model, term: int) -> _Model:
        span = slice(*self.by_term.indptr[term : term + 2])
        rows, counts, smoothed = self.by_term.indices[span], self.by_term.data[span], self.smoothed[:, term]
        added = np.log(smoothed)[:, None] * counts
        # A document's own occurrences are no evidence for its class, or rare terms would look perfect.
        added[self.codes[rows], np.arange(len(rows))] = counts * np.log(
            np.maximum(smoothed[self.codes[rows]] - counts, 1)
        )
        evidence, lengths = model.evidence.copy(), model.lengths.copy()
        evidence[:, rows] += added
        lengths[rows] += counts
        return _Model(evidence, lengths, model.totals + smoothed)

    def odds(self, model: _Model) -> np.ndarray:
        """Classes × documents, not yet scaled to 1. Dividing by √length tames Naive Bayes's overconfidence."""
        scores = model.evidence - np.log(np.maximum(model.totals, 1))[:, None] * model.lengths
        scores *= np.maximum(model.lengths, 1) ** np.float32(-0.5)
        scores += self.prior
        scores -= scores.max(axis=0)
        return np.exp(scores, out=scores)

    def loss(self, model: _Model) -> float:
        odds = self.odds(model)
        return -float(np.log(odds[self.own] / odds.sum(axis=0) + FLOOR).mean(dtype=np.float64))

    def right(self, model: _Model) -> np.ndarray:
        return self.odds(model).argmax(axis=0) == self.codes

    def estimated_gains(self, model: _Model) -> np.ndarray:
        """For each candidate, Σ gradient² / (Hessian + 1) over the classes: a Newton step's gain."""
        p = self.odds(model)
        p /= p.sum(axis=0)
        residual = -p
        residual[self.own] += 1
        residual -= residual.mean(axis=1, keepdims=True)
        gradient = self.log_counts @ residual.T
        hessian = self.log_counts_squared @ (p * (1 - p)).T
        return (gradient**2 / (hessian + 1)).sum(axis=1)


def _while_useful(steps: Iterator[ResidualStep], at_least: int, least_gain: float) -> list[ResidualStep]:
    """The steps up to the last that gains enough, once several in a row have not."""
    taken = list(islice(steps, at_least))
    useful = len(taken)
    for step in steps:
        taken.append(step)
        if step.gain >= least_gain:
            useful = len(taken)
        elif len(taken) - useful >= PATIENCE:
            break
    return taken[:useful]


def _steps(problem: _Problem, candidates: np.ndarray, n_pinned: int) -> Iterator[ResidualStep]:
    """A step for each term added. The pinned ones are the first candidates."""
    model = problem.empty
    loss, right = problem.loss(model), problem.right(model)
    free = np.ones(len(candidates), bool)
    trust = np.ones(len(candidates))  # lowered for a while when a shortlisted term disappoints
    while free.any():
        chosen = len(free) - np.count_nonzero(free)
        if chosen < n_pinned:
            picks = [(chosen, 0.0)]
        else:
            estimates = np.where(free, problem.estimated_gains(model) * trust, -1)
            length = min(SHORTLIST if chosen else 1, len(free) - chosen)
            shortlist = np.argsort(-estimates, kind="stable")[:length]
            gains = np.array([loss - problem.loss(problem.with_term(model, t)) for t in shortlist.tolist()])
            trust **= 0.8
            if gains.max() > 0:
                trust[shortlist] = np.clip(gains / gains.max(), 0.05, 1)
            best = np.argsort(-gains, kind="stable")[: 1 + chosen // TERMS_PER_EXTRA_PICK]
            picks = list(zip(shortlist[best].tolist(), gains[best], strict=True))
        for place, (term, expected_gain) in enumerate(picks):
            grown = problem.with_term(model, int(term))
            gain = loss - problem.loss(grown)
            if place == 0 or gain > STILL_USEFUL * expected_gain > 0:
                model = grown
                loss -= gain
                free[term] = False
                was_right, right = right, problem.right(model)
                rescued = np.flatnonzero(right & ~was_right)
                lost = int((was_right & ~right).sum())
                yield ResidualStep(int(candidates[term]), gain, rescued, lost, float(right.mean()))
