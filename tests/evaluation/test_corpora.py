import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.stats import friedmanchisquare

import fsel
from fsel.cli import main
from fsel.corpus.corpus import Corpus
from fsel.evaluation import driver
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.friedman import Ranking
from fsel.evaluation.keys import Key
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import FoldScore, Result


def ranking(scores):
    return Ranking(pd.DataFrame(scores).rename(columns=str))


def made_up(means, selectors=("aloft", "vr", "l1")):
    """Corpora × selectors, each with two folds close to its mean."""
    results = {}
    for number, row in enumerate(means):
        scores = [
            FoldScore(Key(name, "", "nb"), fold, dict.fromkeys(MEASURES, mean + wobble) | {"n_features": 7})
            for name, mean in zip(selectors, row, strict=True)
            for fold, wobble in enumerate((-0.001, 0.001))
        ]
        results[f"c{number}"] = Result(scores, [], 2)
    return CorporaResult(results)


@pytest.mark.parametrize("seed", range(5))
def test_friedmans_test_equals_scipys_with_ties(seed):
    scores = np.random.default_rng(seed).integers(5, size=(8 + seed, 3 + seed)) / 5
    theirs = friedmanchisquare(*scores.T)
    assert (ranking(scores).statistic, ranking(scores).p) == pytest.approx((theirs.statistic, theirs.pvalue))


def test_the_critical_difference_is_the_one_in_demsars_example():
    assert ranking(np.zeros((14, 4))).critical_difference == pytest.approx(1.25, abs=0.005)


def test_groups_join_the_methods_that_are_closer_than_the_critical_difference():
    """Over ten corpora it is 1.48, so each of four methods in a fixed order is level with the next."""
    assert ranking([[4, 3, 2, 1]] * 10).groups == [["0", "1"], ["1", "2"], ["2", "3"]]
    assert ranking([[4, 3, 2, 1]] * 5).groups == ranking(np.ones((10, 4))).groups == [["0", "1", "2", "3"]]


def test_ranks_wins_ties_and_losses_by_hand():
    result = made_up([[0.9, 0.8, 0.7], [0.8, 0.8, 0.9], [0.9, 0.7, 0.8]])
    ranks = result.ranks().set_index("method")
    assert ranks.mean_rank.to_dict() == {"ALOFT": 1.5, "L1 SVM": 2, "VR": 2.5}
    assert ranks.loc[["VR", "L1 SVM"], ["wins", "ties", "losses"]].to_numpy().tolist() == [
        [2, 1, 0],
        [2, 0, 1],
    ]
    assert result.testing("l1").ranks().set_index("method").wins["ALOFT"] == 1


@pytest.mark.parametrize(
    ("means", "words"),
    [
        ([[0.9, 0.8, 0.7]] * 5, "over 5 corpora, 1.00. That is too few corpora to conclude anything"),
        ([[0.9, 0.8, 0.7]] * 6, "It is clearly ahead of L1 SVM, but not of VR"),
        (
            [[0.9, 0.8, 0.7], [0.7, 0.8, 0.9]] * 3,
            "share the best mean rank over 6 corpora, 2.00. The differences could",
        ),
    ],
)
def test_the_verdict(means, words):
    assert words in made_up(means).verdict()


def test_the_diagram_puts_each_method_at_its_rank_and_joins_the_close_ones():
    svg = ElementTree.fromstring(made_up([[0.9, 0.8, 0.7]] * 6).to_svg())
    lines = [
        (line.get("stroke-width"), line.get("points").split()) for line in svg.iterfind(".//{*}polyline")
    ]
    ticks = [text.get("x") for text in svg.iterfind(".//{*}text") if text.text in "123"]
    assert [points[0].split(",")[0] for width, points in lines if width == "2"] == ticks
    assert sum(width == "4" for width, _ in lines) == 2


def test_each_corpus_gets_what_it_would_alone(docs, topics):
    result = fsel.compare({"docs": docs, "topics": topics}, iter(["aloft", "vr"]), folds=3, banned=["t0"])
    alone = fsel.compare(topics, folds=3, banned=["t0"])
    for name in ("folds", "summary", "tests"):
        table = getattr(result, name)
        assert table.columns[0] == "corpus"
        own = table.query("corpus == 'topics'").drop(columns="corpus").reset_index(drop=True)
        pd.testing.assert_frame_equal(own, getattr(alone, name))
    assert result.table().loc["topics", "VR"] == pytest.approx(
        np.average(alone.folds.query("selector == 'vr'").micro_f1, weights=alone.fold_sizes)
    )


@pytest.mark.parametrize(
    ("options", "columns"),
    [
        ({"selectors": ["aloft"], "fefs": ["chi", "df"]}, ["CHI", "DF"]),
        ({"selectors": ["aloft"], "classifiers": ["nb", "knn"]}, ["Naive Bayes", "kNN"]),
        ({"selectors": ["vr"], "n_features": [2, 4]}, ["2 terms", "4 terms"]),
        ({"selectors": ["aloft"]}, ["ALOFT"]),
    ],
)
def test_the_methods_are_whatever_differs(toy, topics, options, columns):
    result = fsel.compare({"toy": toy, "topics": topics}, folds=3, **options)
    assert result.table().columns.tolist() == columns
    assert f"Terms & {' & '.join(columns)} " in result.to_latex()
    assert all(f"<th>{column}</th>" in result._repr_html_() for column in columns)


def test_a_method_with_another_number_of_terms_shows_it(toy, topics):
    result = fsel.compare({"toy": toy, "topics": topics}, ["vr", "all"], n_features=4, folds=2)
    assert re.search(r"topics & 4 & .* \(60\) ", result.to_latex())
    assert result.verdict().endswith("The methods differ in their numbers of terms.")
    assert "differ in their" not in fsel.compare({"toy": toy, "topics": topics}, folds=2).verdict()


@pytest.mark.parametrize(("argument", "verb"), [("banned", "ban"), ("pinned", "pin")])
def test_a_word_acts_on_the_corpora_that_have_it_and_one_that_none_has_is_refused(
    toy, topics, argument, verb
):
    both = fsel.compare({"topics": topics, "toy": toy}, folds=2, **{argument: ["t0"]})
    assert f"toy: It has no “t0” to {verb}." in both.notes
    assert both.results["topics"].folds.equals(fsel.compare(topics, folds=2, **{argument: ["t0"]}).folds)
    with pytest.raises(fsel.InputError, match="“typo” is a term of none of these corpora"):
        fsel.compare({"topics": topics, "toy": toy}, **{argument: ["t0", "typo"]})


def test_bad_input_names_its_corpus(toy, topics):
    with pytest.raises(fsel.InputError, match=r"On “topics”: .*author"):
        fsel.compare({"topics": topics, "toy": toy}, group_column="author")
    with pytest.raises(fsel.InputError, match="not a Corpus under 'toy'"):
        fsel.compare({"toy": toy.corpus})
    with pytest.raises(fsel.InputError, match="a corpus under each of their names"):
        fsel.compare({"toy": toy}, test=toy.corpus)


def test_the_latex_has_the_score_of_guessing():
    labels = 6 * ["kitchen"] + 2 * ["garden"]
    matrix = fsel.vectorize(Corpus("home", labels, [f"{label} number{i}" for i, label in enumerate(labels)]))
    lines = fsel.compare({"home": matrix}, folds=2).to_latex().splitlines()
    assert lines[3].endswith(r"& Guessing the largest class \\")
    assert next(line for line in lines if line.startswith("home")).endswith(r"& 75.0 \\")


def test_the_latex_compiles_with_awkward_names(need, toy, plugin, tmp_path):
    need(shutil.which("pdflatex"), "pdflatex with booktabs")
    fsel.register("my_score", lambda X, y: X.getnnz(axis=0))
    western = bytes(range(32, 256)).decode("cp1252", "ignore")
    names = ["R&D_50% #1 {$x^2$} ~\\input", "[draft]", "*", "新闻 😍\n\nновости", western]
    options = {"fefs": ["chi", "my_score"], "classifiers": ["nb", "knn"], "folds": 2}
    tables = [
        fsel.compare(dict.fromkeys(names, toy), **options).to_latex(),
        fsel.compare(toy, **options).to_latex(),
    ]
    assert r"R\&D\_50\% \#1 \{\$x\textasciicircum{}2\$\} \textasciitilde{}\textbackslash{}input" in tables[0]
    document = rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{''.join(tables)}\end{{document}}"
    (tmp_path / "paper.tex").write_text(document, encoding="utf-8")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "paper.tex"],
        cwd=tmp_path,
        capture_output=True,
        stdin=subprocess.DEVNULL,
    )
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-1500:]


@pytest.fixture
def fits(monkeypatch):
    """The name of each selector that is scored. Setting ``stop_after`` interrupts the run as Ctrl-C would."""

    class Fits(list):
        stop_after = None

    scored, score = Fits(), driver._FoldRun.score

    def counting(run, candidate):
        if len(scored) == scored.stop_after:
            raise KeyboardInterrupt
        scored.append(candidate.key.selector)
        score(run, candidate)

    monkeypatch.setattr(driver._FoldRun, "score", counting)
    return scored


def test_an_interrupted_command_resumes_and_gives_the_same(fits, plugin, samples, capsys, tmp_path):
    words = ["compare", "toy", str(samples / "clean.csv"), "--folds", "3", "--workers", "1", "--json"]
    assert main([*words, "--no-workspace"]) == 0
    whole = json.loads(capsys.readouterr().out)
    assert not (tmp_path / "workspace").exists()
    fits.clear()
    fits.stop_after = 8  # one corpus, and one fold of the next
    assert main(words) == 130
    fits.stop_after = None
    assert main([*words, "--latex", str(tmp_path / "t.tex"), "--diagram", str(tmp_path / "d.svg")]) == 0
    resumed = json.loads(capsys.readouterr().out)
    assert len(fits) == 12
    assert resumed.pop("notes")[-1].startswith("Resumed: 8 fold scores")
    assert resumed.items() <= whole.items()
    assert "clean.csv" in (tmp_path / "t.tex").read_text() and "ALOFT" in (tmp_path / "d.svg").read_text()


def test_only_what_changed_runs_again(fits, topics, make_matrix, tmp_path):
    def run(matrix=topics, selectors=("aloft", "vr"), **options):
        fits.clear()
        result = fsel.compare({"c": matrix}, selectors, folds=2, workspace=tmp_path, **options)
        ran = list(fits)
        pd.testing.assert_frame_equal(
            result.folds, fsel.compare({"c": matrix}, selectors, folds=2, **options).folds
        )
        return ran

    everything = ["aloft", "vr"] * 2
    assert (run(), run()) == (everything, [])
    assert run(selectors=["aloft", "vr", "cmim"]) == ["cmim"] * 2
    assert run(selectors=["mfd", "vr"]) == ["mfd", "vr"] * 2  # VR now has another size
    for options in ({"seed": 1}, {"banned": ["t1"]}, {"fefs": ["ig"]}, {"classifiers": ["knn"]}):
        assert run(**options) == everything
    assert run(make_matrix(topics.X * 2, topics.y)) == everything
    assert (
        run(fefs=[lambda X, y: X.getnnz(axis=0)]) == run(fefs=[lambda X, y: -X.getnnz(axis=0)]) == everything
    )
    for cell in (tmp_path / "cells").iterdir():
        cell.write_text(cell.read_text().replace('"micro_f1": ', '"micro_f1": -'))
    assert run() == everything


def test_a_single_split_resumes_with_its_tests(fits, docs, tmp_path):
    test = Corpus("test", docs.corpus.labels[::5], docs.corpus.texts[::5])
    first, again = (fsel.compare({"c": docs}, test={"c": test}, workspace=tmp_path) for _ in range(2))
    assert len(fits) == 2
    pd.testing.assert_frame_equal(first.tests, again.tests)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("toy toy", "named twice"),
        ("toy nowhere.csv", "nowhere.csv"),
        ("toy scipy-docs --test toy", "--test goes with one corpus"),
        ("toy scipy-docs --diagram d.pdf", "ends in .svg"),
        ("toy --diagram d.svg", "Name more than one"),
    ],
)
def test_the_command_refuses_before_any_work(fits, plugin, capsys, words, message):
    assert main(["compare", *words.split(), "--workers", "1"]) == 2
    assert message in capsys.readouterr().err
    assert not fits
