"""Every page, run by Streamlit's AppTest."""

import re
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

import fsel
from fsel.corpus.catalogue.benchmarks import Document
from fsel.corpus.catalogue.downloads import Archive
from fsel.corpus.catalogue.entries import BENCHMARKS, CATALOGUE, Benchmark
from fsel.study import CORPUS_VARIABLE
from tests.corpus.exports import LABELS, TEXTS, with_columns
from tests.pages.driving import (
    chips,
    choose,
    click,
    compared,
    go,
    id_of,
    link_of,
    pick_map,
    scores,
    settled,
    tab,
    type_word,
    upload,
    widget,
    words,
)

ENSEMBLE_TABS = ["Terms by class", "Balancing", "Follow a document", "Against baselines", "Sweeps"]


def test_settings_hold_across_pages_and_stay_in_the_url(visit):
    app = visit("explore", corpus="toy", fef="s")
    assert pick_map(app)["n"] == 4
    widget(app, "fef").select("ig").run()
    assert widget(go(app, "compare"), "fefs").value == ["ig"]
    assert app.query_params["fef"] in ("ig", ["ig"])


def test_a_bad_link_gives_a_note_and_names_no_file(visit, samples):
    assert "Unknown corpus" in words(visit("lesson", corpus=str(samples / "clean.csv")))
    assert "scipy-docs has" in words(visit("corpus", corpus="local"))


def test_the_corpus_flag(visit, samples, monkeypatch):
    monkeypatch.setenv(CORPUS_VARIABLE, str(samples / "hindi.csv"))
    assert "hindi.csv has 4 documents in 2 classes" in words(visit("corpus"))


def test_one_click_downloads_a_benchmark_or_says_what_to_do(visit, monkeypatch, tmp_path, samples):
    monkeypatch.setenv("FSEL_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("FSEL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=samples)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def serve_as_imdb(file):
            archive = Archive("demo.csv", (f"http://127.0.0.1:{server.server_port}/{file}",), None, 1)
            entry = Benchmark("", "", archive, lambda path: [Document("a", "tea"), Document("b", "milk")], 2)
            monkeypatch.setitem(BENCHMARKS, "imdb", entry)
            monkeypatch.setitem(CATALOGUE, "imdb", entry)

        serve_as_imdb("missing.csv")
        app = click(visit("corpus", corpus="imdb"), "Download it (1 MB)")
        assert "Could not download demo.csv" in app.error[0].value
        serve_as_imdb("clean.csv")
        assert "imdb has 2 documents" in words(click(app, "Download it"))
        server.shutdown()


@pytest.mark.slow
def test_compare_runs_survives_a_page_switch_and_marks_old_results(visit):
    app = visit("compare", corpus="toy", fef="s", seed="7", classifiers="nb,ensemble")
    next(button for button in app.button if button.label == "Run the comparison").click().run()
    go(go(app, "papers"), "compare")
    assert "Using 5 folds" in words(app)
    assert "ALOFT Accuracy" in app.dataframe[0].value
    for title in ("Mistakes", "Coverage", "Terms across folds"):
        tab(app, "compare-tab", title)
    assert "were chosen in all 5" in words(app)
    assert "Out of date" in words(choose(app, "fefs", ["ig"]))


def test_a_short_comparison_runs_by_itself_and_a_long_one_waits(visit, docs):
    app = visit("compare", seed="21")
    assert fsel.compare(docs, seed=21).verdict() in words(app)
    assert scores(choose(app, "fefs", ["ig"]))["FEF"] == "IG"
    assert "Out of date" in words(choose(app, "classifiers", ["rf"]))
    assert "Run the comparison" in [button.label for button in app.button]


@pytest.mark.parametrize(
    ("page", "labels"),
    [
        ("lesson", []),
        ("explore", ["Corpus", "Scores (FEF)", "Selector", "Against"]),
        ("apply", ["Corpus", "Model", "Test on", "Find a share of one class"]),
        ("class_specific", ["Corpus", "All the terms of class"]),
        ("papers", []),
    ],
)
def test_a_page_has_only_the_menus_that_act_on_it(visit, page, labels):
    assert [menu.label for menu in visit(page, corpus="toy").selectbox] == labels


def test_all_that_is_in_force_is_a_chip_that_takes_it_off(visit):
    link = {"banned": "kind", "pinned": "large", "drop_classes": "fft", "stem": "0", "min_df": "3"}
    app = visit("explore", **link)
    assert chips(app) == ["Dropped: fft", "Banned: kind", "Pinned: large", "Stem: off", "Fewest documents: 3"]
    assert "Pinned: large" not in chips(go(app, "class_specific"))
    go(app, "explore")
    for chip in chips(app):
        click(app, chip)
    assert not chips(app)
    assert not link.keys() & app.query_params.keys()


def test_a_setting_that_has_caused_an_error_can_be_taken_off(visit):
    app = visit("explore", min_df="5000")
    assert "No terms are left" in app.error[0].value
    assert not click(app, "Fewest documents: 5000").error


def test_corpus_opens_with_the_first_rows_and_their_roles(visit):
    content = b"id,body,team\n007,red tea,a\n008,green tea,a\n009,late goal,b\n010,own goal,b\n"
    rows = upload(visit("corpus"), Path("export.csv"), content).dataframe[0].value
    assert rows.iloc[0].to_dict() == {"LABEL: team": "a", "TEXT: body": "red tea", "not used: id": "007"}


@pytest.mark.slow
def test_every_sample_is_loaded_or_explained_on_every_page(visit, samples):
    app = visit("corpus")
    for path in sorted([*samples.glob("*.csv"), *samples.glob("*.jsonl")]):
        upload(go(app, "corpus"), path)
        assert bool(app.error) == (path.stem in ("one-class", "digits-only", "signed-amounts"))
        assert app.error or f"{path.name} has" in words(app)
        for page in ("explore", "compare", "class_specific"):
            go(app, page)


def test_a_stray_class_is_named_and_can_be_dropped(visit, samples):
    app = go(upload(visit("corpus"), samples / "stray-class.csv"), "compare")
    assert "“weather”" in app.warning[0].value
    assert "8 documents in 2 classes" in words(go(click(app, "Drop it"), "corpus"))


def test_a_failed_reading_can_be_overridden(visit):
    content = b"text,label,kind\nred tea,x,a\ngreen tea,x,a\nlate goal,x,b\nown goal,x,b\n"
    app = upload(visit("corpus"), Path("export.csv"), content)
    assert "At least two classes" in app.error[0].value
    assert "4 documents in 2 classes" in words(
        settled(widget(app, "reading-label_column").select("kind").run())
    )


def test_the_page_asks_which_of_two_columns_is_the_label(visit):
    data = with_columns(title=TEXTS[::-1], body=TEXTS, team=LABELS, region=["north", "south", "east"] * 4)
    app = upload(visit("corpus"), Path("desk.csv"), data.encode())
    assert "Which column is the label?" in words(app)
    assert "“north”, “south” and “east”, in every row" in words(app)
    assert list(app.dataframe[0].value)[:3] == ["LABEL: team", "TEXT: title", "TEXT: body"]
    assert "12 documents in 3 classes" in words(click(app, "region"))
    assert "Which column" not in words(app)
    assert list(choose(app, "reading-text_column", ["body"]).dataframe[0].value)[1:3] == [
        "TEXT: body",
        "not used: title",
    ]


def test_an_experiment_opens_with_its_results_and_notices_another_corpus(visit, samples):
    path = samples / "experiment-format-1.json"
    app = upload(visit("corpus"), path)
    assert "The corpus is the same" in words(app)
    assert "saved in the experiment file" in words(go(app, "compare"))
    changed = path.read_bytes().replace(b'"sha256": "', b'"sha256": "0')
    assert "The corpus differs" in words(upload(go(app, "corpus"), path, changed))


def test_an_experiment_finds_the_column_that_its_release_took_as_the_text(visit, samples):
    app = upload(visit("corpus"), samples / "experiment-format-1-texts.json")
    assert "The corpus is the same" in words(upload(app, samples / "title-and-body-opinions.csv"))
    assert link_of(app)["stop_list"] == ["full"]
    assert link_of(app)["reading"] == ['{"text_column": "body", "multi_label": "first"}']
    assert "saved in the experiment file" in words(go(app, "compare"))


@pytest.mark.parametrize("corpus", ["toy", "scipy-docs"])
def test_class_specific(visit, corpus):
    app = visit("class_specific", corpus=corpus, folds="2")
    expected = [
        "Ranked on the whole corpus",
        "SMOTE added",
        "Its true class is",
        "five classifiers",
        "7 variants",
    ]
    for title, phrase in zip(ENSEMBLE_TABS, expected, strict=True):
        assert phrase in words(tab(app, "ensemble-tab", title))
    assert "The ensemble's accuracy is" in words(
        click(tab(app, "ensemble-tab", "Against baselines"), "Run 2 folds")
    )


@pytest.mark.slow
def test_sweeps_and_a_typed_document(visit):
    app = tab(visit("class_specific", corpus="toy", folds="2"), "ensemble-tab", "Follow a document")
    assert "Only “A” claims" in words(settled(app.text_input[0].input("w2 w8").run()))
    held_out = widget(app, "held-out")
    assert held_out.value is None
    assert "Its true class is" in words(settled(held_out.select_index(0).run()))
    for sweep in ("terms", "rates", "stages"):
        widget(tab(app, "ensemble-tab", "Sweeps"), "sweep").set_value(sweep).run()
        assert re.search(
            "Accuracy is [\\d.]+% in all|Across these rates|As set", words(click(app, "Run the sweep"))
        )
        assert "Accuracy is highest" not in words(app)  # the toy has fewer terms than the smallest k


def test_the_toy_gets_each_sentence_once_and_the_models_are_counted(visit):
    app = visit("class_specific", corpus="toy", folds="2", ensemble_fefs="ig,chi")
    assert "its own terms and 6 models" in words(app)
    verdict = words(click(tab(app, "ensemble-tab", "Against baselines"), "Run 2 folds"))
    assert verdict.count("the best baseline is") == 1


def test_papers_opens_with_no_corpus_at_hand(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("FSEL_DATA", str(tmp_path))
    monkeypatch.setenv("FSEL_CACHE", str(tmp_path))
    app = visit("papers")
    assert "Of 11 claims in the two papers, 3 held, 4 held in part and 4 did not" in words(app)
    for title, phrase in (
        ("ALOFT", "Is CHI the best FEF?"),
        ("Class-specific ensemble", "level off at 300"),
        ("Beyond the papers", "On 12 corpora, the small model is"),
    ):
        assert phrase in words(tab(app, "papers-tab", f"{title} (recorded)"))
        assert "Recorded on" in words(app)


def test_work_waits_on_its_corpus_and_a_refused_file_loses_none(visit, samples):
    app = type_word(go(upload(visit("corpus"), samples / "clean.csv"), "explore"), "Ban", "goal")
    assert chips(choose(app, "corpus", "toy")) == []
    upload(go(app, "corpus"), samples / "one-class.csv")
    assert widget(app, "corpus").options[-2:] == [
        "clean.csv (uploaded)",
        "one-class.csv (uploaded)",
    ]
    assert chips(choose(app, "corpus", id_of(samples / "clean.csv"))) == ["Banned: goal"]


def test_another_files_results_are_named_as_such(visit, samples):
    app = compared(upload(visit("corpus", classifiers="ensemble"), samples / "clean.csv"))
    upload(go(app, "corpus"), samples / "na-labels.csv")
    assert "these results are from clean.csv" in words(go(app, "compare"))


def test_the_ensemble_respects_bans(visit):
    assert "the same 8 terms" in words(visit("class_specific", corpus="toy", banned="w8"))
