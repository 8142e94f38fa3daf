import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

from fsel.classifiers.knn import knn
from fsel.classifiers.naive_bayes import NaiveBayes
from fsel.evaluation.metrics import measures_of_predictions
from fsel.registry import CLASSIFIERS

seeds = st.integers(0, 10_000)


@given(seeds)
def test_naive_bayes_equals_sklearn(seed):
    rng = np.random.default_rng(seed)
    X, y = csr_matrix(rng.poisson(0.5, (60, 12))), rng.choice([0, 1, 3], 40)
    assert (
        NaiveBayes().fit(X[:40], y).predict(X[40:]).tolist()
        == MultinomialNB().fit(X[:40], y).predict(X[40:]).tolist()
    )


@given(seeds)
def test_knn_equals_sklearn_without_ties(seed):
    rng = np.random.default_rng(seed)
    density = np.linspace(0.02, 0.9, 40)  # both the sparse and the dense products are used
    X, y = csr_matrix(rng.random((330, 40)) * (rng.random((330, 40)) < density)), rng.integers(0, 2, 300)
    assert (
        knn(X[:300], y, X[300:]).tolist()
        == KNeighborsClassifier(5, metric="cosine").fit(X[:300], y).predict(X[300:]).tolist()
    )


def knn_by_the_book(train, y, document):
    lengths = np.linalg.norm(train, axis=1) * np.linalg.norm(document)
    cosines = np.round(train @ document / np.where(lengths > 0, lengths, 1), 10)
    last = np.sort(cosines)[-5]
    share = (cosines > last) + (cosines == last) * (5 - (cosines > last).sum()) / (cosines == last).sum()
    votes, sizes = np.round(np.bincount(y, share), 8), np.bincount(y)
    return max(range(len(sizes)), key=lambda c: (votes[c], sizes[c], -c))


@given(seeds, st.sampled_from([8, 400]))
def test_knn_ties_share_the_votes_in_any_row_order(seed, n):
    rng = np.random.default_rng(seed)
    train, y, test = rng.poisson(0.4, (n, 6)), rng.integers(0, 3, n), rng.poisson(0.4, (20, 6))
    order = rng.permutation(n)
    assert knn(csr_matrix(train[order]), y[order], csr_matrix(test)).tolist() == [
        knn_by_the_book(train, y, d) for d in test
    ]


def test_knn_gives_an_empty_document_the_largest_class():
    assert knn(csr_matrix(np.eye(7)), np.array([0, 0, 0, 1, 1, 1, 1]), csr_matrix((1, 7))).tolist() == [1]


@given(seeds)
def test_measures_equal_sklearn(seed):
    rng = np.random.default_rng(seed)
    truth, predicted = rng.integers(0, 4, 15), rng.integers(1, 5, 15)
    p, r, f1 = (
        score(truth, predicted, average="macro", zero_division=0)
        for score in (precision_score, recall_score, f1_score)
    )
    expected = {"micro_f1": accuracy_score(truth, predicted), "macro_f1": f1, "precision": p, "recall": r}
    assert measures_of_predictions(truth, predicted, 6) == pytest.approx(
        expected | {"paper_macro_f1": 2 * p * r / (p + r) if p + r else 0}
    )


@pytest.mark.parametrize("name", ["nb", "knn", "svm", "lr"])
def test_a_classifier_labels_in_blocks_as_it_does_at_once(name, monkeypatch):
    rng = np.random.default_rng(0)
    X, y = csr_matrix(rng.poisson(0.5, (200, 12))), rng.integers(0, 4, 100)
    classifier = CLASSIFIERS[name].load()().fit(X[:100], y)
    at_once = classifier.predict(X[100:])
    monkeypatch.setattr("fsel.sparse.MOST_SCORES", 4 * 7)
    assert len(set(at_once)) == 4
    assert classifier.predict(X[100:]).tolist() == at_once.tolist()
