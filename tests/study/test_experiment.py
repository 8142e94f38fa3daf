import json
from pathlib import Path

import pandas as pd
import pytest

import fsel
from fsel.corpus.reading import ReadOptions
from fsel.storage import experiment as saving
from fsel.storage.experiment import Experiment, Saved
from fsel.study.comparing import run_comparison
from fsel.study.data import count_terms
from fsel.study.exploration import SelectionSummary
from fsel.study.spec import Spec

SPEC = Spec().change(
    corpus="toy", fef="s", banned=("w4",), fefs=("s", "ig"), folds=3, classifiers=("nb", "knn")
)
RELEASED = Path(__file__).parents[1] / "release" / "files" / "experiment.json"


def test_an_experiment_reopens_whole(toy):
    *_, result = run_comparison(toy, SPEC)
    summary = SelectionSummary(("w2",), 0.5, 0.75, 0.7)
    spec = Spec().change(corpus="upload", reading=ReadOptions(separator=";"), banned=("tea",))
    text = saving.dumps(Experiment(spec, "toy", "abc", 13, Spec(), Saved(SPEC, summary), Saved(SPEC, result)))
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert saving.is_experiment(text.encode(encoding))
        opened = saving.loads(text.encode(encoding))
        assert (opened.spec, opened.baseline, opened.selection.result) == (spec, Spec(), summary)
        assert opened.selection.spec == opened.comparison.spec == SPEC
        pd.testing.assert_frame_equal(opened.comparison.result.folds, result.folds)
        pd.testing.assert_frame_equal(opened.comparison.result.tests, result.tests)


def test_a_single_split_reopens_with_its_tests_and_intervals(messages):
    spec = Spec().change(corpus="upload", time_column="date")
    *_, result = run_comparison(messages, spec)
    text = saving.dumps(Experiment(spec, "messages", "abc", 1, comparison=Saved(spec, result)))
    opened = saving.loads(text.encode()).comparison.result
    assert opened.scored_on == result.scored_on
    pd.testing.assert_frame_equal(opened.summary, result.summary)
    pd.testing.assert_frame_equal(opened.testing("vr").tests, result.testing("vr").tests)


def holds(new, old):
    if not isinstance(old, dict):
        return new == old
    return all(holds(new[key], value) for key, value in old.items())


def test_format_1_is_saved_again_with_all_that_it_held():
    again = json.loads(saving.dumps(saving.loads(RELEASED.read_bytes())))
    assert holds(
        again, json.loads(RELEASED.read_bytes()) | {"format_version": 4, "fsel_version": fsel.__version__}
    )


def test_a_comparison_of_format_1_ignored_n_unless_its_leader_took_one():
    def n_of(**settings):
        content = json.loads(RELEASED.read_bytes())
        content["comparison"]["settings"] |= {"n_features": 20} | settings
        return saving.loads(json.dumps(content).encode()).comparison.spec["n_features"]

    assert (n_of(selector="vr", selectors=None), n_of(selectors=["vr", "l1"])) == (None, 20)


def test_a_file_of_format_1_keeps_opening(samples):
    opened = saving.loads((samples / "experiment-format-1.json").read_bytes())
    assert (opened.spec["fef"], opened.spec["folds"], opened.selection.result.terms) == (
        "s",
        2,
        ("w2", "w4", "w8", "w6"),
    )
    assert opened.corpus_digest == fsel.load("toy").digest
    assert len(opened.comparison.result.folds) == 4


def test_a_file_of_format_1_keeps_the_preprocessing_that_made_it(samples):
    opened = saving.loads((samples / "experiment-format-1-texts.json").read_bytes())
    corpus = fsel.load(samples / "title-and-body-opinions.csv", text_column="body")
    for spec in (opened.spec, opened.baseline, opened.selection.spec, opened.comparison.spec):
        matrix = count_terms(corpus, spec)
        assert tuple(fsel.select(matrix)) == opened.selection.result.terms
    again = fsel.compare(matrix, folds=3).folds.micro_f1
    assert sorted(again) == pytest.approx(sorted(opened.comparison.result.folds.micro_f1))
    assert "ll" not in fsel.vectorize(corpus).terms
    assert saving.loads(saving.dumps(opened).encode()).spec == opened.spec


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format_version": 5}, "newer fsel"),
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
