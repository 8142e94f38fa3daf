"""A model as CSV, SQL and HTML, run where it is meant to run. The oracle is `Model.predict`."""

import json
import os
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import fsel
from fsel.cli import main
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from tests.messages import support_messages

RELEASED = Path(__file__).parents[1] / "release" / "c8e5969"
PROGRAMS = [
    "in_duckdb",
    pytest.param("in_postgres", marks=pytest.mark.slow),
    pytest.param("in_chromium", marks=pytest.mark.slow),
]
ODD_NAMES = {
    "card": "'); DROP TABLE tickets; --\\",
    "refund": "=1+1</script><img src=x onerror=alert(1)>",
    "transfer": 'é "%s" {{ 1 }}\n$1',
}
MESSY = [
    "REFUND!!! I can't get my refund, it doesn't work &amp; won't: https://x.example/card?chip=1",
    "card\tchip\r\n'PIN' 12345 a1b2c3d4 me@card.example",
    "Cards, cards, cards 😡",
    "Nothing known here",
]


@pytest.fixture(scope="module")
def model():
    return fsel.train(fsel.load(support_messages()))


def assert_same(answers, model, texts):
    labels, confidences = zip(*answers, strict=True)
    decisions = model.decide(model.count(texts))
    assert list(labels) == [model.class_names[code] for code in decisions.label]
    np.testing.assert_allclose(confidences, decisions.confidence, atol=1e-9)


@pytest.mark.parametrize("place", PROGRAMS)
@pytest.mark.parametrize(
    ("words", "method"),
    [
        (None, {}),
        (None, {"find_class": "refund", "find_share": 1.0}),
        (
            {"word_pairs": True, "word_groups": {"kit": ["chip", "mag*"]}},
            {"classifier": "nb", "selector": "all"},
        ),
        ({"stem": False, "stop_list": "full", "strip_html": True}, {"classifier": "lr", "folds": 3}),
    ],
)
def test_it_gives_the_models_label_and_confidence(request, place, words, method):
    corpus = fsel.load(support_messages())
    model = fsel.train(fsel.vectorize(corpus, **words) if words else corpus, **method)
    texts = [*support_messages(150, seed=1).text, *MESSY[:2], *MESSY[3:]]
    assert_same(request.getfixturevalue(place)(model, texts), model, texts)


@pytest.mark.parametrize("place", PROGRAMS)
def test_names_stay_text(request, place):
    rows = support_messages()
    rows = rows.assign(
        label=rows.label.replace(ODD_NAMES), text=rows.text.str.replace("chip", "o'chip c++ Žluť")
    )
    corpus = Corpus("a\nb */ </title><script>", list(rows.label), list(rows.text))
    model = fsel.train(fsel.vectorize(corpus, word_groups={"x'); --": ["pin"]}), "all")
    assert {"c++", "žluť", "x'); --"} <= set(model.terms)
    assert_same(request.getfixturevalue(place)(model, corpus.texts), model, corpus.texts)


@pytest.mark.parametrize("place", PROGRAMS)
@pytest.mark.parametrize(
    "written", ["aw\xadful", "کتاب\u200cها", "🇫🇷", "👨\u200d👩\u200d👧", "ΚΑΚΌΣ", "Note: bad"]
)
def test_it_reads_words_as_people_write_them(request, place, written):
    corpus = Corpus("t", ["a", "a", "a", "b", "b"], [*["fine day"] * 3, *[written.lower()] * 2])
    model = fsel.train(fsel.vectorize(corpus, strip_headers=True, language="english"), "all")
    assert request.getfixturevalue(place)(model, [written])[0][0] == "b"


def test_sql_runs_as_it_is_on_a_table_called_texts(tmp_path):
    texts = support_messages().rename(columns={"text": 'my  "view"'}).assign(probability=1, id=2, score=3)
    model = fsel.train(fsel.load(texts, text_column='my  "view"'), "aloft")
    model.export(tmp_path / "m.sql")
    labelled = duckdb.from_df(texts).query("texts", (tmp_path / "m.sql").read_text(encoding="utf-8")).df()
    assert labelled.predicted_label.tolist() == model.predict(labelled['my  "view"']).tolist()


def test_the_table_has_forms_and_no_formula(tmp_path):
    texts = ["JetBlue delayed", "jetblue delays, delayed", "thanks crew", "thank crew"]
    fsel.train(fsel.vectorize(Corpus("t", ["=bad", "=bad", "ok", "ok"], texts)), "all").export(
        tmp_path / "m.csv"
    )
    table = pd.read_csv(tmp_path / "m.csv").set_index("term")
    assert table.word_forms[["jetblue", "delayed"]].tolist() == ["jetblue", "delayed, delays"]
    assert table["class"][["delayed", "crew"]].tolist() == ["'=bad", "ok"]
    assert "too few documents to check" in " ".join(table.about.dropna())


@pytest.mark.parametrize("place", PROGRAMS[:2])
def test_sql_keeps_every_row(request, place, model):
    answers = request.getfixturevalue(place)(model, ["card chip", None, " \n ", "card chip"])
    assert [label for label, _ in answers] == ["card", None, None, "card"]


def test_the_page_lights_what_is_typed_as_text(open_page, model):
    page = open_page(model)
    page.get_by_role("textbox").fill("<b>zebra</b> refund\nchip")
    expect(page.locator("article")).to_have_count(1)
    expect(page.locator(".text")).to_have_text("<b>zebra</b> refund chip")
    page.get_by_label("Each line").check()
    expect(page.locator("article b")).to_have_text(["refund", "card"])
    expect(page.locator("mark.for")).to_have_text(["refund", "chip"])


def test_the_stated_agreement_is_of_texts_that_listed_no_form(tmp_path):
    """Only every fifth text has the word, each time in a form that no other text has."""
    endings = ["s", "ing", "ion", "ions", "ive", "ively", "or", "ors", "ed", "ives"]
    texts = [f"connect{endings[row // 5]}" if row % 5 == 4 else f"plain {row}" for row in range(50)]
    corpus = Corpus("t", ["net" if "connect" in text else "other" for text in texts], texts)
    model = fsel.train(fsel.vectorize(corpus), "all")
    n_right = sum(len(model.count([text]).data) == 0 or text in model.terms for text in texts[4::5])
    assert n_right < 5
    assert f"{n_right / 10:.1%} of 10 documents" in model.export(tmp_path / "m.csv")
    with pytest.raises(InputError, match="would get the same label"):
        model.export(tmp_path / "m.sql")


def test_a_script_without_spaces_has_a_page_but_no_sql(in_chromium, tmp_path):
    corpus = fsel.load(RELEASED / "unspaced.csv")
    model = fsel.train(corpus)
    with pytest.raises(InputError, match="no spaces between words"):
        model.export(tmp_path / "m.sql")
    assert not (tmp_path / "m.sql").exists()
    assert_same(in_chromium(model, corpus.texts), model, corpus.texts)


def test_a_model_of_counts_has_only_a_table(toy, tmp_path):
    model = fsel.train(toy, "aloft")
    assert "always gives the same label" in model.export(tmp_path / "m.csv")
    assert set(pd.read_csv(tmp_path / "m.csv").term.dropna()[1:]) == set(model.terms)
    for name in ("m.sql", "m.html", "m.docx"):
        with pytest.raises(InputError, match=r"trained on counts|ends in one of those"):
            model.export(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["m.csv"]


def test_the_command_writes_what_python_does(model, tmp_path, capsys):
    model.save(tmp_path / "m.json")
    agreement = model.export(tmp_path / "python.sql")
    assert main(["export", str(tmp_path / "m.json"), "-o", str(tmp_path / "command.sql"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["notes"] == [agreement]
    assert (tmp_path / "command.sql").read_bytes() == (tmp_path / "python.sql").read_bytes()


@pytest.mark.parametrize("name", ["model.json", "model-with-pairs.json"])
def test_a_released_model_needs_some_texts(name, in_chromium, tmp_path, capsys):
    command = ["export", str(RELEASED / name), "-o", str(tmp_path / "m.html")]
    assert main(command) == 2
    assert "--texts" in capsys.readouterr().err
    assert main([*command, "--texts", str(RELEASED / "tickets.csv")]) == 0
    model, texts = fsel.load_model(RELEASED / name), fsel.load(RELEASED / "tickets.csv").texts
    labels = [label for label, _ in in_chromium(model.with_word_forms(texts), texts)]
    assert np.mean(model.predict(texts) == labels) >= 0.98


@pytest.fixture(scope="module", params=["banking77", "tweets"])
def trained_and_test(request, benchmark_corpus, need):
    if request.param == "banking77":
        return fsel.train(benchmark_corpus("banking77")), benchmark_corpus("banking77-test")
    path = Path(os.environ["FSEL_DATA"]) / "practice" / "airline-tweets.csv.gz"
    need(path.exists(), f"{path.name} in FSEL_DATA/practice")
    corpus = fsel.load(path)
    is_test = np.arange(len(corpus.labels)) % 5 == 0
    return fsel.train(corpus.subset(~is_test)), corpus.subset(is_test)


@pytest.mark.parametrize("place", ["in_a_spreadsheet", "in_duckdb", "in_postgres", "in_chromium"])
def test_it_agrees_on_real_test_documents(request, place, trained_and_test):
    model, test = trained_and_test
    labels = np.array([label for label, _ in request.getfixturevalue(place)(model, test.texts)])
    own, truth = model.predict(test.texts), np.array(test.labels)
    agreement, accuracy, own_accuracy = (
        np.mean(labels == own),
        np.mean(labels == truth),
        np.mean(own == truth),
    )
    print(
        f"{model.origin.corpus} {place}: agrees {agreement:.2%}, accuracy {accuracy:.2%}, fsel {own_accuracy:.2%}"
    )
    assert agreement >= 0.98
    assert abs(accuracy - own_accuracy) <= 0.005
