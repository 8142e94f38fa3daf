import io
import json

import pandas as pd
import pytest
from sklearn.datasets import load_svmlight_file

import fsel
from fsel.corpus.reading import ReadOptions
from fsel.experiment import saving
from fsel.experiment.exports import csv_bytes, snippet, svmlight_bytes
from fsel.experiment.outcome import Outcome, run_comparison
from fsel.experiment.setup import Setup, from_query, to_query

SETUP = Setup(
    "toy", fef="s", banned=("w4",), fefs=("s", "ig"), folds=3, min_df=1, stem=False, drop_classes=("a, b",)
)


def test_a_link_restores_the_setup():
    assert from_query(to_query(SETUP, Setup()), Setup()) == (SETUP, [])


def test_bad_parts_of_a_link_are_named_and_a_path_is_no_corpus():
    setup, notes = from_query(
        {"corpus": ["/data/x.csv"], "folds": ["1"], "fef": ["ig"], "stem": ["maybe"]}, Setup()
    )
    assert setup == Setup(fef="ig")
    assert len(notes) == 3


def test_an_experiment_reopens_whole(toy):
    *_, result = run_comparison(toy, SETUP)
    outcome = Outcome(("w2",), 0.5, 0.75, 0.7)
    setup = Setup("upload", ReadOptions(separator=";"), banned=("tea",))
    assert from_query(to_query(setup, Setup()), Setup())[0] == setup
    text = saving.dumps(saving.Experiment(setup, "toy", "abc", 13, outcome, Setup("toy"), result, SETUP))
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert saving.is_experiment(text.encode(encoding))
        opened = saving.loads(text.encode(encoding))
        assert (opened.setup, opened.baseline, opened.outcome, opened.comparison_setup) == (
            setup,
            Setup("toy"),
            outcome,
            SETUP,
        )
        pd.testing.assert_frame_equal(opened.comparison.tests, result.tests)


def test_a_file_of_format_1_keeps_opening(samples):
    opened = saving.loads((samples / "experiment-format-1.json").read_bytes())
    assert (opened.setup.fef, opened.setup.folds, opened.outcome.terms) == ("s", 2, ("w2", "w4", "w8", "w6"))
    assert opened.corpus_digest == fsel.load("toy").digest
    assert len(opened.comparison.folds) == 4


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format_version": 2}, "newer fsel"),
        ({"settings": {"corpus": "/data/x.csv"}}, "Unknown corpus"),
        ({"settings": {"folds": "ten"}}, "folds must be"),
        ({"settings": {"reading": {"separator": 5}}}, "separator"),
        ({"corpus": None}, "missing or wrong"),
        ({"selection": {"terms": [], "coverage": "x"}}, "missing or wrong"),
    ],
)
def test_a_damaged_experiment_is_refused(samples, change, words):
    content = json.loads((samples / "experiment-format-1.json").read_text()) | change
    with pytest.raises(fsel.InputError, match=words):
        saving.loads(json.dumps(content).encode())


def test_the_snippet_repeats_the_run(samples):
    path = samples / "stray-class.csv"
    setup = Setup(
        "upload",
        ReadOptions(label_column="label"),
        ("weather",),
        word_pairs=True,
        selector="mfd",
        per_document=3,
        banned=("goal",),
        seed=4,
    )
    names = {}
    exec(snippet(setup, str(path)), names)
    *_, result = run_comparison(
        fsel.vectorize(fsel.load(path, drop_classes=["weather"]), word_pairs=True), setup
    )
    pd.testing.assert_frame_equal(names["result"].folds, result.folds)
    assert "goal" not in names["terms"]


def test_formulas_stay_text():
    table = pd.DataFrame({"label": ["=1+1", "@x", " +a", "-1", "café"], "score": [-0.5] * 5})
    lines = csv_bytes(table).decode("utf-8").splitlines()
    assert lines == ["\ufefflabel,score", "'=1+1,-0.5", "'@x,-0.5", "' +a,-0.5", "-1,-0.5", "café,-0.5"]


def test_sklearn_reads_the_reduced_matrix(toy):
    X, y = load_svmlight_file(io.BytesIO(svmlight_bytes(toy, [3, 8, 0, 4])))
    assert X.toarray()[:3].tolist() == [[0, 0, 0, 0], [1, 0, 0, 1], [1, 1, 1, 0]]
    assert y.tolist() == [1] * 5 + [2] * 8
