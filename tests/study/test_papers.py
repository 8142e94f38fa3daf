import json
from pathlib import Path

import pandas as pd
import pytest

from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS
from fsel.papers.published import aloft_tables
from fsel.papers.records import read_record, record_text, result_of, spec_of
from fsel.papers.studies import OTHER_CORPORA, STUDIES, recorded, reproduce
from fsel.report.papers import REPORTS
from fsel.report.papers.aloft import aloft_report
from fsel.report.papers.figures import figure_1
from fsel.study.data import count_terms
from fsel.study.ensemble import run_ensemble


def test_the_published_marks_give_the_papers_claim():
    marks = aloft_tables().mark
    assert ((~marks.str.startswith("<")).sum(), marks.str.startswith(">").sum()) == (58, 37)


@pytest.mark.parametrize("study", ["aloft", "aloft-porter", "class-specific", "terms-sweep"])
def test_every_study_of_a_paper_is_recorded_whole_and_stamped(study):
    records = recorded(study)
    assert tuple(records) == STUDIES[study].corpora
    for corpus, record in records.items():
        assert spec_of(record) == STUDIES[study].spec_for(corpus)
        assert {row["fold"] for row in record["folds"]} == set(range(3 if study == "terms-sweep" else 10))
        assert (record["format_version"], record["seed"]) == (3, 0)
        assert record["preprocessing"]["preset"] == "paper"
        assert {"fsel", "scikit-learn"} <= set(record["versions"])
    assert all(answer.endswith(".") for answer in REPORTS[study](records).answers.values())


def test_a_released_record_opens_whole_and_gains_its_spec():
    data = (Path(__file__).parents[1] / "release" / "files" / "record.json").read_bytes()
    record = read_record(data)
    assert record.items() >= (json.loads(data) | {"format_version": 3}).items()
    assert spec_of(record) == STUDIES["aloft-porter"].spec_for("webkb")


@pytest.mark.parametrize("study", ["aloft", "aloft-porter"])
def test_the_webkb_record_regenerates(benchmark_corpus, study):
    benchmark_corpus("webkb")
    *_, fresh = reproduce(study, "webkb")
    pd.testing.assert_frame_equal(
        pd.DataFrame(fresh["folds"]), pd.DataFrame(recorded(study)["webkb"]["folds"]), atol=1e-9
    )


def test_the_ensembles_record_regenerates_on_its_first_fold(benchmark_corpus):
    record = recorded("class-specific")["reuters-single"]
    spec = spec_of(record).change(baselines=False)
    matrix = count_terms(benchmark_corpus("reuters-single"), spec)
    live, saved = next(run_ensemble(matrix, spec)).scores[0], result_of(record).scores[0]
    # Ties among a document's neighbours fall differently on different processors, which moves a few terms.
    assert live.values["n_features"] == pytest.approx(saved.values["n_features"], rel=0.005)
    assert live.values["micro_f1"] == pytest.approx(saved.values["micro_f1"], abs=0.003)


def test_the_lovins_reading_finds_the_papers_numbers_of_terms_on_20_newsgroups():
    cells = aloft_report(recorded("aloft")).tables["cells"].query("corpus == '20ng'")
    found = cells.groupby("fef").m.first()
    assert found[["bns", "chi", "ig", "mor-skip"]].tolist() == pytest.approx([18, 32, 10, 129], abs=1.01)


def test_beyond_the_papers_covers_every_real_corpus_of_the_catalogue():
    assert set(recorded("small-model")) == {*CATALOGUE, *OTHER_CORPORA} - {"toy", *TEST_SETS.values()}


@pytest.mark.slow
def test_the_small_models_record_regenerates(benchmark_corpus):
    """Rounding differs between processors, and can tip a close choice of terms. So the match is not exact."""
    benchmark_corpus("webkb")
    (fresh,), saved = reproduce("small-model", "webkb"), recorded("small-model")["webkb"]
    assert read_record(record_text(fresh).encode()) == fresh
    assert fresh["peer"]["terms"] == saved["peer"]["terms"]
    for side in ("model", "peer"):
        assert fresh[side]["accuracy"] == pytest.approx(saved[side]["accuracy"], abs=0.01)
    rivals = [[row["accuracy"] for row in record["at_equal_sizes"]] for record in (fresh, saved)]
    assert rivals[0] == pytest.approx(rivals[1], abs=0.015)


def test_the_small_models_report_names_what_went_worst():
    def record(accuracy, stated, rival_accuracy):
        scores = {
            "accuracy": accuracy,
            "macro_f1": 0.5,
            "terms": 100,
            "seconds": 3,
            "calibration_error": 0.01,
        }
        rows = [
            {"size": size, "selector": name, "accuracy": score, "p": 0.01 if size == 100 else 0.5}
            for size in (100, 300)
            for name, score in (("prune", 0.8), ("l1", rival_accuracy))
        ]
        return {
            "model": scores | {"stated": {"accuracy": stated, "low": stated - 0.01, "high": stated + 0.01}},
            "peer": {"accuracy": 0.9, "macro_f1": 0.5, "terms": 5_000, "seconds": 6},
            "majority": 0.3,
            "tested_on": "sample",
            "test_documents": 900,  # for a margin of 2 points, which makes 2.2 with the stated one's
            "at_equal_sizes": rows,
        }

    records = {"a": record(0.92, 0.9, 0.7), "b": record(0.89, 0.92, 0.83)}
    accuracy, rivals, stated, _, time = REPORTS["small-model"](records).answers.values()
    assert "+0.5 points of accuracy from the peer on average, with 2.0% of its terms" in accuracy
    assert "At worst it is -1.0, on b" in accuracy
    assert "first in 1 of 4 tests, level with the best rival in 2, and clearly behind in 1" in rivals
    assert rivals.endswith("3.0 points behind L1 SVM on b with 100.")
    assert stated.startswith("On 1 of 2") and stated.endswith("92.0% for 89.0% on b.")
    assert "took 0.5 times" in time


def test_the_residual_report_names_the_smallest_gain_and_a_loss():
    def record(**means):
        rest = dict.fromkeys(
            ["n_features", "macro_f1", "paper_macro_f1", "train_coverage", "test_coverage"], 1
        )
        rows = [
            {"selector": name, "fef": "", "classifier": "nb", "fold": fold, "micro_f1": mean + wobble} | rest
            for name, mean in means.items()
            for fold, wobble in enumerate((-0.001, 0.001))
        ]
        pairs = [("aloft", "", name, "") for name in ("l1", "residual")]
        return {"folds": rows, "pairs": pairs, "n_folds": 2, "half_size": {"micro_f1": {"nb": [0.75]}}}

    records = {"a": record(aloft=0.7, l1=0.6, residual=0.8), "b": record(aloft=0.8, l1=0.9, residual=0.81)}
    gains, first, half, _ = REPORTS["residual"](records).answers.values()
    assert gains == "With Naive Bayes, from +1.0 points of accuracy on b to +10.0 on a."
    assert first.startswith("No.") and first.endswith("-9.0 to L1 SVM on b with Naive Bayes.")
    assert half.endswith("it does on a. At worst it is 5.0 points short, on b.")


def test_the_report_counts_by_hand():
    """Folds that hit every published mean, but for VR's cells with BNS, which are 4 points off."""
    rows = {}
    for cell in aloft_tables().query("corpus == 'webkb'").itertuples():
        for selector in ("aloft", "vr"):
            mean = getattr(cell, selector) + 4 * (selector == "vr" and cell.fef == "bns")
            for fold, wobble in enumerate((-0.01, 0.01)):
                key = {"selector": selector, "fef": cell.fef, "classifier": cell.classifier, "fold": fold}
                row = rows.setdefault(
                    tuple(key.values()),
                    key | dict.fromkeys(["n_features", "macro_f1", "train_coverage", "test_coverage"], 1),
                )
                row[cell.measure] = mean / 100 + wobble
    pairs = [("aloft", fef, "vr", fef) for fef in ("bns", "chi", "cdm", "ig", "mor")]
    answers = aloft_report({"webkb": {"folds": list(rows.values()), "pairs": pairs, "n_folds": 2}}).answers
    assert answers["Does Table 3 reproduce?"].startswith("36 of 40 F1 cells are within 3 points")


@pytest.mark.parametrize("published", [True, False])
def test_every_point_of_figure_1_is_within_its_axes(published):
    figure = figure_1(aloft_report(recorded("aloft")).tables["cells"], published)
    for trace in figure.traces:
        for name, axis in (("x", figure.x), ("y", figure.y)):
            assert axis["range"][0] < min(trace[name]) and max(trace[name]) < axis["range"][1]
