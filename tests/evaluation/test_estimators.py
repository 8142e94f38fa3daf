"""`compare` fits the estimators that it is given, and its fast paths change nothing."""

from dataclasses import replace
from functools import wraps

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import issparse
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.pipeline import make_pipeline

import fsel
from fsel.registry import SELECTORS
from fsel.selection.ranking import rank_terms


class FirstFive(fsel.ALOFT):
    @wraps(fsel.ALOFT.fit)
    def fit(self, X, y):
        assert issparse(X) and set(y) <= set("abcAB")
        super().fit(X, y)
        self.selected_ = self.selected_[:5]
        return self


class FirstFew(fsel.ALOFT):
    def __init__(self, fef="chi", few=3):
        super().__init__(fef)
        self.few = few

    def fit(self, X, y):
        super().fit(X, y)
        self.selected_ = self.selected_[: self.few]
        return self


class Labelled(fsel.ALOFT):
    def __init__(self, fef="chi", *, min_df=1, banned=None, pinned=None, label=""):
        super().__init__(fef, min_df=min_df, banned=banned, pinned=pinned)
        self.label = label


class FirstColumns(fsel.ALOFT):
    def fit(self, X, y):
        self.selected_ = np.arange(4)
        return self


def by_sklearn(matrix, selector, classifier=None):
    pipeline = make_pipeline(selector, classifier or MultinomialNB())
    return cross_val_score(pipeline, matrix.X, matrix.y, cv=StratifiedKFold(3, shuffle=True, random_state=0))


@pytest.mark.parametrize("selector", [FirstFive(), FirstFew(few=4), Labelled("ig", label="mine")], ids=repr)
def test_a_subclass_is_fitted_and_leads(topics, selector):
    folds = fsel.compare(topics, [selector, "vr"], folds=3).folds
    assert folds.micro_f1[:3].tolist() == pytest.approx(by_sklearn(topics, selector))
    assert folds.n_features[3:].tolist() == folds.n_features[:3].tolist()
    assert not hasattr(selector, "selected_")


def test_a_subclass_yields_its_default_fef_and_keeps_to_bans_and_pins(topics, toy):
    result = fsel.compare(topics, [FirstFew(few=4)], fefs=["bns"], folds=3)
    assert result.folds.micro_f1.tolist() == pytest.approx(by_sklearn(topics, FirstFew("bns", 4)))
    result = fsel.compare(topics, [FirstColumns()], folds=3, banned=["t1"], pinned=["t9"])
    assert result.scores[0].terms.tolist() == [9, 0, 2, 3]
    assert fsel.compare(toy, [FirstFive()], ["s"]).folds.equals(fsel.compare(toy, ["aloft"], ["s"]).folds)


def test_a_scikit_learn_classifier_is_fitted(topics):
    folds = fsel.compare(topics, ["aloft"], classifiers=ComplementNB(alpha=0.1), folds=3).folds
    assert folds.micro_f1.tolist() == pytest.approx(by_sklearn(topics, fsel.ALOFT(), ComplementNB(alpha=0.1)))
    assert set(folds.classifier) == {"ComplementNB"}


columns = st.lists(st.integers(0, 59), max_size=12, unique=True)


@settings(max_examples=60)
@given(
    st.sampled_from(list(SELECTORS)),
    st.sampled_from(["chi", "bns", "ig"]),
    columns,
    columns,
    st.integers(1, 25),
)
def test_shared_counts_subtraction_and_remembered_picks_equal_a_plain_fit(
    topics, name, fef, banned, pinned, min_df
):
    """The matrix is the same in every example, so each also meets what the earlier ones left in its memory."""
    selector = SELECTORS[name].load()(
        min_df=min_df, banned=banned, pinned=[c for c in pinned[:2] if c not in banned]
    )
    if hasattr(selector, "fef"):
        selector.fef = fef
    for score in fsel.compare(topics, [selector], folds=2).scores:
        rows = np.delete(np.arange(130), score.held_out)
        assert score.terms.tolist() == selector.fit(topics.X[rows], topics.y[rows]).selected_.tolist()


def test_weights_changed_in_place_are_noticed(make_matrix, topics):
    matrix = make_matrix(topics.X.copy(), topics.y)
    before = fsel.compare(matrix, folds=3).folds
    matrix.X.data[matrix.X.indices < 25] = 0
    matrix.X.eliminate_zeros()
    after = fsel.compare(matrix, folds=3).folds
    pd.testing.assert_frame_equal(after, fsel.compare(replace(matrix), folds=3).folds)
    assert not after.equals(before)
    shuffled = matrix.X[np.random.default_rng(0).permutation(130)]
    matrix.X.data, matrix.X.indices, matrix.X.indptr = shuffled.data, shuffled.indices, shuffled.indptr
    pd.testing.assert_frame_equal(
        fsel.compare(matrix, folds=3).folds, fsel.compare(replace(matrix), folds=3).folds
    )


def test_a_function_is_asked_once_a_fold_and_never_remembered(topics):
    calls = []

    def fef(X, y):
        calls.append(X.shape)
        return np.arange(60)

    for _ in range(2):
        fsel.compare(topics, fefs=[fef], folds=2)
    assert calls == [(65, 60)] * 4


@given(st.lists(st.sampled_from([-1e290, -2.0, -0.0, 0.0, 0.5, 3.0]), max_size=300))
def test_the_quick_sort_is_a_stable_one(scores):
    expected = sorted(range(len(scores)), key=lambda column: -scores[column])
    assert rank_terms(np.array(scores), np.ones(len(scores), bool)).tolist() == expected
