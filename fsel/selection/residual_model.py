"""The Naive Bayes model by which residual selection judges a term."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import class_sums, row_lengths

FLOOR = 0.01  # added to a document's probability, so that a mislabelled one can't dominate the loss
# Log-likelihoods are divided by length to this power, which tames Naive Bayes's overconfidence.
DAMPING = 0.25
_BLOCK_CELLS = 100_000  # terms are tried in blocks that stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Slope:
    """How the loss changes with the logarithms of the classes' totals, near the place where it was measured."""

    log_totals: np.ndarray  # classes × 1
    gradient: np.ndarray  # classes × 1
    hessian: np.ndarray  # classes × classes

    def rise_at(self, log_totals: np.ndarray) -> np.ndarray:
        """Estimate the rise in the loss at each column of ``log_totals``, by Taylor's series to the second order."""
        step = log_totals - self.log_totals
        return (step * (self.gradient + self.hessian @ step / 2)).sum(axis=0)


class TrialModel:
    """Naive Bayes on the terms added so far, as running sums. Its loss is Σ −ln(P(own class) + `FLOOR`).

    A class's score for a document is Σ count · log(the term's count in the class) − length · log(the class's total).
    """

    def __init__(self, X: csr_matrix, codes: np.ndarray) -> None:
        _, self.codes, sizes = np.unique(codes, return_inverse=True, return_counts=True)
        self._by_term = X.T.tocsr().astype(np.float32)
        self._smoothed = (class_sums(X, self.codes, len(sizes)) + 1).astype(np.float32)
        self._log_smoothed = np.log(self._smoothed)
        self._log_prior = np.log(sizes / sizes.sum()).astype(np.float32)[:, None]
        self._evidence = np.zeros((len(sizes), len(codes)), np.float32)  # the first sum, classes × documents
        self._lengths = np.zeros(len(codes), np.float32)
        self._totals = np.zeros((len(sizes), 1), np.float32)

    def add(self, term: int) -> None:
        _, rows, counts = self._occurrences(np.array([term]))
        self._evidence[:, rows] += self._evidence_of(np.full(len(rows), term), rows, counts)
        self._lengths[rows] += counts
        self._totals += self._smoothed[:, [term]]

    def is_right(self) -> np.ndarray:
        """Tell, for each document, whether its own class has the best score. A tie is no success."""
        scores = self._scores(self._evidence, self._lengths, self._log_totals)
        true_cells = (self.codes, np.arange(len(self.codes)))
        true_class_scores = scores[true_cells]
        scores[true_cells] = -np.inf
        return true_class_scores > scores.max(axis=0)

    def slope(self) -> Slope:
        """Measure how the loss changes with the logarithms of the classes' totals, as they are now."""
        odds = _odds(self._scores(self._evidence, self._lengths, self._log_totals))
        p = odds / odds.sum(axis=0)
        p_true = p[self.codes, np.arange(len(self.codes))]
        weight = p_true / (p_true + FLOOR)  # near 0 for a hopeless document
        leverage = self._lengths * _damping(self._lengths)  # of a class's total on the document's score
        gradient = np.bincount(self.codes, weight * leverage) - p @ (weight * leverage)
        weighted = p * (leverage * np.sqrt(weight))
        hessian = np.diag(p @ (weight * leverage**2)) - weighted @ weighted.T
        return Slope(self._log_totals, gradient[:, None], hessian)

    def gains(self, terms: np.ndarray, slope: Slope) -> np.ndarray:
        """Estimate how far the loss would fall with each term alone added. ``slope`` may be a few terms old.

        A term does two things. It adds evidence to the few documents that have it, which is worked out exactly.
        It also raises the classes' totals, which moves every document a little. That is read off the slope, and
        so a trial costs nothing for the documents that lack the term.
        """
        log_totals = np.log(self._totals + self._smoothed[:, terms])
        cost_of_totals = slope.rise_at(log_totals) - slope.rise_at(self._log_totals)
        cells = np.cumsum(row_lengths(self._by_term)[terms]) * len(self._totals)
        blocks = np.split(terms, np.flatnonzero(np.diff(cells // _BLOCK_CELLS)) + 1)
        return np.concatenate([self._gains_of_evidence(block) for block in blocks]) - cost_of_totals

    def _gains_of_evidence(self, terms: np.ndarray) -> np.ndarray:
        places, rows, counts = self._occurrences(terms)
        # `take` keeps each class's values together in memory, where indexing would not, and so is far faster.
        log_totals = np.log(self._totals + self._smoothed[:, terms]).take(places, axis=1)
        evidence, lengths = self._evidence.take(rows, axis=1), self._lengths[rows]
        before = self._scores(evidence, lengths, log_totals)
        evidence += self._evidence_of(terms[places], rows, counts)
        after = self._scores(evidence, lengths + counts, log_totals)
        fall = _losses(before, self.codes[rows]) - _losses(after, self.codes[rows])
        return np.bincount(places, fall, len(terms))

    def _occurrences(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """List each occurrence of the terms: the term's place in ``terms``, the document, and the count."""
        by_term = self._by_term[terms]
        return np.repeat(np.arange(len(terms)), row_lengths(by_term)), by_term.indices, by_term.data

    def _evidence_of(self, terms: np.ndarray, rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """Compute the evidence that each occurrence gives each class, as classes × occurrences.

        A document is no evidence for its own class, or rare terms would look perfect.
        """
        evidence = self._log_smoothed.take(terms, axis=1)
        codes = self.codes[rows]
        evidence[codes, np.arange(len(rows))] = np.log(np.maximum(self._smoothed[codes, terms] - counts, 1))
        evidence *= counts
        return evidence

    @property
    def _log_totals(self) -> np.ndarray:
        return np.log(np.maximum(self._totals, 1))

    def _scores(self, evidence: np.ndarray, lengths: np.ndarray, log_totals: np.ndarray) -> np.ndarray:
        scores = log_totals * -lengths
        scores += evidence
        scores *= _damping(lengths)
        scores += self._log_prior
        return scores


def _damping(lengths: np.ndarray) -> np.ndarray:
    return np.maximum(lengths, 1) ** np.float32(-DAMPING)


def _odds(scores: np.ndarray) -> np.ndarray:
    """Turn log scores into probabilities that are not yet scaled to sum to 1. This overwrites ``scores``."""
    scores -= scores.max(axis=0)
    return np.exp(scores, out=scores)


def _losses(scores: np.ndarray, codes: np.ndarray) -> np.ndarray:
    odds = _odds(scores)
    return -np.log(odds[codes, np.arange(len(codes))] / odds.sum(axis=0) + FLOOR)
