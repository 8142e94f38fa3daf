"""The terms that would add most to a selection, as Naive Bayes sees it."""

import numpy as np
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.selection.training import Training
from fsel.sparse import document_frequency

CANDIDATES = 100  # of each kind
MOST_SCORES = 500_000  # documents × classes that each candidate is tried on


def helpful_terms(
    training: Training, selected: np.ndarray, allowed: np.ndarray, count: int
) -> dict[int, float]:
    """Find the terms that would each raise the accuracy most, if added alone. Give each with its rise, best first.

    The accuracy is that on the training documents themselves, or on an even sample of them if they are many.
    """
    is_new = allowed.copy()
    is_new[selected] = False
    step = -(-len(training.codes) * len(training.classes) // MOST_SCORES)
    X, truth = training.X[::step], training.codes[::step]
    sums, log_prior = training.sums, np.log(np.bincount(training.codes))

    # A document's score for a class is the log prior + Σ count × (log(sum + 1) − log(total + number of terms)).
    evidence = log_prior + X[:, selected] @ np.log(sums[:, selected] + 1).T
    lengths, totals = _column(X[:, selected].sum(axis=1)), (sums[:, selected] + 1).sum(axis=1)
    is_right = (evidence - lengths * np.log(np.maximum(totals, 1))).argmax(axis=1) == truth

    candidates = _candidates(training, X[~is_right], is_new)
    counts, rises = X[:, candidates].tocsc(), {}
    for place, term in enumerate(candidates.tolist()):
        progress.report(place / len(candidates))
        uses, smoothed = counts[:, place].toarray(), sums[:, term] + 1
        scores = evidence + uses * np.log(smoothed) - (lengths + uses) * np.log(totals + smoothed)
        rises[term] = float(np.mean(scores.argmax(axis=1) == truth) - is_right.mean())
    best = sorted(rises, key=lambda term: -rises[term])[:count]
    return {term: rises[term] for term in best if rises[term] > 0}


def _candidates(training: Training, misclassified: csr_matrix, is_new: np.ndarray) -> np.ndarray:
    """List the best terms by χ², and the best once each is weighed by its share of documents that are still wrong."""
    by_score = training.ranking("chi", is_new)
    still_wrong = document_frequency(misclassified)[by_score] / training.frequency[by_score]
    by_need = by_score[np.argsort(-training.scores("chi")[by_score] * still_wrong, kind="stable")]
    return np.union1d(by_score[:CANDIDATES], by_need[:CANDIDATES])


def _column(values: np.ndarray) -> np.ndarray:
    return np.asarray(values).reshape(-1, 1)
