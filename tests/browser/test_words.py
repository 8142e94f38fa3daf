import re
from itertools import combinations

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_visitor import button, go, pick, upload
from tests.reviews import reviews


def open_words(visitor, url, frame, path, **options):
    frame.to_csv(path, index=False)
    page = visitor(f"{url}/corpus", **options)
    upload(page, path)
    expect(page.get_by_text(f"{path.name} has").first).to_be_visible()
    go(page, "Words")
    return page


def test_from_a_class_to_a_word_its_documents_and_the_remedies(url, visitor, tmp_path):
    frame = reviews()
    frame["text"] = frame.text.str.replace("broken", "<i>so</i> broken <img src=x>")
    page = open_words(visitor, url, frame, tmp_path / "reviews.csv")
    panel, words = page.get_by_role("region", name="Details"), page.get_by_role("region", name="The words")

    words.get_by_role("button", name="fell apart").last.click()
    expect(panel).to_contain_text("this rule is right 100% of the time")
    panel.get_by_role("button", name=re.compile(r"^All \d+")).click()
    expect(panel.locator(".line")).to_have_count(50)
    middles = panel.locator(".line mark").evaluate_all(
        "marks => marks.map(mark => Math.round(mark.offsetLeft))"
    )
    assert len(set(middles)) == 1
    panel.locator(".line", has_text="<img").first.click()
    expect(panel.locator(".whole")).to_contain_text("<i>so</i> broken <img src=x>")
    assert panel.locator("i, img").count() == 0
    button(page, "Back").click()
    expect(panel.locator(".line")).to_have_count(50)

    expect(page.get_by_text(re.compile(r"accuracy: [\d.]+% → [\d.]+%"))).to_have_count(3)
    assert Axe().run(page, ".stBidiComponentIsolated").violations_count == 0
    button(page, "Take it out of the texts").click()
    expect(page.get_by_text("Boilerplate")).to_have_count(0)
    button(page, "Ban them").click()
    expect(words.get_by_role("button", name="alder")).to_have_count(0)
    button(page, "Undo").click()
    expect(words.get_by_role("button", name="alder").first).to_be_visible()

    pick(page, "by", "sent")
    expect(page.get_by_text("The periods differ in more than time")).to_be_visible()
    with page.expect_download() as download:
        button(page, "All the words").click()
    assert "Apr 2025" in set(pd.read_csv(download.value.path())["class"])


@pytest.mark.parametrize("size", [(1366, 768), (390, 800)])
def test_the_chart_of_two_classes_fits_and_no_word_covers_another(url, visitor, size):
    width, height = size
    page = visitor(f"{url}/words?corpus=scipy-docs", viewport={"width": width, "height": height})
    button(page, "One against another").click()
    page.get_by_label("One side").select_option(label="signal")
    expect(page.locator(".answer")).to_contain_text("“signal”")
    page.get_by_label("The other side").select_option(label="stats")
    expect(page.locator(".answer")).to_contain_text("point to “stats”")

    expect(page).to_have_url(re.compile("against=stats"))
    page.reload()
    expect(page.locator(".answer")).to_contain_text("point to “stats”")

    names = page.locator(".names text")
    expect(names.first).to_be_visible()
    boxes = names.evaluate_all("names => names.map(name => name.getBoundingClientRect().toJSON())")
    assert len(boxes) > (30 if width > height else 8)
    assert max(box["right"] for box in boxes) <= width
    assert max(box["bottom"] for box in boxes) <= height or width < height
    for a, b in combinations(boxes, 2):  # a line of type is taller than its letters
        apart = abs(a["y"] + a["height"] / 2 - b["y"] - b["height"] / 2) >= 0.35 * (a["height"] + b["height"])
        assert apart or a["right"] <= b["left"] or b["right"] <= a["left"]

    page.locator(".names [data-name=filter]").press("Enter")
    expect(page.get_by_role("region", name="Details")).to_contain_text("It speaks for “signal”")


def test_the_map_marks_picks_against_their_class_and_one_click_mends_them(url, visitor):
    page = visitor(f"{url}/explore?corpus=scipy-docs")
    tile = page.locator(".tile.against:not(.wordless)").first
    expect(tile).to_contain_text("▼")
    expect(page.locator(".legend").first).to_contain_text("speaks against its class")
    tile.click()
    expect(page.get_by_role("region", name="Details")).to_contain_text("It speaks against")
    button(page, "Pick by class").click()
    expect(page.locator(".answer")).to_contain_text("ALOFT by class")
    expect(page.locator(".tile.against")).to_have_count(0)
