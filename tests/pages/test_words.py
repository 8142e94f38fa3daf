import io

import pandas as pd
import pytest

import fsel
from tests.pages.driving import (
    ask,
    chips,
    choose,
    click,
    compared,
    component,
    go,
    link_of,
    pick_map,
    tab,
    upload,
    widget,
    words,
)
from tests.reviews import reviews


@pytest.fixture(scope="module")
def frame():
    return reviews()


@pytest.fixture
def shops(visit, frame, tmp_path):
    content = frame.to_csv(index=False).encode()
    return go(upload(visit("corpus"), tmp_path / "reviews.csv", content), "words")


def shown(app):
    return component(app, "words")


def opened(app, kind, name, within=None, page=0):
    subject = {"kind": kind, "name": name, "within": within, "page": page}
    return shown(ask(app, "words", kind="open", subject=subject))["panel"]


def doubts(app):
    return str(shown(app)["findings"])


def press(app, label):
    """Click one of the findings' buttons."""
    actions = (action for finding in shown(app)["findings"] for action in finding["actions"])
    return ask(
        app, "words", **next(action for action in actions if action["label"].startswith(label))["request"]
    )


def terms_for(app, row):
    return [chip["term"] for chip in shown(app)["rows"][row]["for"]]


def test_a_class_with_no_word_says_so(visit):
    app = visit("words", corpus="toy")
    assert "No word marks a class beyond chance" in shown(app)["answer"]
    assert shown(app)["panel"]["lead"].endswith("No word marks it beyond chance.")


def test_from_a_word_to_all_its_lines_and_a_whole_document(shops, frame):
    assert "fell apart" in terms_for(shops, 1)
    having = frame[frame.text.str.contains("broken") & (frame.label == "unhappy")]
    panel = opened(shops, "word", "broken", "unhappy")
    assert f"{len(having) / (frame.label == 'unhappy').sum():.0%} of those have it" in panel["lead"]
    assert "had no part in finding it" in panel["sections"][1]["text"]
    assert [action["label"] for action in panel["actions"]] == ["Ban", "Pin"]
    assert all("accuracy" in action["effect"] for action in panel["actions"])

    pages = [opened(shops, "lines", "broken", "unhappy", page)["sections"][0]["lines"] for page in range(5)]
    lines = [line for page in pages for line in page]
    assert [line["number"] for line in lines] == [f"{row + 1:,}" for row in having.index]
    assert {line["word"] for line in lines} == {"broken"}

    (passage,) = opened(shops, "document", str(having.index[0] + 1), "broken")["sections"][0]["passages"]
    assert "".join(text for text, _ in passage["pieces"]) == having.text.iloc[0]
    assert shown(ask(shops, "words", kind="back"))["panel"]["sections"][0]["lines"] == pages[-1]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("FELL apart", "It speaks for “unhappy”"),
        ("lovely broken zebra", "is no phrase here"),
        ("@Lovely", "It speaks for “happy”"),
        ("returns desk", "It speaks for “unhappy”, but is not listed"),
        ("regards", "owes most of that to a repeated passage"),
        ("zebra", "occurs in no document"),
        ("bak", "marks no class"),
        ("happy", "documents, with"),
        ("9999", "numbered from 1 to 1,200"),
    ],
)
def test_looking_up(shops, typed, told):
    assert told in shown(ask(shops, "words", kind="search", text=typed))["panel"]["lead"]


def test_the_remedies_act_and_can_be_undone(shops):
    assert "These two words only tell which shop it is" in doubts(shops)
    assert sorted(chips(press(shops, "Ban them"))) == ["Banned: alder", "Banned: birch"]
    assert "alder" not in terms_for(shops, 1)
    assert "Boilerplate" not in doubts(press(shops, "Take it out"))
    assert link_of(press(shops, "Test on an unseen shop"))["group_column"] == ["shop"]
    for _ in range(3):
        click(shops, "Undo")
    assert chips(shops) == []
    assert "Boilerplate" in doubts(shops)

    assert "Boilerplate" in words(go(shops, "corpus"))
    assert sorted(chips(click(shops, "Ban them"))) == ["Banned: alder", "Banned: birch"]


@pytest.mark.slow
def test_a_remedys_effect_is_the_models_score(shops, frame):
    corpus = fsel.load(frame)
    changes = {}, {"banned": ["alder", "birch"]}, {"group_column": "shop"}
    now, banned, unseen = (f"{fsel.train(corpus, **change).held_out.accuracy:.1%}" for change in changes)
    told = doubts(press(shops, "Show the effect"))
    assert f"accuracy: {now} → {banned}" in told
    assert f"accuracy: {now} → {unseen}" in told
    assert "only stands in for the column “shop”" in words(go(shops, "apply"))


def test_by_a_date_and_its_download(shops, downloads):
    assert (
        "The periods differ in more than time. In “shop”, “Damson” is 0%"
        in shown(choose(shops, "by", "sent"))["drift"]
    )
    assert link_of(shops)["by"] == ["sent"]
    over_time = opened(shops, "word", "damson")["sections"][0]
    assert [item["share"] for item in over_time["items"]] == [0, 0, 0, 1]
    table = pd.read_csv(io.BytesIO(downloads("keywords.csv")))
    assert table.query("term == 'damson' and z > 0")["class"].tolist() == ["Apr 2025"]


def test_a_column_that_is_not_there_is_named(visit):
    assert "There is no column “shop”" in words(visit("words", corpus="toy", by="shop"))


@pytest.mark.slow
def test_a_mistake_on_compare_leads_to_the_chart_of_its_two_classes(visit):
    app = tab(compared(visit("compare", corpus="scipy-docs")), "compare-tab", "Mistakes")
    mistake = widget(app, "mistake-box").options[0]
    app.session_state["compare-tab"] = "Mistakes"
    chart = shown(click(app, "See the words that tell"))
    assert mistake.startswith(f"{chart['names'][chart['first']]} taken for {chart['names'][chart['second']]}")
    assert {point["side"] for point in chart["points"]} >= {"first", "second"}


def test_the_map_marks_the_picks_against_their_class_and_leads_to_aloft_by_class(shops):
    def against(app):
        drawn = pick_map(app)["map"]
        return [{drawn["words"][term] for term in terms} for terms in drawn["against"]]

    happy, unhappy = against(go(shops, "explore"))
    assert ("broken" in happy, "broken" in unhappy, "lovely" in unhappy) == (True, False, True)
    subject = {"kind": "word", "name": "broken", "within": "happy"}
    assert "speaks against “happy”" in pick_map(ask(shops, kind="open", subject=subject))["panel"]["warning"]
    assert not {"broken", "lovely"} & set.union(*against(ask(shops, kind="selector", name="aloft-class")))
    assert link_of(shops)["selector"] == ["aloft-class"]
