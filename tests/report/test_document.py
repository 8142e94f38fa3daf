"""`fsel report` and `fsel train`."""

import html
import json
import re

import pytest

import fsel
from fsel.cli import main
from fsel.report.document import sections
from fsel.study.counting import Data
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
    assert not any(html.escape(text) in plain for text in files)
    assert "Müller" not in plain
    assert any(html.escape(text) in quoting for text in files)
    for page in (plain, quoting):
        assert html.escape(LABEL) in page
        assert not re.search(r"<(script|img|u|link|a)\b|url\(|https?:", page)


def test_its_code_repeats_its_numbers(files):
    page, program = report("--selector", "vr", "--n-features", "12", "--ban", "pin"), {}
    assert len(re.findall("<h2>", page)) == 9
    exec(html.unescape(re.search("<code>(.*)</code>", page, re.DOTALL)[1]), program)
    assert program["model"].terms == program["terms"]
    assert len(program["terms"]) == 12
    for name in ("result", "curve"):
        assert html.escape(program[name].verdict()) in page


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
        section = sections.verdict(gather(Data(messages.corpus, messages, spec)))
        return re.findall(r"<table.*?</table>", section, re.DOTALL)

    (scores, tests), (other_scores, other_tests) = tables(None), tables("mrmr")
    assert scores == other_scores
    assert (tests.count("mRMR"), other_tests.count("mRMR")) == (1, 2)


@pytest.mark.parametrize("words", [["train", "toy"], ["report", "toy"], ["predict", "m.json", "rows.csv"]])
def test_no_command_writes_over_its_plugin(plugin, capsys, words):
    path = plugin('fsel.register("mine", lambda X, y: X.getnnz(axis=0))')
    assert main([*words, "--plugin", str(path), "-o", str(path)]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert path.read_text().startswith("import fsel")
