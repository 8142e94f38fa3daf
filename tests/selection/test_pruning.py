"""Pruning and the classifier that it is built on, against literal loops and scikit-learn."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import fsel
from fsel.selection import weighted_svm
from fsel.selection.model_sizes import fewest_that_do
from fsel.selection.weighted_svm import WeightedSVM
from fsel.selection.weighting import term_scales, term_values
from tests.messages import support_messages


def values_by_hand(counts, codes):
    """The formulas of docs/methods.md, one term and one class at a time."""
    n, scales = len(codes), []
    for column in counts.T:
        df = np.count_nonzero(column)
        observed = np.array([np.count_nonzero(column[codes == code]) for code in np.unique(codes)])
        expected = df * np.bincount(codes) / n
        squares = (observed + 1) * np.log((observed + 1) / (expected + 1)) ** 2
        skew = np.sqrt(squares.sum() / (observed + 1).sum())
        scales.append((1 + np.log((1 + n) / (1 + df))) * np.sqrt(skew + 0.05))
    scaled = np.log1p(counts) * scales
    scaled /= np.sqrt(np.mean(scaled[counts > 0] ** 2))
    return scaled / np.sqrt(1 + (scaled**2).sum(axis=1, keepdims=True))


@pytest.fixture(params=[2, 5])
def counted(request):
    random = np.random.default_rng(0)
    codes = random.integers(0, request.param, 120)
    counts = random.poisson(0.25, (120, 14)) + (codes[:, None] == np.arange(14)) * random.poisson(
        1.5, (120, 14)
    )
    return counts, codes


def test_the_classifier_is_scikit_learns_svm_on_the_values_by_hand(counted, monkeypatch):
    counts, codes = counted
    X, values = csr_matrix(counts), values_by_hand(counts, codes)
    np.testing.assert_allclose(term_values(X, term_scales(X, codes)).toarray(), values)
    importance = np.bincount(codes)[codes] ** -0.15
    svm = LinearSVC(C=0.5, tol=1e-8).fit(values, codes, sample_weight=importance / importance.mean())
    expected = svm.decision_function(values)
    monkeypatch.setattr(weighted_svm, "STRICT", 1e-6)
    scores = WeightedSVM().fit(X, codes).decision_function(X)
    np.testing.assert_allclose(scores[:, 1] if expected.ndim == 1 else scores, expected, atol=1e-4)


@pytest.mark.parametrize("classes_at_once", [2, 4])
def test_classes_in_blocks_get_the_same_weights(counted, monkeypatch, classes_at_once):
    counts, codes = counted
    monkeypatch.setattr(weighted_svm, "STRICT", 1e-6)
    together = WeightedSVM().fit(csr_matrix(counts), codes)
    monkeypatch.setattr(weighted_svm, "_MOST_WEIGHTS", classes_at_once * counts.shape[1])
    in_blocks = WeightedSVM().fit(csr_matrix(counts), codes)
    np.testing.assert_allclose(in_blocks.weights_, together.weights_, atol=1e-4)
    np.testing.assert_allclose(in_blocks.bias_, together.bias_, atol=1e-4)


def test_a_terms_worth_is_the_rise_in_the_loss_without_it(counted, monkeypatch):
    counts, codes = counted
    monkeypatch.setattr(weighted_svm, "BLOCK_CELLS", 500)
    svm, values = WeightedSVM().fit(csr_matrix(counts), codes), values_by_hand(counts, codes)
    signs = np.where(codes[:, None] == svm.classes_, 1, -1)

    def loss(weights):
        return (np.maximum(0, 1 - signs * (values @ weights + svm.bias_)) ** 2).sum()

    without = [loss(svm.weights_ * (np.arange(14) != term)[:, None]) for term in range(14)]
    worth = svm.worth_of_terms(csr_matrix(counts), codes)
    np.testing.assert_allclose(worth, np.array(without) - loss(svm.weights_), atol=1e-3)


def test_it_keeps_the_planted_terms_and_finds_that_number_itself():
    random = np.random.default_rng(0)
    y = np.arange(500) % 5
    X = random.poisson(0.05, (500, 400))
    X[:, 100:105] = y[:, None] == np.arange(5)
    assert sorted(fsel.Pruning().fit(X, y).selected_) == [100, 101, 102, 103, 104]


def test_one_pass_gives_every_size(messages):
    ranking = fsel.Pruning(5).fit(messages.X, messages.y).ranking_
    assert sorted(ranking) == list(range(len(messages.terms)))
    for n in (3, 10, 37):
        assert fsel.Pruning(n).fit(messages.X, messages.y).selected_.tolist() == ranking[:n].tolist()
    curve = fsel.compare(messages, ["prune"], classifiers=["linear"], n_features=[7, 20], folds=2).folds
    alone = fsel.compare(messages, ["prune"], classifiers=["linear"], n_features=7, folds=2).folds
    assert curve.micro_f1[curve["size"] == 7].tolist() == alone.micro_f1.tolist()


def test_bans_and_pins_hold_and_a_pipeline_selects_the_same(messages):
    first = fsel.select(messages, "prune", n_features=8)
    weakest = fsel.select(messages, "prune", n_features=1000)[-1]
    changed = fsel.select(messages, "prune", n_features=8, banned=first[:1], pinned=[weakest])
    assert (changed[0], len(changed), first[0] in changed) == (weakest, 8, False)
    rows = support_messages()
    pipeline = make_pipeline(fsel.Vectorizer(), fsel.Pruning(8), LinearSVC()).fit(rows.text, rows.label)
    assert set(pipeline[:-1].get_feature_names_out()) == set(first)


@pytest.mark.parametrize(
    ("accuracy", "macro_f1", "chosen"),
    [
        ([90, 90, 90, 89.6, 89.4], [80, 80, 80, 80, 80], 300),  # within half a point
        ([90, 90, 90, 90, 90], [80, 80, 79.5, 78.5, 70], 1_000),  # the smaller ones give up the rare classes
        ([88, 88, 89, 90, 89], [80, 80, 80, 80, 80], 300),  # the best need not be all the terms
        ([90, 90, 89, 88, 87], [80, 80, 79, 78, 77], 1_000),  # half of the terms is no small model
        ([90, 90, 85, 80, 70], [80, 80, 75, 70, 60], 5_000),  # but is worth five points
    ],
)
def test_the_rule_for_the_size(accuracy, macro_f1, chosen):
    sizes = [10_000, 5_000, 1_000, 300, 100]
    assert sizes[fewest_that_do(sizes, np.array(accuracy) / 100, np.array(macro_f1) / 100, 1_000)] == chosen


def test_a_few_documents_cant_show_that_a_tiny_model_will_do():
    sizes, perfect = [900, 300, 20, 2], np.ones(4)
    assert [sizes[fewest_that_do(sizes, perfect, perfect, n)] for n in (40, 400)] == [300, 2]
