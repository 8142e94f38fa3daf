"""Every page and URL parameter, a saved experiment and a lesson link, in a browser."""

import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

import fsel

PREPROCESSING = {
    "preset": "paper",
    "language": "english",
    "stem": False,
    "stop_words": ["array", "shape"],
    "min_df": 3,
    "word_pairs": True,
    "strip_html": True,
    "strip_headers": True,
    "drop_empty": True,
}


def link(url, page, **parameters):
    switches = {name: int(value) for name, value in parameters.items() if isinstance(value, bool)}
    return f"{url}{page}?{urlencode(parameters | switches, doseq=True)}"


def shows(page, words):
    expect(page.get_by_text(words).first).to_be_attached()


def upload(page, path):
    page.locator("input[type=file]").first.set_input_files(path)


@pytest.mark.parametrize("path", ["/", "/corpus", "/explore", "/compare", "/class-specific", "/papers"])
def test_pages(url, visitor, path):
    page = visitor(link(url, path, corpus="toy"))
    shows(page, re.compile("term", re.IGNORECASE))
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    assert urlsplit(page.url).path == path
    assert page.get_by_text("Page not found").count() == page.get_by_test_id("stException").count() == 0


def test_the_corpus_and_preprocessing_parameters(url, visitor):
    matrix = fsel.vectorize(fsel.load("scipy-docs", drop_classes=["fft", "stats"]), **PREPROCESSING)
    page = visitor(link(url, "/corpus", corpus="scipy-docs", drop_classes=["fft", "stats"], **PREPROCESSING))
    shows(page, f"{len(matrix.y):,} documents")
    shows(page, f"{len(matrix.terms):,} terms")


def test_reading_options_wait_for_their_upload(url, visitor, files):
    page = visitor(link(url, "/corpus", corpus="upload", reading=json.dumps({"label_column": "shift"})))
    upload(page, files / "desk.csv")
    shows(page, "16 documents in 2 classes")


@pytest.mark.parametrize(
    "selection",
    [
        {"selector": "vr", "fef": "ig", "n_features": 17},
        {
            "selector": "mfd",
            "fef": "bns",
            "per_document": 3,
            "banned": ["array", "input"],
            "pinned": ["zero"],
        },
    ],
)
def test_the_selection_parameters(url, visitor, docs, selection):
    shows(visitor(link(url, "/explore", **selection)), f"{len(fsel.select(docs, **selection))} terms")


def test_the_comparison_parameters(url, visitor, docs):
    asked = {"selectors": ["vr", "class-specific"], "fefs": ["ig"], "classifiers": ["knn"], "n_features": 30}
    asked |= {"folds": 3, "seed": 5, "group_duplicates": True}
    page = visitor(link(url, "/compare", all_terms=False, **asked))
    scores = fsel.compare(docs, **asked).folds.groupby("selector").micro_f1.mean()
    run, result = page.get_by_role("button", name="Run the comparison"), page.get_by_text(f"{scores.vr:.1%}")
    run.or_(result).first.wait_for()
    if run.count():
        run.click()
    for score in scores:
        shows(page, f"{score:.1%}")
    assert parse_qs(urlsplit(page.url).query)["all_terms"] == ["0"]


def test_a_value_that_makes_no_sense_is_ignored_with_a_note(url, visitor):
    page = visitor(link(url, "/explore", corpus="toy", fef="s", folds="many"))
    shows(page, "ignored")
    shows(page, "4 terms")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("chapter=rows&step=1", "D1 contains w2 and w7"),
        ("chapter=scores&step=1&scores=chi", "w8 has the highest score"),
        ("chapter=vr&step=1&present=1", "Number 1 is w4"),
        ("chapter=aloft&step=1&predict=1", "Which term does D1 pick?"),
        ("chapter=side-by-side", "With 4 terms each"),
        ("chapter=classify", "Does covering every document help?"),
        ("chapter=limits", "smallest cover"),
        ("chapter=real", "real corpus"),
    ],
)
def test_the_lessons_parameters(url, visitor, query, words):
    shows(visitor(f"{url}/?{query}"), words)


def test_a_saved_lesson_link(url, visitor, files):
    page = visitor(url + (files / "lesson-link.txt").read_text().strip())
    shows(page, "D1 has “bread” and “warm”; the best score, 9, belongs to “bread”")
    shows(page, "penalty")


def test_a_saved_experiment(url, visitor, files):
    page = visitor(f"{url}/corpus")
    upload(page, files / "experiment.json")
    shows(page, "58.3%")
    upload(page, files / "desk.csv")
    shows(page, "The corpus is the same")
    shows(page, "12 documents in 2 classes")
    parts = (
        "preset=paper",
        "fef=ig",
        "banned=printer",
        "pinned=badge",
        "classifiers=knn",
        "folds=3",
        "seed=5",
    )
    page.wait_for_url(lambda address: all(part in address for part in parts))
    page.get_by_role("link", name="Compare", exact=True).click()
    shows(page, "No clear difference between ALOFT and MFD")
