"""Changes to classes, rows, words and labels, on the pages."""

import html
import re
from pathlib import Path

import pandas as pd
import pytest

import fsel
from tests.messages import WRONG_LABELS, mislabelled_messages, support_messages
from tests.pages.driving import (
    ask,
    change_classes,
    chips,
    choose,
    click,
    compared,
    component,
    go,
    look_up,
    pick_map,
    settled,
    tab,
    type_word,
    upload,
    words,
)

ROWS = mislabelled_messages()


@pytest.fixture
def app(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ROWS.to_csv("rows.csv", index=False)
    return upload(visit("corpus"), Path("rows.csv"))


def keep_rows(app, column, *values, **limits):
    tab(app, "rows-menu", True).selectbox(key="filter-column").set_value(column)
    tab(app, "rows-menu", True)
    if values:
        app.multiselect(key=f"filter-values-{column}").set_value(list(values))
    for label, limit in limits.items():
        app.text_input(key=f"filter-{label}-{column}").input(limit)
    said = words(tab(app, "rows-menu", True))
    app.session_state["rows-menu"] = True
    click(app, "Keep these rows")
    return said


def decide(app, **request):
    return ask(app, "review", ids=component(app, "review")["cases"][0]["ids"], **request)


def test_a_filter_says_what_it_keeps_and_replaces_the_last_on_its_column(app):
    assert f"keeps {(ROWS.split == 'test').sum()} of 300" in keep_rows(app, "split", "test")
    keep_rows(app, "split", "train")
    keep_rows(app, "date", From="2025-02-01")
    assert chips(app) == ["Only: split=train", "Only: `date>=2025-02-01`"]
    assert f"has {((ROWS.split == 'train') & (ROWS.date >= '2025-02')).sum()} documents" in words(app)
    assert "Write the limit like" in keep_rows(app, "date", From="soon")
    assert len(chips(app)) == 2


def test_a_filter_on_unclear_dates_asks_for_their_order_on_any_page(visit, tmp_path):
    rows = ROWS.assign(date=[f"{n % 4 + 1:02}/{n % 3 + 1:02}/2025" for n in ROWS.index])
    link = {"corpus": "upload", "where": "date=2025-01"}
    app = go(upload(visit("corpus", **link), Path("rows.csv"), rows.to_csv(index=False).encode()), "explore")
    day_first = next(
        button.label for button in app.button if "day" in button.label.lower().split("(")[-1][:4]
    )
    assert pick_map(click(app, day_first))["map"]["documents"] == 100
    assert len(chips(app)) == 2


def test_a_merge_is_never_shown_as_a_gain_and_its_chip_takes_it_back(app):
    change_classes(go(app, "explore"), "Merge", "refund", "transfer", name="money", menu="what-if")
    assert chips(app) == ["refund, transfer → money"]
    shown = pick_map(ask(app, kind="open", subject={"kind": "changes", "name": "", "within": None}))
    assert shown["change"].startswith("another task")
    assert "Accuracy" not in str(shown["panel"]["sections"][0])
    assert pick_map(click(app, "refund, transfer"))["change"] is None
    change_classes(app, "Merge", "card", name="plastic", menu="what-if")
    assert "another task" not in pick_map(app)["change"]


def test_a_pattern_shows_its_terms_before_it_is_banned(app):
    panel = pick_map(type_word(go(app, "explore"), "Ban", "re*, zz*"))["panel"]
    assert (chips(app), set(panel["words"])) == ([], {"refund", "returned", "receipt", "recipient"})
    assert "“zz*” matches no term" in panel["lead"]
    ask(app, **panel["actions"][0]["request"])
    assert chips(app) == ["Banned: `re*`"]
    assert look_up(app, "refund")["actions"][0]["label"] == "Unban: re*"


def test_words_are_grouped_from_the_look_up_on_words(app):
    panel = component(ask(go(app, "words"), "words", kind="search", text="chip, mag*"), "words")["panel"]
    group = component(ask(app, "words", **panel["actions"][-1]["request"]), "words")["panel"]
    assert {item["label"] for item in group["sections"][0]["items"]} == {"chip", "magnetic"}
    assert {line["word"] for section in group["sections"] for line in section["lines"]} == {
        "chip",
        "magnetic",
    }


def test_a_list_is_set_against_the_algorithms_and_takes_a_helpful_word(app):
    choose(go(app, "explore"), "selector", "list").text_area[0].input("card refund giraffe")
    panel = pick_map(click(app, "Try them"))["panel"]
    scores, helpful = panel["sections"][:2]
    matrix = fsel.vectorize(fsel.load(ROWS))
    result = fsel.compare(matrix, ["list", "vr", "prune"], word_list=["card", "refund"])
    f1 = result.summary.query("measure == 'micro_f1'").set_index("selector")["mean"]
    shown = {item["label"]: item["share"] for item in scores["items"]}
    assert [shown[f"{name}, 2 terms"] for name in ("Your list", "VR", "Pruning")] == pytest.approx(
        f1[["list", "vr", "prune"]].tolist()
    )
    assert len(shown) == 5 and "“giraffe”" in panel["warning"]
    assert pick_map(ask(app, **helpful["actions"][0]["request"]))["panel"]["lead"].startswith("With 3 terms")
    assert pick_map(choose(app, "selector", "aloft"))["panel"] is None


def test_a_mistake_leads_to_a_merge_and_to_the_review(app):
    tab(compared(app), "compare-tab", "Mistakes")
    menu = next(box for box in app.selectbox if box.label.startswith("Click the chart"))
    menu.set_value(next(i for i, name in enumerate(menu.options) if name.startswith("refund taken for card")))
    cards = component(tab(app, "compare-tab", "Mistakes"), "mistakes")["cards"]
    first = fsel.doubtful_labels(fsel.load(ROWS)).row[:3] + 1
    assert [card["versions"][0]["heading"].split()[1] for card in cards] == list(map(str, first))
    app.session_state["compare-tab"] = "Mistakes"
    assert chips(click(app, "Merge the two")) == ["Merged: refund + card"]


def test_every_class_can_be_reached_from_f1_by_class(visit):
    rows = support_messages().assign(label=lambda rows: [f"class {n % 50:02}" for n in rows.index])
    app = compared(
        upload(visit("corpus"), Path("many.csv"), rows[["text", "label"]].to_csv(index=False).encode())
    )
    settled(next(box for box in app.selectbox if box.label.startswith("Of the 50")).set_value(1).run())
    assert "class 49" in str(component(app, "chart-f1-by-class"))


def test_every_change_reaches_the_model_the_report_its_code_and_the_experiment(app, visit, downloads):
    click(app, "Review labels")
    for _ in WRONG_LABELS:
        decide(app, kind="label", label="card")
    decide(decide(app, kind="keep"), kind="label", label=None)
    ask(app, "review", kind="back")
    assert component(app, "review")["progress"] == "So far: 5 changed and 1 kept."
    change_classes(click(app, "Close the review"), "Merge", "refund", "transfer", name="money")
    keep_rows(app, "split", "train")
    ask(go(app, "explore"), kind="group", name="kit", word="chip, mag*")
    assert "as they came" in words(compared(app))
    experiment, in_force = downloads("experiment.json"), chips(app)

    rows = ROWS.assign(label=ROWS.label.mask(ROWS.index.isin(WRONG_LABELS), "card")).query("split == 'train'")
    corpus = fsel.load(rows.replace({"label": {"refund": "money", "transfer": "money"}}))
    expected = fsel.compare(
        fsel.vectorize(corpus, word_groups={"kit": ["chip", "mag*"]}), ["aloft", "vr", "all"]
    )
    assert "Against the labels as they came" in words(go(app, "apply"))
    click(app, "Write the report")
    report = downloads("report.html")
    assert all(said in report for said in ("Against the labels as they came", "split=train", "kit=chip,mag*"))
    exec(html.unescape(re.search("<code>(.*)</code>", report, re.DOTALL)[1]), program := {})
    pd.testing.assert_frame_equal(program["result"].folds, expected.folds)

    other = upload(upload(visit("corpus"), Path("rows.csv")), Path("experiment.json"), experiment.encode())
    assert chips(other) == in_force
