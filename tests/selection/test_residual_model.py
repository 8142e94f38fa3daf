"""The running sums against the loss of docs/methods.md, written out in full."""

import numpy as np
import pytest
from scipy.special import softmax

from fsel.selection.residual_model import TrialModel

CHOSEN = [0, 1, 10, 11, 20, 21, 40]


def loss(matrix, terms, totals_of=None, log_shift=0):
    X, codes = matrix.X.toarray(), matrix.codes
    smoothed = np.array([X[codes == code].sum(axis=0) + 1 for code in range(3)])
    log_totals = np.log(smoothed[:, totals_of or terms].sum(axis=1)) + log_shift
    total = 0
    for counts, own in zip(X[:, terms], codes, strict=True):
        without_it = smoothed[:, terms] - np.outer(np.arange(3) == own, counts)
        likelihood = (np.log(without_it) - log_totals[:, None]) @ counts
        scores = np.log(np.bincount(codes) / len(codes)) + likelihood / max(counts.sum(), 1) ** 0.25
        total -= np.log(softmax(scores)[own] + 0.01)
    return total


@pytest.fixture
def model(topics):
    model = TrialModel(topics.X, topics.codes)
    for term in CHOSEN:
        model.add(term)
    return model


def test_the_gradient_is_the_losss(topics, model):
    steps = 1e-5 * np.eye(3)
    expected = [
        (loss(topics, CHOSEN, log_shift=h) - loss(topics, CHOSEN, log_shift=-h)) / 2e-5 for h in steps
    ]
    assert model.slope().gradient.ravel() == pytest.approx(expected, abs=1e-3)


def test_the_gain_from_a_terms_own_documents_is_exact(topics, model):
    tried = [2, 12, 25, 50]
    expected = [loss(topics, CHOSEN, [*CHOSEN, term]) - loss(topics, [*CHOSEN, term]) for term in tried]
    assert model._gains_of_evidence(np.array(tried)) == pytest.approx(expected, abs=1e-3)


def test_the_estimated_best_term_is_the_best_on_refitting(topics, model):
    tried = [term for term in range(60) if term not in CHOSEN]
    best = min(tried, key=lambda term: loss(topics, [*CHOSEN, term]))
    assert tried[model.gains(np.array(tried), model.slope()).argmax()] == best
