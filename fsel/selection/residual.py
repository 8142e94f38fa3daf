"""Greedy forward selection: keep adding the term that most helps the documents still served badly.

A Naive Bayes model on the terms so far says how well each training document is served. Each round, a
gradient score shortlists the terms that line up with its errors, and the model is then tried with each.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from fsel.selection.training import Training
from fsel.sparse import class_sums

CANDIDATES = 3_000  # the best terms by χ², or three times the count if that is more
SHORTLIST = 30
FLOOR = 0.05  # added to a document's probability, so that a mislabelled one can't dominate the loss
TERMS_PER_EXTRA_PICK = 25  # a round adds one term, and one more for every so many already chosen
STILL_USEFUL = 0.6  # an extra pick must keep this share of its gain once the earlier ones are in
LEAST_GAIN = (
    0.001  # per document; without a count, the selection ends with the last term that gains this much
)
PATIENCE = 5  # weaker terms in a row, before it gives up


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

    def promise(self, model: _Model) -> np.ndarray:
        """For each candidate, Σ gradient² / (Hessian + 1) over the classes: a Newton step's gain."""
        p = self.odds(model)
        p /= p.sum(axis=0)
        residual = -p
        residual[self.own] += 1
        residual -= residual.mean(axis=1, keepdims=True)
        return ((self.log_counts @ residual.T) ** 2 / (self.log_counts_squared @ (p * (1 - p)).T + 1)).sum(
            axis=1
        )


def residual_selection(training: Training, n: int | None, pinned: Sequence[int] = ()) -> list[ResidualStep]:
    """``n`` steps, or as many as help. A shorter run is the start of a longer one, up to 1,000 terms."""
    best = training.ranking("chi")[: max(CANDIDATES, 3 * (n or 0))]
    candidates = np.array(list(dict.fromkeys([*pinned, *best.tolist()])), int)
    steps = _steps(_Problem(training, candidates), candidates, len(pinned))
    if n is not None:
        return list(islice(steps, max(n, len(pinned))))
    least = max(LEAST_GAIN, 0.5 / len(training.codes))
    # One term alone tells multinomial Naive Bayes nothing, so the first gain is always 0.
    taken = list(islice(steps, max(1, len(pinned))))
    useful = len(taken)
    for step in steps:
        taken.append(step)
        if step.gain >= least:
            useful = len(taken)
        elif len(taken) - useful >= PATIENCE:
            break
    return taken[:useful]


def _steps(problem: _Problem, candidates: np.ndarray, n_pinned: int) -> Iterator[ResidualStep]:
    model, free = problem.empty, np.ones(len(candidates), bool)
    loss, right = problem.loss(model), problem.right(model)
    trust = np.ones(len(candidates))  # lowered for a while when a shortlisted term disappoints
    while free.any():
        chosen = len(free) - np.count_nonzero(free)
        if chosen < n_pinned:
            picks = [(chosen, 0.0)]
        else:
            promise = np.where(free, problem.promise(model) * trust, -1)
            shortlist = np.argsort(-promise, kind="stable")[
                : min(SHORTLIST if chosen else 1, len(free) - chosen)
            ]
            gains = np.array(
                [loss - problem.loss(problem.with_term(model, term)) for term in shortlist.tolist()]
            )
            trust **= 0.8
            if gains.max() > 0:
                trust[shortlist] = np.clip(gains / gains.max(), 0.05, 1)
            order = np.argsort(-gains, kind="stable")[: 1 + chosen // TERMS_PER_EXTRA_PICK]
            picks = list(zip(shortlist[order].tolist(), gains[order], strict=True))
        for place, (term, expected) in enumerate(picks):
            grown = problem.with_term(model, int(term))
            gain = loss - problem.loss(grown)
            if place == 0 or gain > STILL_USEFUL * expected > 0:
                before, model, loss, right = right, grown, loss - gain, problem.right(grown)
                free[term] = False
                rescued, lost = np.flatnonzero(right & ~before), int((before & ~right).sum())
                yield ResidualStep(int(candidates[term]), gain, rescued, lost, float(right.mean()))
