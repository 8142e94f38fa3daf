"""The pick map's page: its panel, its what-ifs and its baseline."""

import json
from pathlib import Path

import pytest

import fsel
from tests.pages.driving import (
    ask,
    change_classes,
    chips,
    choose,
    click,
    go,
    link_of,
    look_up,
    pick_map,
    type_word,
    unfold,
    upload,
    what_if,
    widget,
    words,
)

DESK = Path(__file__).parents[1] / "release" / "files" / "desk.csv"
PHONES = b"""text,label
Call now to claim your prize,spam
Prizes and a free ringtone,spam
Call for a ringtone or prize,spam
Free ringtone prizes when called,spam
Ring me after lunch,ham
I called about lunch,ham
Ring home and call mum,ham
Mum called at home,ham
"""


@pytest.fixture
def phones(visit):
    return go(upload(visit("corpus", corpus="upload", preset="paper"), Path("phones.csv"), PHONES), "explore")


def f1(matrix, selector="aloft", **options):
    folds = fsel.compare(matrix, **options).folds
    return folds[folds.selector == selector].micro_f1.mean()


def section(panel, title):
    return next(part for part in panel["sections"] if part["title"].startswith(title))


@pytest.mark.parametrize(
    "selector", ["aloft", "vr", "mfd", "class-specific", "prune", "residual", "l1", "mrmr", "cmim"]
)
@pytest.mark.parametrize("corpus", ["toy", "scipy-docs"])
def test_every_selector_has_its_map_its_panels_and_its_folds(visit, corpus, selector):
    app = visit("explore", corpus=corpus, selector=selector, folds="2")
    shown = pick_map(app)
    assert sum(count for *_, count in shown["map"]["groups"]) == shown["map"]["documents"]
    assert len(shown["f1"]["scores"]) == 2
    for word in (shown["map"]["words"][0], shown["map"]["words"][-1]):
        assert look_up(app, word)["lead"].startswith(f"“{word}” is ")
    assert look_up(app, "document 2")["title"].startswith("Document 2 ")
    name = shown["map"]["rows"][0]["name"]
    for kind, subject in (("class", name), ("empty", "vr")):
        assert pick_map(ask(app, kind="open", subject={"kind": kind, "name": subject, "within": name}))[
            "panel"
        ]
    assert pick_map(ask(app, kind="replay", wanted=True))["replay"]["words"]
    for title in ("Every document", "The selected", "Coverage", "Where the two", "Export"):
        assert not unfold(app, title).error


def test_a_terms_panel_has_its_counts_its_formula_and_what_a_ban_would_do(visit, toy):
    panel = look_up(visit("explore", corpus="toy"), "w8")
    assert (
        panel["lead"] == "“w8” is selected: 3 documents picked it, starting with number 2. VR keeps it too."
    )
    assert section(panel, "In 3 documents")["text"] == "60% of “A” has it, and 0% of the rest."
    assert ["A", "(3·8 − 0·2)² / ((3+0)·(2+8)·(3+2)·(0+8)) = 0.48"] in section(panel, "CHI = 0.96")[
        "formulas"
    ]
    ranks = {item["label"]: item["detail"] for item in section(panel, "Its rank")["items"]}
    assert ranks["IG"] == str(fsel.select(toy, "vr", "ig", n_features=9).index("w8") + 1)
    assert f"accuracy {f1(toy, banned=['w8']):.1%}" in panel["actions"][0]["effect"]


def test_a_documents_panel_lights_its_candidates_and_its_pick(visit):
    panel = look_up(visit("explore", corpus="toy", fef="s"), "D1")
    assert panel["lead"] == "It picks “w2”, the best of its 2 terms. VR leaves it empty."
    assert [piece for piece in panel["sections"][0]["passages"][0]["pieces"] if piece[1]] == [
        ["w2", "pick"],
        ["w7", "candidate"],
    ]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("call", "“call” was removed as a stop word, by the full list."),
        ("claim", "“claim” is not selected: every document that has it has a better term"),
        ("free ringtone", "word pairs are off"),
        ("zebra", "occurs in no document"),
        ("?!", "drops punctuation"),
        ("99", "numbered from 1 to 8"),
    ],
)
def test_the_panel_says_why_a_word_is_out(phones, typed, reason):
    assert reason in look_up(phones, typed)["lead"]


@pytest.mark.parametrize(("word", "chip"), [("call", "Kept: call"), ("free ringtone", "Word pairs")])
def test_one_click_keeps_a_word(phones, word, chip):
    (keep,) = look_up(phones, word)["actions"]
    panel = pick_map(ask(phones, **keep["request"]))["panel"]
    assert [action["label"] for action in panel["actions"]] == ["Ban", "Pin"]
    assert any(chip in shown for shown in chips(phones))


def test_a_rare_word_and_one_beyond_vrs_cut_are_told_apart(visit):
    app = visit("explore", corpus="toy", selector="vr", n_features="2", min_df="3")
    assert "too rare" in look_up(app, "w2")["lead"]
    assert "VR stops at 2 terms" in look_up(app, "w4")["lead"]


def test_a_ban_shows_where_the_documents_went_and_f1_against_the_baseline(visit, toy):
    app = ask(visit("explore", corpus="toy", fef="s"), kind="add", list="banned", word="w4")
    shown = pick_map(app)
    gain = 100 * (f1(toy, fefs=["s"], banned=["w4"]) - f1(toy, fefs=["s"]))
    assert shown["change"] == f"{gain:+.2f} points, 3 terms gained, 1 lost".replace("-", "−")
    assert [item["label"] for item in section(shown["panel"], "Gained")["items"]] == ["w5", "w9", "w1"]
    assert (
        sum(int(item["detail"]) for item in section(shown["panel"], "7 documents went from “w4”")["items"])
        == 7
    )
    assert "optimistic" in shown["panel"]["sections"][-1]["note"]
    assert pick_map(click(app, "Undo"))["change"] is None


def test_a_typed_ban_is_on_the_word_as_typed(phones):
    assert chips(type_word(phones, "Ban", "ring"))[0] == "Banned: ring"
    assert "is banned" in look_up(phones, "ring")["lead"]
    assert "is banned" not in look_up(phones, "ringtone")["lead"]


def test_of_a_ban_and_a_pin_on_one_stem_the_later_wins(phones):
    assert chips(type_word(type_word(phones, "Ban", "prizes"), "Pin", "prize")) == [
        "Pinned: prize",
        "Paper preset",
    ]
    assert chips(type_word(phones, "Ban", "prizes")) == ["Banned: prizes", "Paper preset"]
    assert not phones.error


def test_a_link_that_bans_and_pins_one_stem_opens_and_names_it(visit):
    app = visit("explore", banned="filters", pinned="filter")
    assert not app.error
    assert "The pin on “filter” does nothing" in words(app)
    assert "filter" not in pick_map(app)["map"]["words"]


def test_a_banned_word_stays_out_when_preprocessing_changes(visit):
    app = visit("explore", banned="filter")
    for key, value in (("word_pairs", True), ("stem", False)):
        widget(what_if(app), f"{key}").set_value(value)
        shown = pick_map(what_if(app))["map"]["words"]
        assert link_of(app)[key] == [str(int(value))]
        assert not {"filter", "filters", "filtering"} & {word for term in shown for word in term.split()}
    assert "as “filter” is banned" in look_up(app, "filters")["lead"]


def test_another_label_column_starts_a_new_baseline(visit):
    app = upload(
        visit(
            "corpus", corpus="upload", reading=json.dumps({"label_column": "team"}), drop_classes="billing"
        ),
        DESK,
    )
    go(app, "explore")
    choose(go(app, "corpus"), "reading-label_column", "shift")
    assert pick_map(go(app, "explore"))["change"] is None
    assert not app.error


def test_the_baseline_survives_a_reload(visit):
    app = type_word(visit("explore", corpus="toy"), "Ban", "w8")
    assert "1 lost" in pick_map(app)["change"]
    assert pick_map(visit("explore", **link_of(app)))["change"] == pick_map(app)["change"]

    click(what_if(app), "Keep as the baseline")
    choose(app, "fef", "bns")
    reloaded = visit("explore", **link_of(app))
    changes = pick_map(ask(reloaded, kind="open", subject={"kind": "changes", "name": "", "within": None}))
    assert changes["panel"]["lead"] == "You have changed “Scores (FEF)”."


def test_a_ban_is_held_against_the_same_methods_unless_a_baseline_was_kept(visit):
    app = choose(choose(visit("explore", corpus="toy"), "fef", "ig"), "selector", "mfd")
    assert pick_map(app)["change"] is None
    assert pick_map(type_word(app, "Ban", "w8"))["panel"]["lead"] == "You have banned “w8”."


def test_the_sliders_n_gets_its_own_f1_stays_in_the_link_and_each_move_is_a_step_to_undo(visit, docs):
    app = visit("explore")
    same_size = pick_map(app)["f1"]["scores"]
    assert same_size == {name: f"{f1(docs, name):.1%}" for name in ("aloft", "vr")}
    ask(ask(app, kind="size", n=30), kind="size", n=20)
    expected = same_size | {"vr": f"{f1(docs, 'vr', n_features=20):.1%}"}
    assert pick_map(visit("explore", **link_of(app)))["f1"]["scores"] == expected
    assert pick_map(click(app, "Undo"))["n"] == 30
    assert pick_map(click(app, "Undo"))["n"] == len(fsel.select(docs))


def test_another_rival_reaches_compare(visit):
    app = choose(visit("explore", corpus="toy"), "rival", "class-specific")
    assert pick_map(app)["n"] is None
    assert widget(go(app, "compare"), "selectors").value == ["aloft", "class-specific"]


def test_with_every_term_banned_the_map_is_all_empty(visit, toy):
    shown = pick_map(visit("explore", corpus="toy", banned=toy.terms))["map"]
    assert {term for _, term, *_ in shown["groups"]} == {-1}


def test_a_documents_panel_closes_when_the_documents_are_numbered_afresh(visit):
    app = visit("explore")
    assert look_up(app, "1000")["title"].startswith("Document 1,000")
    change_classes(app, "Drop", "linalg", menu="what-if")
    assert pick_map(what_if(app))["panel"] is None
    assert chips(app) == ["Dropped: linalg"]


def test_the_last_two_classes_cannot_be_dropped(visit):
    app = change_classes(visit("explore", corpus="toy"), "Drop", "A", menu="what-if")
    assert ("At least two classes are needed" in words(app), chips(app)) == (True, [])


def test_a_ban_that_would_hit_another_word_says_so_and_changes_nothing(visit):
    app = type_word(visit("explore"), "Ban", "e-filter")
    assert ("would keep only “filter”" in words(app), chips(app)) == (True, [])


def test_under_mfd_the_panel_and_the_map_say_what_they_count(visit, docs):
    picks = fsel.MFD(min_df=docs.min_df).fit(docs.X, docs.y).picks_ == docs.find("filter")
    lead = look_up(visit("explore", selector="mfd"), "filter")["lead"]
    assert picks.sum() > picks[:, 0].sum()
    assert f"{picks.sum()} documents picked it" in lead
    assert f"first pick, so its tiles have {picks[:, 0].sum()}." in lead
