import numpy as np
import pandas as pd
import pytest

import fsel
from fsel.evaluation.curve import how_few
from fsel.evaluation.keys import Key
from fsel.study import compute
from tests.study.prepared import data_of


@pytest.mark.parametrize("selector", ["vr", "class-specific", "prune", "residual", "l1", "mrmr", "cmim"])
@pytest.mark.parametrize("pinned", [(), ("t57", "t58", "t59")])
def test_a_curve_agrees_with_running_each_size(topics, selector, pinned):
    options = {"classifiers": ["nb", "lr"], "folds": 2, "pinned": pinned, "banned": ["t0"]}
    curve = fsel.compare(topics, [selector], n_features=[100, 2, 9, 9], **options).folds
    assert curve["size"].unique().tolist() == [2, 9, 100]
    for size, rows in curve.groupby("size"):
        single = fsel.compare(topics, [selector], n_features=size, **options).folds
        pd.testing.assert_frame_equal(rows.drop(columns="size").reset_index(drop=True), single)


def test_a_selector_that_adds_in_order_is_fitted_once_a_fold(topics, monkeypatch):
    sizes, size_of = [], fsel.VariableRanking._size
    monkeypatch.setattr(
        fsel.VariableRanking,
        "_size",
        lambda self, training: sizes.append(self.n_features) or size_of(self, training),
    )
    fsel.compare(topics, ["vr"], classifiers=["nb", "knn"], n_features=range(1, 31), folds=3)
    assert sizes == [30, 30, 30]


def test_a_subclass_with_its_own_fit_is_fitted_at_each_size(topics):
    class Last(fsel.VariableRanking):
        def fit(self, X, y):
            self.selected_ = np.arange(X.shape[1])[-self.n_features :]
            return self

    scores = fsel.compare(topics, [Last()], n_features=[1, 3], folds=2).scores
    assert [score.terms.tolist() for score in scores[::2]] == [[59], [57, 58, 59]]


def test_every_table_gains_the_size(topics):
    result = fsel.compare(topics, ["aloft", "vr", "all"], n_features=np.array([5, 20]), folds=3)
    summary = result.summary.query("measure == 'micro_f1'")
    assert list(zip(summary.selector, summary["size"].fillna(0), strict=True)) == [
        ("aloft", 0),
        ("vr", 5),
        ("vr", 20),
        ("all", 0),
    ]
    assert result.tests["size"].tolist() == [5, 5, 5, 20, 20, 20]
    assert "size" not in fsel.compare(topics, folds=2).tests


@pytest.mark.parametrize(
    ("micro", "macro", "sentence"),
    [
        (
            (0.70, 0.79, 0.80),
            (0.60, 0.70, 0.70),
            "With 20 terms, VR comes within 1 point of all terms (100): accuracy 79.0% against 80.0%, "
            "and macro-F1 70.0% against 70.0%.",
        ),
        (  # 10 terms beat all the terms, but 20 are far better still
            (0.81, 0.87, 0.80),
            (0.70, 0.70, 0.70),
            "With 20 terms, VR is the best tried: accuracy 87.0%, and macro-F1 70.0%.",
        ),
        (  # 10 terms get the large class right, and no other
            (0.795, 0.795, 0.80),
            (0.50, 0.695, 0.70),
            "With 20 terms, VR comes within 1 point of all terms (100): accuracy 79.5% against 80.0%, "
            "and macro-F1 69.5% against 70.0%.",
        ),
        (
            (0.70, 0.789, 0.80),
            (0.70, 0.70, 0.70),
            "No smaller size comes within 1 point of all terms (100) in both accuracy, 80.0%, "
            "and macro-F1, 70.0%.",
        ),
    ],
)
def test_how_few_terms_will_do(micro, macro, sentence):
    keys = [Key("vr", "chi", "nb", 10), Key("vr", "chi", "nb", 20), Key("all", "", "nb")]
    scores = {
        key: {"n_features": key.size or 100, "micro_f1": own_micro, "macro_f1": own_macro}
        for key, own_micro, own_macro in zip(keys, micro, macro, strict=True)
    }
    assert how_few(scores, "micro_f1", has_folds=False) == sentence


def test_the_pages_curve_never_sees_the_test_documents(messages):
    curve = compute.curve(data_of(messages, split_column="split")).result()
    scored = np.concatenate([score.held_out for score in curve.scores_of(Key("aloft", "chi", "nb"))])
    assert sorted(scored) == np.flatnonzero(np.array(messages.cells("split")) == "train").tolist()


@pytest.mark.parametrize(
    ("selectors", "sizes", "words"),
    [(["vr"], [], "at least one size"), (["vr"], [5, 0], "whole number"), (["aloft"], [5], "None of these")],
)
def test_bad_sizes(topics, selectors, sizes, words):
    with pytest.raises(fsel.InputError, match=words):
        fsel.compare(topics, selectors, n_features=sizes)


def test_aloft_is_named_when_it_needs_fewer_than_any_size():
    points = {Key("aloft", "chi", "nb"): 4, Key("vr", "chi", "nb", 8): 8, Key("all", "", "nb"): 9}
    scores = {key: {"n_features": n, "micro_f1": 0.9, "macro_f1": 0.9} for key, n in points.items()}
    assert how_few(scores, "micro_f1", has_folds=True).endswith("ALOFT has 90.0% with only 4.")
