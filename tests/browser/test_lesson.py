import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.serving import serve
from fsel.lesson.example import TOY
from fsel.lesson.story import story

FRAMES = story(TOY)["frames"]


def sentence(page):
    return page.locator(".say")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_lesson_by_keyboard_then_a_comparison_to_its_marks(url, visitor):
    page = visitor(f"{url}/?chapter=aloft")
    expect(sentence(page)).to_contain_text("asks every document")
    page.context.set_offline(True)  # stepping needs no server
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_contain_text("D1 has w2 and w7")
    for _ in range(3):
        page.keyboard.press("n")
    expect(page.locator(".chip")).to_have_text(["w2", "w4", "w8", "w6"])
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    expect(page.locator("tr.empty th")).to_have_text(["D1", "D4", "D5", "D6", "D9", "D10"])
    page.context.set_offline(False)

    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_text("Beyond chance?")).to_be_visible()
    expect(page.locator("td", has_text=re.compile(r"^(>>?|<<?|~) +p [=<] "))).to_have_count(2)
    expect(page.locator(".fsel-chart .point").first).to_be_visible()


def test_the_whole_story_by_page_down_alone_and_a_reload(url, visitor):
    page = visitor(f"{url}/?present=1")
    for frame in FRAMES:
        expect(sentence(page)).to_have_text(frame["say"])
        assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollTop") == 0
        page.keyboard.press("PageDown")
    verdict = page.get_by_text(
        re.compile(r"On scipy-docs, [\d,]+ documents in 11 classes\. (ALOFT|VR|No clear)")
    )
    expect(verdict).to_be_visible()
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    page.reload()
    expect(verdict).to_be_visible()
    page.keyboard.press("PageUp")
    expect(sentence(page)).to_have_text(FRAMES[-2]["say"])
    expect(verdict).to_be_hidden()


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
    expect(sentence(page)).to_contain_text("the best score, 20, belongs to football")
    page.keyboard.type("never sent")
    page.keyboard.press("Escape")
    button(page, "Predict first").click()
    expect(sentence(page)).to_contain_text("Which term does D1 pick?")
    button(page, "1: w2 in D1").click()
    expect(sentence(page)).to_contain_text("Not w2: it scores 7")
    expect(button(page, "Term football")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "note"), [("matrix=1.broken", "damaged"), ("chapter=nowhere", "doesn't exist")]
)
def test_a_damaged_link_gives_a_note_and_the_default(url, visitor, query, note):
    page = visitor(f"{url}/?{query}")
    expect(page.locator(".note")).to_contain_text(note)
    expect(sentence(page)).to_have_text(FRAMES[0]["say"])


def test_the_exported_file_steps_with_the_server_stopped(visitor, tmp_path):
    with serve() as (address, _):
        page = visitor(address)
        page.get_by_text("Type your own sentences").click()
        page.get_by_role("textbox").fill("</script>: hot tea\n<!--: cold tea")
        button(page, "Make the matrix").click()
        expect(sentence(page)).to_contain_text("here 2 documents")
        with page.expect_download() as download:
            button(page, "Download this walk-through").first.click()
        download.value.save_as(tmp_path / "lesson.html")
        page.close()
    offline = visitor((tmp_path / "lesson.html").as_uri(), offline=True)
    offline.keyboard.press("PageDown")
    expect(sentence(offline)).to_have_text(
        "D1, “hot tea”, contains hot and tea, and belongs to class </script>."
    )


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
def test_axe_finds_nothing_serious_in_our_components(url, visitor, scheme):
    places = [
        "/?chapter=scores&step=1",
        "/?chapter=vr&step=5",
        "/?chapter=aloft&step=2",
        "/?chapter=classify&step=1",
        "/explore",
        "/papers",
    ]
    page = visitor(url, color_scheme=scheme, reduced_motion="reduce")
    for place in places:
        page.goto(url + place)
        page.locator(".say, .tile, .fsel-chart .point").first.wait_for()
        found = Axe().run(page, context=".stBidiComponent").response
        assert len(found["passes"]) > 5
        assert [
            (v["id"], v["nodes"][0]["html"])
            for v in found["violations"]
            if v["impact"] in ("serious", "critical")
        ] == []
