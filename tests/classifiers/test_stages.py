from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.calibration import _sigmoid_calibration
from sklearn.metrics import f1_score
from sklearn.metrics.pairwise import cosine_distances
from sklearn.svm import SVC, LinearSVC

import fsel
from fsel.classifiers import rbf_svm as svm
from fsel.classifiers.ensemble.balancing import close_pairs, prune, synthesise
from fsel.classifiers.ensemble.models import platt
from fsel.classifiers.ensemble.problems import balance, fit_class, split_training
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.classifiers.ensemble.voting import shares, vote

PAPER = EnsembleSettings(n_features_per_class=12, setting="paper")


def test_pruning_by_hand():
    # 1 is 0 doubled. 3 is at 1 − 24/25 from 2. 4 is a copy of 0 on the other side. 5 and 6 are empty.
    X = csr_matrix([[1, 0, 0], [2, 0, 0], [0, 3, 4], [0, 4, 3], [1, 0, 0], [0, 0, 0], [0, 0, 0]])
    pairs, majority = close_pairs(X), np.arange(7) != 4
    pruned = prune(pairs, majority, 10)
    assert (pruned.later.tolist(), pruned.earlier.tolist()) == ([1, 3], [0, 2])
    assert pruned.distance == pytest.approx([0, 0.04])
    assert (
        prune(pairs, majority, 1).later.tolist()
        == prune(pairs, majority, 10, within=0.03).later.tolist()
        == [1]
    )


def test_no_two_kept_documents_are_within_lambda(monkeypatch):
    monkeypatch.setattr("fsel.classifiers.ensemble.balancing._SLAB", 64)
    rng = np.random.default_rng(0)
    X = np.vstack(
        [rng.poisson(1.0, (200, 8)) + np.eye(8)[0], np.ones((40, 8))]
    )  # the copies outnumber the neighbours
    kept = np.delete(X, prune(close_pairs(csr_matrix(X)), np.ones(240, bool), 240, 0.04).later, axis=0)
    assert (cosine_distances(kept) + np.eye(len(kept))).min() > 0.04
    assert (kept == 1).all(axis=1).sum() <= 1


def test_smote_stays_between_two_documents_and_is_not_truncated():
    made = synthesise(csr_matrix([[1, 0], [0, 1]]), 6, 0).toarray()
    assert made.sum(axis=1) == pytest.approx(np.ones(6))
    assert (made > 0).all()


def test_balancing_counts_by_hand(topics):
    split = split_training(topics.X, topics.codes, PAPER)
    assert np.bincount(split.codes_validation).tolist() == [6, 4, 3]
    _, _, done = balance(split, 2, PAPER)
    assert (done.before, done.after) == ((27, 90), (30, 81))  # + ⌈2.7⌉, and − 9
    assert balance(split, 2, replace(PAPER, prune=0, smote=0))[2].after == (27, 90)


def test_equal_sides_are_left_alone_and_one_document_skips_smote(topics):
    even = split_training(topics.X[20:100], topics.codes[20:100], PAPER)
    assert even.problems == [1]
    assert balance(even, 1, PAPER)[2].after == (36, 36)
    assert "skipped" in balance(split_training(topics.X[:61], topics.codes[:61], PAPER), 1, PAPER)[2].note


def test_terms_come_from_the_balanced_documents_and_weights_from_real_ones_set_aside(topics):
    split = split_training(topics.X, topics.codes, PAPER)
    aside = np.delete(np.arange(130), split.rows)
    assert (split.X_validation != topics.X[aside]).nnz == 0
    X, sides, _ = balance(split, 1, PAPER)
    model = fit_class(split, 1, PAPER)
    for fef, terms in zip(PAPER.fefs, model.terms, strict=True):
        assert terms.tolist() == fsel.VariableRanking(fef, 12).fit(X, sides).selected_.tolist()
    p = model.probabilities(topics.X[aside])
    f1 = np.array(
        [[f1_score(topics.codes[aside] == 1, p[:, i, j] > 0.5) for j in range(3)] for i in range(3)]
    )
    assert model.weights == pytest.approx(f1 / f1.sum(axis=1, keepdims=True))

    scrambled = fit_class(replace(split, X_validation=split.X_validation[::-1]), 1, PAPER)
    assert [terms.tolist() for terms in scrambled.terms] == [terms.tolist() for terms in model.terms]


def test_shares_by_hand():
    assert shares(np.array([[0.5, 0.25, 0.25], [0.2, 0.2, 0.0], [0, 0, 0]])) == pytest.approx(
        np.array([[0.5, 0.25, 0.25], [0.5, 0.5, 0], [1 / 3] * 3])
    )


def test_sigmoid_equals_sklearns():
    rng = np.random.default_rng(0)
    margins = rng.normal(size=80)
    positive = rng.random(80) < expit(2 * margins - 1)
    assert platt(margins, positive) == pytest.approx(
        [-value for value in _sigmoid_calibration(margins, positive)], abs=1e-3
    )


def test_vote_by_hand():
    def output(*documents):
        return np.array(documents)[:, :, None] + np.array([0.1, -0.1, -0.1]), np.tile(
            [0.5, 0.25, 0.25], (3, 1)
        )

    votes = vote(
        np.arange(3),
        {  # three documents: one claim, no claim, two claims
            0: output([0.6, 0.6, 0.1], [0.2, 0.2, 0.2], [0.6, 0.6, 0.1]),
            1: output([0.9, 0.4, 0.4], [0.7, 0.2, 0.2], [0.6, 0.7, 0.2]),
            2: output([0.1, 0.1, 0.1], [0.3, 0.3, 0.3], [0.9, 0.45, 0.45]),
        },
    )
    assert votes.averages[0, 0] == pytest.approx([0.6, 0.6, 0.1])
    assert votes.claims.tolist() == [[True, False, False], [False] * 3, [True, True, False]]
    assert votes.labels.tolist() == [0, 1, 1]
    # The mean probabilities are 1.3/3, 1.7/3 and 0.3/3, and the first class has the claim.
    assert votes.shares[0] == pytest.approx(np.array([4.3, 1.7, 0.3]) / 6.3)


@pytest.mark.parametrize("kernel_rows", [8_000, 50])
def test_merged_rows_and_a_working_set_give_svcs_answer(monkeypatch, kernel_rows):
    monkeypatch.setattr(svm, "_FIRST_ROWS", 40)
    monkeypatch.setattr(svm, "_KERNEL_ROWS", kernel_rows)
    rng = np.random.default_rng(0)
    X = csr_matrix(rng.poisson(0.4, (600, 6)).astype(float))
    positive = X @ np.arange(6) + rng.normal(size=600) > 8
    fitted = svm.fit_rbf(X, positive, svm.scale_gamma(X), 0)
    assert fitted.decision_function(X) == pytest.approx(
        SVC(C=100, tol=1e-6).fit(X, positive).decision_function(X), abs=0.02
    )


def test_the_multiclass_baseline_equals_svc(topics):
    train, codes, test = topics.X[::2], topics.codes[::2], topics.X[1::2]
    assert (
        svm.MulticlassRbfSvm().fit(train, codes).predict(test).tolist()
        == SVC(C=100).fit(train, codes).predict(test).tolist()
    )


def test_the_approximation_is_linearsvc_and_says_so(monkeypatch, topics):
    rng = np.random.default_rng(0)
    Z = np.c_[rng.normal(size=(300, 5)), np.ones(300)]
    signs = np.sign(Z[:, 0] + rng.normal(size=300))
    expected = LinearSVC(C=100, fit_intercept=False, tol=1e-9).fit(Z, signs).coef_[0]
    assert svm._squared_hinge(Z, signs, np.ones(300)) == pytest.approx(expected, abs=1e-4)
    monkeypatch.setattr(svm, "EXACT_ROWS", 50)
    model = fsel.ClassSpecificEnsemble(setting="paper", classifiers=["svm"]).fit(topics.X, topics.y)
    assert "approximated" in model.notes_[-1]
    assert model.score(topics.X, topics.y) > 0.9
