import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import fsel
from fsel.evaluation.rows import comparison_from_rows
from fsel.evaluation.splits import make_folds

EVERY = ["aloft", "vr", "mfd", "class-specific", "prune", "residual", "l1", "mrmr", "cmim", "all"]


def test_equals_a_sklearn_cross_validation(docs):
    pipeline = make_pipeline(fsel.ALOFT("ig", min_df=2), MultinomialNB())
    expected = cross_val_score(pipeline, docs.X, docs.y, cv=StratifiedKFold(10, shuffle=True, random_state=3))
    assert fsel.compare(docs, ["aloft"], ["ig"], seed=3).folds.micro_f1.tolist() == pytest.approx(expected)


def test_shapes_and_equal_counts(topics):
    result = fsel.compare(topics, EVERY, ["chi", "bns"], ["nb", "knn", "svm", "lr"], folds=3)
    assert (
        " ".join(result.folds)
        == "selector fef classifier fold n_features micro_f1 macro_f1 paper_macro_f1 train_coverage "
        "test_coverage"
    )
    assert " ".join(result.summary) == "selector fef classifier measure mean sd"
    assert " ".join(result.tests) == "selector against fef classifier measure difference p mark p_corrected"
    sizes = result.folds.groupby(["selector", "fef"]).n_features.agg(list)
    assert sizes["vr", "bns"] == sizes["class-specific", "bns"] == sizes["aloft", "bns"]
    assert sizes["residual", ""] == sizes["l1", ""] == sizes["aloft", "chi"]
    assert result.folds.micro_f1.mean() > 0.7


def test_estimators_keep_what_was_set_on_them(topics):
    selectors = [fsel.MFD("ig", 3), "vr", fsel.VariableRanking("chi", 4), SelectKBest(chi2, k=7)]
    sizes = fsel.compare(topics, selectors, folds=2).folds.groupby(["selector", "fef"]).n_features.agg(list)
    assert sizes.to_dict() == {
        ("mfd", "ig"): sizes["vr", "ig"],
        ("vr", "ig"): sizes["mfd", "ig"],
        ("vr 2", "chi"): [4, 4],
        ("SelectKBest", ""): [7, 7],
    }


def test_random_labels_stay_at_chance(make_matrix):
    rng = np.random.default_rng(0)
    matrix = make_matrix(rng.random((400, 3000)) < 0.02, rng.permutation([0, 1] * 200), min_df=2)
    means = (
        fsel.compare(matrix, EVERY, classifiers=["nb", "knn"], folds=5)
        .folds.groupby(["selector", "classifier"])
        .micro_f1.mean()
    )
    assert means.between(0.42, 0.58).all()  # three standard errors
    leaked = fsel.VariableRanking(n_features=150).fit_transform(matrix.X, matrix.y)
    assert cross_val_score(MultinomialNB(), leaked, matrix.y).mean() > 0.7  # so a leak would show


def test_the_vocabulary_comes_from_the_training_fold(make_matrix):
    X = np.ones((20, 2), int)
    X[2:, 1] = 0  # the second term is in documents 0 and 1 only
    for fold in fsel.compare(
        make_matrix(X, "ab" * 10, min_df=2), ["all"], folds=5, group_duplicates=False
    ).scores:
        assert (1 in fold.terms) == (not {0, 1} & set(fold.held_out))


def test_folds_are_capped_but_not_by_a_stray_label(toy, make_matrix):
    assert fsel.compare(toy).notes == ("Using 5 folds, not 10: “A” has only that many documents.",)
    result = fsel.compare(make_matrix(np.eye(203), "ab" * 100 + "xyy"))
    assert result.n_folds == 10
    assert "“x” (1 document) and “y” (2 documents)" in result.notes[0]


def test_copies_stay_in_one_fold(make_matrix):
    matrix = make_matrix(np.tile(np.eye(20), (2, 1)), "ab" * 10 + "ba" * 10)
    held_out = [fold.held_out for fold in make_folds(matrix, 5, 0, group_duplicates=True).folds]
    assert sorted(np.concatenate(held_out)) == list(range(40))
    assert all((rows[rows < 20] + 20).tolist() == rows[rows >= 20].tolist() for rows in held_out)


@pytest.mark.parametrize(
    ("gap", "words"),
    [
        (0.1, "ALOFT beats VR: accuracy 80.0% against 70.0%"),
        (-0.1, "VR beats ALOFT"),
        (0, "No clear difference between ALOFT and VR"),
    ],
)
def test_verdicts(gap, words):
    columns = ["micro_f1", "macro_f1", "paper_macro_f1", "n_features", "train_coverage", "test_coverage"]
    rows = [
        {"selector": name, "fef": "chi", "classifier": "nb", "fold": fold}
        | dict.fromkeys(columns, score + wobble)
        for fold, wobble in enumerate([0.01, -0.01] * 5)
        for name, score in (("aloft", 0.8), ("vr", 0.8 - gap))
    ]
    assert comparison_from_rows(rows, [("aloft", "chi", "vr", "chi")], 10).verdict().startswith(words)


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        (
            "reuters10",
            {
                "bns": (149, 81.6, 77.5),
                "chi": (69, 81.1, 78.8),
                "cdm": (327, 81.3, 77.7),
                "ig": (69, 80.4, 78.9),
                "mor": (280, 81.1, 77.6),
            },
        ),
        (
            "webkb",
            {
                "bns": (155, 82.9, 80.9),
                "chi": (43, 79.2, 75.6),
                "cdm": (578, 84.6, 75.9),
                "ig": (44, 78.2, 76.3),
                "mor": (374, 84.2, 80.2),
            },
        ),
    ],
)
def test_reference_values_from_an_independent_script(benchmark_corpus, name, reference):
    folds = fsel.compare(fsel.vectorize(benchmark_corpus(name), "paper"), fefs=list(reference)).folds
    means = pd.pivot_table(folds, ["n_features", "micro_f1"], "fef", "selector")
    for fef, (m, aloft, vr) in reference.items():
        assert means.n_features.aloft[fef] == pytest.approx(m, rel=0.15)
        assert (100 * means.micro_f1.loc[fef]).tolist() == pytest.approx([aloft, vr], abs=2)


def test_bans_and_pins_may_be_generators(toy):
    both = fsel.compare({"a": toy, "b": toy}, ["vr"], n_features=1, folds=3, pinned=iter(["w4", "w6"]))
    assert set(both.folds.n_features) == {2}
    with pytest.raises(fsel.InputError, match="both banned and pinned"):
        fsel.select(toy, banned=iter(["w1"]), pinned=["w1"])


def test_a_misspelt_fef_is_refused_by_a_selector_that_would_not_use_it(toy):
    with pytest.raises(fsel.InputError, match="Unknown FEF 'chii'"):
        fsel.select(toy, "residual", fef="chii")


def test_a_missing_label_is_named_in_a_tuple_too(toy):
    with pytest.raises(fsel.InputError, match="label at index 1 is missing"):
        fsel.ALOFT().fit(toy.X[:3], ("a", None, "b"))


def test_results_say_no_more_than_is_so(toy, topics):
    assert "not counting All terms" in fsel.compare(toy, ["aloft", "all"], folds=3).verdict()
    assert "over the folds" not in fsel.compare(toy, test=fsel.load("toy")).to_latex()
    ensemble = fsel.ClassSpecificEnsemble(5, setting="quick")
    pinned = fsel.compare(topics, ["all"], classifiers=[ensemble], folds=2, pinned=["t59"])
    assert "pins don't apply" in " ".join(pinned.notes)
