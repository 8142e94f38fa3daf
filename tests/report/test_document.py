"""`fsel report` and `fsel train`."""

import html
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from markupsafe import escape
from sklearn.metrics import precision_recall_fscore_support

import fsel
from fsel.cli import main
from fsel.report.document import appendix
from fsel.study.data import Data
from fsel.study.report_results import gather
from fsel.study.spec import Spec
from tests.messages import support_messages

LABEL = '<img src=x onerror="alert(1)">'


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = support_messages().replace({"card": LABEL})
    rows.loc[0, "text"] += " Zoë-Müller's café très déçue"
    rows.to_csv("<u>train.csv", index=False, encoding="cp1252")
    test = support_messages(100, seed=1).replace({"card": LABEL})
    test.text += " <script>"
    test.to_csv("test.csv", index=False)
    return [*rows.text, *test.text]


def report(*flags):
    assert main(["report", "<u>train.csv", "--test", "test.csv", "--workers=1", "-o", "r.html", *flags]) == 0
    with open("r.html", encoding="utf-8") as stream:
        return stream.read()


def test_it_holds_no_text_unless_asked_and_text_stays_text(files):
    plain, quoting = report(), report("--with-texts")
    assert not any(escape(text) in plain for text in files)
    assert "Müller" not in plain
    assert any(escape(text) in quoting for text in files)
    for page in (plain, quoting):
        assert escape(LABEL) in page
        assert not re.search(r"<(script|img|u|link|a)\b|url\(|https?:", page)


@pytest.mark.parametrize(
    "split",
    [
        (),
        ("--test", "test.csv"),
        ("--split-column", "split"),
        ("--time-column", "date"),
        ("--group-column", "author"),
    ],
)
def test_its_code_repeats_its_numbers_under_each_kind_of_split(files, split):
    flags = [
        "--selectors",
        "vr",
        "l1",
        "--fefs",
        "ig",
        "chi",
        "--n-features",
        "12",
        "--ban",
        "pin",
        "--folds",
        "3",
    ]
    arguments = ["report", "<u>train.csv", "--workers=1", "-o", "r.html", "--measure", "macro_f1"]
    assert main([*arguments, *flags, *split]) == 0
    page, program = html.unescape(Path("r.html").read_text(encoding="utf-8")), {}
    exec(re.search("<code>(.*)</code>", page, re.DOTALL)[1], program)

    model = program["model"]
    assert program["terms"] == fsel.select(program["matrix"], "vr", "ig", n_features=12, banned=["pin"])
    if not {"--split-column", "--time-column"} & set(split):  # there the model learns from only some rows
        assert model.terms == program["terms"]
    assert f"12 terms sort {model.held_out.accuracy:.1%} of unseen documents correctly" in page
    assert "Naive Bayes on terms from VR under IG." in page
    for row in model.held_out.classes.query("0 < f1 < 1").itertuples():
        assert f"<td>{row.held_out}</td><td>{row.f1:.1%}</td>" in page
    assert f"ALOFT takes {len(program['rival_terms'])} terms" in page
    assert program["result"].verdict("macro_f1") in page

    curves = [program["curve"], program["curve_2"]]  # L1 is run at fewer sizes than VR
    scores = [score for curve in curves for score in curve.scores]
    assert replace(curves[0], scores=scores, pooled=_pooled(curves)).verdict("macro_f1") in page
    assert curves[0].scored_on in page


def _pooled(curves):
    return curves[0].pooled and {key: scores for curve in curves for key, scores in curve.pooled.items()}


def test_scores_by_class_are_scikit_learns(messages):
    result = fsel.compare(messages, ["vr"], n_features=4, folds=3)
    rows, predicted = result.predictions(next(iter(result.values)))
    expected = precision_recall_fscore_support(messages.codes[rows], predicted, zero_division=0)
    table = result.by_class()
    assert table["class"].tolist() == list(messages.classes)
    for column, values in zip(("precision", "recall", "f1", "held_out"), expected, strict=True):
        assert table[column].tolist() == pytest.approx(values.tolist())


def test_train_scores_the_model_that_it_saves(files, capsys):
    assert (
        main(["train", "<u>train.csv", "--test", "test.csv", "--classifier", "lr", "-o", "m.json", "--json"])
        == 0
    )
    test = fsel.load("test.csv")
    accuracy = (fsel.load_model("m.json").predict(test.texts) == test.labels).mean()
    assert json.loads(capsys.readouterr().out)["held_out"]["accuracy"] == accuracy


@pytest.mark.parametrize(
    "words", ["train test.csv -o test.csv", "report test.csv -o .", "train toy -o m --classifier rf"]
)
def test_nothing_is_written_over_or_in_vain(files, words):
    assert main(words.split()) == 2
    assert len(fsel.load("test.csv").labels) == 100


def test_the_table_keeps_one_row_whichever_selector_is_tested(messages):
    def tables(tested):
        spec = Spec().change(selectors=("aloft", "vr", "mrmr"), folds=3, tested=tested)
        section = appendix.verdict(gather(Data(messages.corpus, messages, spec, messages.corpus)))
        return section["scores"].to_string(), section["tests"].to_string()

    (scores, tests), (other_scores, other_tests) = tables(None), tables("mrmr")
    assert scores == other_scores
    assert (tests.count("mRMR"), other_tests.count("mRMR")) == (1, 2)


@pytest.mark.parametrize("words", [["train", "toy"], ["report", "toy"], ["predict", "m.json", "rows.csv"]])
def test_no_command_writes_over_its_plugin(plugin, capsys, words):
    path = plugin('fsel.register("mine", lambda X, y: X.getnnz(axis=0))')
    assert main([*words, "--plugin", str(path), "-o", str(path)]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert path.read_text().startswith("import fsel")


def test_a_size_that_is_only_the_comparisons_stays_out_of_the_models_code(files):
    flags = "--selector aloft --selectors vr aloft --n-features 20 --folds 2 --workers=1"
    assert main(["report", "<u>train.csv", "-o", "r.html", *flags.split()]) == 0
    page, program = html.unescape(Path("r.html").read_text(encoding="utf-8")), {}
    exec(re.search("<code>(.*)</code>", page, re.DOTALL)[1], program)
    assert program["model"].terms == fsel.select(program["matrix"], "aloft")


def test_the_report_takes_a_pin_that_only_its_model_has(files, capsys):
    report = ["report", "<u>train.csv", "-o", "r.html", "--folds", "2", "--workers=1", "--pin"]
    assert main([*report, "card pin"]) == 0
    assert "pinned=['card pin']" in html.unescape(Path("r.html").read_text(encoding="utf-8"))
    assert "<td>card pin</td>" in Path("r.html").read_text(encoding="utf-8").split("<h2>The corpus")[0]
    assert main([*report, "card zebra"]) == 2
    assert "not a term" in capsys.readouterr().err
