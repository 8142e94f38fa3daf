"""The names, arguments and tables of docs/reference.md, and the paper preset's numbers."""

import json
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import fsel


@pytest.fixture
def desk(files):
    return fsel.vectorize(fsel.load("desk.csv", label_column="team"), "paper")


def test_load_and_its_options(files):
    corpus = fsel.load(
        "desk.csv",
        drop_classes=["billing"],
        format="csv",
        encoding="utf-8",
        separator=";",
        quoting="double",
        sheet=None,
        skip_rows=0,
        header=True,
        text_column="message",
        label_column="team",
        class_level=None,
        multi_label="first",
        merge_labels=True,
    )
    assert corpus.classes == {"access": 6, "hardware": 6}
    assert (corpus.labels[0], corpus.texts[0]) == ("hardware", "Printer jams paper every morning")
    assert "billing" in corpus.notes[-1]
    assert fsel.load("toy").texts is None


def test_bad_input_is_a_value_error():
    assert issubclass(fsel.InputError, ValueError)
    with pytest.raises(fsel.InputError):
        fsel.load("no such corpus")


def test_the_matrix(desk):
    assert (desk.X.format, desk.X.shape, desk.y[0], tuple(desk.notes)) == ("csr", (16, 45), "hardware", ())
    first = {desk.terms[column] for column in desk.X[0].indices}
    assert first == {"printer", "jams", "paper", "morning"}


@pytest.mark.parametrize("fef", ["bns", "cdm", "chi", "ig", "mor", "gini"])
def test_every_fef(toy, fef):
    assert fsel.score_terms(toy.X, toy.y, fef).shape == (9,)
    assert fsel.select(toy, "aloft", fef)[:3] == ["w2", "w8", "w6"]


def test_a_function_as_a_fef(toy):
    assert fsel.select(toy, "vr", lambda X, y: range(9), n_features=2) == ["w9", "w8"]


def test_every_selector_and_classifier_in_the_three_tables(desk):
    selectors = ["aloft", "vr", "mfd", "class-specific", "residual", "l1", "all"]
    classifiers = ["nb", "knn", "svm", "lr"]
    with ThreadPoolExecutor(1) as executor:
        result = fsel.compare(desk, selectors, ["chi"], classifiers, 2, 1, executor=executor)
    measures = {"micro_f1", "macro_f1", "paper_macro_f1"}
    keys = {"selector", "fef", "classifier"}
    assert set(result.folds) >= keys | measures | {"fold", "n_features", "train_coverage", "test_coverage"}
    assert set(result.summary) >= keys | {"measure", "mean", "sd"}
    assert set(result.tests) >= keys | {"against", "measure", "difference", "p", "mark", "p_corrected"}
    assert list(result.folds.selector.unique()) == selectors
    assert list(result.folds.classifier.unique()) == classifiers
    assert set(result.summary.measure) == measures
    assert "ALOFT" in result.verdict(measure="macro_f1")
    assert tuple(result.notes) == ()


def test_what_was_changed_on_an_estimator_stays_and_a_default_yields(desk):
    selectors = [fsel.VariableRanking(), fsel.VariableRanking("bns", 3), SelectKBest(chi2, k=7)]
    folds = fsel.compare(desk, selectors, fefs=["ig"], n_features=5, folds=2).folds
    assert folds.groupby(["selector", "fef"]).n_features.max().to_dict() == {
        ("vr", "ig"): 5,
        ("vr 2", "bns"): 3,
        ("SelectKBest", ""): 7,
    }


def test_selectors_are_scikit_learn_estimators(toy, files):
    selector = clone(fsel.ALOFT(banned=[3], pinned=[6])).fit(toy.X, toy.y)
    assert selector.selected_.tolist() == [6, 1, 7, 5, 2, 4]
    assert (selector.transform(toy.X) != toy.X[:, [1, 2, 4, 5, 6, 7]]).nnz == 0
    assert selector.scores_.tolist() == fsel.score_terms(toy.X, toy.y).tolist()
    corpus = fsel.load("desk.csv", label_column="team")
    model = make_pipeline(CountVectorizer(), fsel.ALOFT(min_df=2), MultinomialNB())
    assert model.fit(corpus.texts, corpus.labels).predict(["laptop"]).tolist() == ["hardware"]


def test_the_ensemble_is_a_scikit_learn_classifier(toy):
    model = clone(fsel.ClassSpecificEnsemble(2, fefs=["chi"], classifiers=["nb"])).fit(toy.X, toy.y)
    assert model.selected_.tolist() == [1, 5]
    assert model.predict(toy.X[[3, 5]]).tolist() == ["A", "B"]
    assert "weights are equal" in model.notes_[0]


@pytest.mark.parametrize(
    ("name", "shape", "words", "first_terms", "m", "aloft", "vr"),
    [
        ("webkb", (4199, 18945), 2270006, "assignments courses instructor", 42.8, 0.79232924, 0.75638084),
        ("reuters10", (9980, 11302), 734118, "wheat said vs", 69.4, 0.80791583, 0.78777555),
        ("20ng", (19997, 50401), 4377684, "atheism politics rec", 20.9, 0.71735838, 0.71410803),
    ],
)
def test_the_paper_presets_numbers(benchmark_corpus, name, shape, words, first_terms, m, aloft, vr):
    matrix = fsel.vectorize(benchmark_corpus(name), preset="paper")
    assert (matrix.X.shape, matrix.X.sum()) == (shape, words)
    assert fsel.select(matrix)[:3] == first_terms.split()
    means = fsel.compare(matrix).folds.groupby("selector")[["n_features", "micro_f1"]].mean()
    assert means.to_numpy().ravel() == pytest.approx([m, aloft, m, vr])


def test_the_paper_preset_repeats_a_saved_record(benchmark_corpus, files):
    record = json.loads((files / "record.json").read_text())
    matrix = fsel.vectorize(benchmark_corpus(record["corpus"]), **record["preprocessing"])
    result = fsel.compare(matrix, **record["settings"], folds=record["n_folds"], seed=record["seed"])
    saved, keys = pd.DataFrame(record["folds"]), ["selector", "fef", "classifier", "fold"]
    pd.testing.assert_frame_equal(
        result.folds[list(saved)].set_index(keys).sort_index(), saved.set_index(keys).sort_index(), atol=1e-9
    )


def test_group_duplicates_false_still_gives_the_plain_folds(files):
    """It is no longer the default outside the paper preset. CHANGELOG.md has the step."""
    matrix = fsel.vectorize(fsel.load("../c8e5969/tickets.csv", multi_label="first"))
    plain = StratifiedKFold(10, shuffle=True, random_state=0).split(matrix.X, matrix.y)
    scores = fsel.compare(matrix, ["all"], group_duplicates=False).scores
    assert [score.held_out.tolist() for score in scores] == [held_out.tolist() for _, held_out in plain]
