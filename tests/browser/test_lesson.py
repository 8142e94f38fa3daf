import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import fsel
from benchmarks.serving import serve
from fsel.lesson import link
from fsel.lesson.cases import TIE
from fsel.lesson.example import TOY
from fsel.lesson.real_map import real_map
from fsel.lesson.story import story
from fsel.study.data import Data
from fsel.study.spec import Spec
from tests.browser.lesson_page import FITS, button, sentence, type_sentences

FRAMES = story(TOY)["frames"]


def test_a_step_with_no_server_then_a_comparison_to_its_marks(url, visitor):
    page = visitor(f"{url}/?chapter=aloft")
    expect(sentence(page)).to_contain_text("asks every document")
    page.context.set_offline(True)  # stepping needs no server
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_contain_text("D1 has w2 and w7")
    page.context.set_offline(False)

    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_text("Beyond chance?")).to_be_visible()
    expect(page.locator("td", has_text=re.compile(r"^(>>?|<<?|~) +p [=<] "))).to_have_count(2)
    expect(page.locator(".fsel-chart .point").first).to_be_visible()


def test_from_the_question_to_the_verdict_by_page_down_alone(url, visitor, docs):
    page = visitor(f"{url}/?present=1")
    expect(page.locator(".headline")).to_have_text("You may keep only three words. Which?")
    spec = Spec().change(corpus="scipy-docs")
    on_the_map = [
        step["say"] for step in real_map(Data(docs.corpus, docs, spec, docs.corpus)).result()["steps"]
    ]
    for frame in FRAMES[:-2]:
        if frame.get("quiz", {}).get("always"):
            expect(sentence(page)).to_have_text(frame["quiz"]["say"])
            page.keyboard.press("PageDown")
        expect(sentence(page)).to_have_text(
            on_the_map[frame["realStep"]] if "realStep" in frame else frame["say"]
        )
        assert page.locator(".stage").evaluate(FITS), frame
        page.keyboard.press("PageDown")
    scores = fsel.compare(docs, ["aloft", "vr"]).folds.groupby("selector").micro_f1.mean()
    outcome = f"ALOFT gets {scores.aloft:.1%} right and VR {scores.vr:.1%}"
    verdict = page.get_by_text(outcome)
    expect(page.get_by_text("Accuracy is the share")).to_be_in_viewport(ratio=1)
    expect(verdict).to_be_visible()
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    page.reload()
    expect(verdict).to_be_visible()
    page.keyboard.press("PageUp")
    expect(sentence(page)).to_have_text(on_the_map[-1])
    expect(verdict).to_be_hidden()

    page.keyboard.press("End")
    expect(page.locator(".verdict")).to_contain_text(outcome)
    page.get_by_role("button", name="Explore").click()
    expect(page.locator("button.tile").first).to_be_visible()
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_the_visitor_chooses_three_words_and_predicts_a_pick(url, visitor):
    page = visitor(url)
    left_with_nothing = page.locator("tr.empty th")
    for word in ("card", "twice", "parcel"):
        button(page, word).first.click()
    expect(left_with_nothing).to_have_text(["login", "login"])
    button(page, "password").first.click()  # in place of card
    expect(page.locator("tr.empty .message")).to_have_text(["You charged the wrong card"])
    for _ in range(3):
        button(page, "Next ▶").click()
    page.get_by_role("button", name="waiting").click()
    expect(sentence(page)).to_contain_text("Not “waiting”")
    page.get_by_role("button", name="parcel").click()
    expect(sentence(page)).to_contain_text("Right. It picks “parcel”")
    page.keyboard.press("Home")
    button(page, "Skip to the paper's example").click()
    expect(sentence(page)).to_contain_text("here 13 documents")


@pytest.mark.parametrize(("query", "words"), [("step=1", "D1 contains"), ("scores=ig", "here 13 documents")])
def test_a_link_to_the_matrix_needs_no_chapter(url, visitor, query, words):
    expect(sentence(visitor(f"{url}/?{query}"))).to_contain_text(words)


def test_the_speakers_corpus_is_on_the_map_before_they_arrive(url, visitor):
    page = visitor(url)
    page.get_by_text("Choose the corpus for the ending").click()
    page.get_by_role("combobox", name="Corpus").scroll_into_view_if_needed()
    page.wait_for_timeout(500)  # a menu closes if the page is still moving
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="toy").click()
    expect(page.get_by_text("Ready: toy, 13 documents")).to_be_visible()
    button(page, "Present").click()
    page.context.set_offline(True)
    page.keyboard.press("End")
    for _ in range(2):
        page.keyboard.press("PageUp")
    expect(sentence(page)).to_contain_text("Which rule will win?")
    expect(page.locator(".class-name")).to_have_text(["A", "B"])
    expect(page.locator(".sizes")).to_be_visible()


def test_an_edited_link_opens_in_a_new_browser(url, visitor):
    page = visitor(f"{url}/?chapter=aloft&step=1")
    for cell in ("0: w1 in D1", "0: w3 in D1", "0: w6 in D1"):  # quickly, and none may be lost
        button(page, cell).click()
    button(page, "IG").click()
    expect(button(page, "IG")).to_have_attribute("aria-pressed", "true")
    expect(sentence(page)).to_contain_text("D1 has w1, w2, w3, w6 and w7")
    page.wait_for_url(lambda address: all(part in address for part in ("matrix=", "scores=ig", "step=1")))

    other = visitor(page.url)
    expect(sentence(other)).to_have_text(sentence(page).inner_text())
    button(other, "Reset").click()
    expect(sentence(other)).to_contain_text("D1 has w2 and w7; the best score, 7")
    button(other, "Undo").click()
    expect(sentence(other)).to_contain_text("D1 has w1, w2, w3, w6 and w7")


def test_editing_a_score_by_keyboard_and_predicting(url, visitor):
    page = visitor(f"{url}/?chapter=aloft&step=1")
    button(page, "2: score of w7").press("Enter")
    expect(page.locator(".inspector")).to_contain_text("(2·6 − 2·3)² / ((2+2)·(3+6)·(2+3)·(2+6)) = 0.025")
    page.keyboard.type("20")
    page.keyboard.press("Tab")
    page.keyboard.type("football", delay=120)  # the answer to the first edit arrives meanwhile
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("the best score, 20, belongs to “football”")
    page.keyboard.type("never sent")
    page.keyboard.press("Escape")
    button(page, "Predict first").click()
    expect(sentence(page)).to_contain_text("Which term does D1 pick?")
    button(page, "1: w2 in D1").click()
    expect(sentence(page)).to_contain_text("Not w2: it scores 7")
    page.keyboard.press("PageDown")
    expect(button(page, "Term football")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "note", "words"),
    [
        ("matrix=1.broken", "The matrix is damaged", "here 13 documents"),
        ("matrix=1.eNqL&chapter=aloft&step=15", "The matrix is damaged", "asks every document"),
        ("chapter=aloft&step=15", "step doesn't exist", "asks every document"),
        ("chapter=nowhere", "chapter doesn't exist", FRAMES[0]["say"]),
        (f"matrix={link.encode(TIE)}&scores=gone", "scores can't be used", "here 4 documents"),
    ],
)
def test_a_damaged_link_names_the_part_at_fault(url, visitor, query, note, words):
    page = visitor(f"{url}/?{query}")
    expect(page.locator(".note")).to_contain_text(note)
    expect(sentence(page)).to_contain_text(words)


def test_the_exported_file_steps_with_the_server_stopped(visitor, tmp_path):
    with serve() as (address, _):
        page = visitor(address)
        type_sentences(page, "</script>: hot tea\n<!--: cold tea")
        with page.expect_download() as download:
            button(page, "Download this walk-through").first.click()
        download.value.save_as(tmp_path / "lesson.html")
        page.close()
    offline = visitor((tmp_path / "lesson.html").as_uri(), offline=True)
    button(offline, "card").first.click()
    expect(offline.locator("tr.empty")).to_have_count(4)
    expect(offline.locator(".note")).to_be_empty()
    button(offline, "2 The toy").click()
    offline.keyboard.press("PageDown")
    expect(sentence(offline)).to_have_text(
        "D1, “hot tea”, contains “hot” and “tea”, and belongs to class </script>."
    )
    offline.keyboard.press("End")
    expect(offline.get_by_text("Where to go next")).to_be_visible()
    offline.keyboard.press("PageUp")
    expect(offline.locator(".class-name")).to_have_text(["<!--", "</script>"])


def test_a_restarted_server_comes_back_to_the_same_place(visitor):
    with serve() as (address, _):
        page = visitor(f"{address}/?chapter=aloft")
        button(page, "0: w4 in D1").click()
        page.keyboard.press("PageDown")
        expect(sentence(page)).to_contain_text("D1 has w2, w4 and w7")
    with serve(port=int(address.rpartition(":")[2])):
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        button(page, "0: w1 in D1").click()
        expect(sentence(page)).to_contain_text("D1 has w1, w2, w4 and w7")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_the_lesson(url, visitor, scheme):
    def serious():
        found = Axe().run(page, context=".stBidiComponent").response
        assert len(found["passes"]) > 5
        return [
            (v["id"], v["nodes"][0]["html"])
            for v in found["violations"]
            if v["impact"] in ("serious", "critical")
        ]

    page = visitor(url, color_scheme=scheme, reduced_motion="reduce")
    steps = {
        "1 Three words": 1,
        "3 Scores": 1,
        "4 Top n": 5,
        "5 ALOFT": 2,
        "7 Better?": 1,
        "9 The map": 1,
        "11 Summary": 0,
    }
    sentence(page).wait_for()
    assert serious() == []
    for chapter, step in steps.items():
        button(page, chapter).click()
        for _ in range(step):
            page.keyboard.press("PageDown")
        assert (chapter, serious()) == (chapter, [])
