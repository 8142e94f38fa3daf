import re
from itertools import combinations

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import fsel

# For each row, the documents on tiles of each kind, from what a screen reader is told of them.
DRAWN = """(rows) => rows.map((row) => {
  const counts = { shared: 0, rescued: 0, empty: 0, lost: 0 };
  for (const tile of row.querySelectorAll(".tile")) {
    const kind = Object.keys(counts).find((name) => tile.classList.contains(name));
    counts[kind] += +tile.ariaLabel.match(/: ([\\d,]+) of/)[1].replace(",", "");
  }
  return { ...counts, written: [...row.querySelectorAll(".count")].map((count) => +count.textContent) };
})"""


def settled(page):
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Accuracy: \D+[\d.]+%, \D+[\d.]+%"))
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    return page


def set_n(page, n):
    box = page.get_by_role("spinbutton", name="exact number")
    box.fill(str(n))
    box.press("Enter")


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("(node) => node.matches(':focus')"):
            return
    pytest.fail(f"Tab never reaches {target}")


def test_20_newsgroups_is_seen_at_a_glance(url, visitor, benchmark_corpus):
    corpus = benchmark_corpus("20ng-bydate")
    matrix = fsel.vectorize(corpus)
    m = len(fsel.select(matrix, "aloft", fef="chi"))
    ranked = fsel.select(matrix, "vr", fef="chi", n_features=m)
    empty = (matrix.X[:, matrix.columns(ranked)].getnnz(axis=1) == 0).sum()

    page = settled(visitor(f"{url}/explore?corpus=20ng-bydate&fef=chi"))
    expect(page.locator(".answer")).to_have_text(
        f"With {m} terms each, VR leaves {empty} of 18,846 documents with no term. ALOFT leaves none."
    )
    for name in corpus.classes:
        row = page.get_by_role("group", name=name, exact=True)
        expect(row).to_be_in_viewport(ratio=1)
        main_word = row.locator(".tile:not(.wordless) > span").first
        assert main_word.evaluate("(word) => word.scrollWidth <= word.clientWidth")
    expect(page.get_by_role("slider")).to_be_in_viewport(ratio=1)

    # The tiles, names and counts that open the panel are the picture. A menu's arrow is part of the menu.
    controls = page.get_by_test_id("stMain").locator(
        "input, summary, button:not([data-kind], [tabindex='-1'])"
    )
    in_view = """(nodes) => nodes.filter((node) =>
      node.checkVisibility({ visibilityProperty: true }) &&
      node.getBoundingClientRect().bottom <= innerHeight).length"""
    expect(page.locator(".st-key-background")).to_have_count(0)  # a slow F1 has a button to cancel it
    assert controls.evaluate_all(in_view) == 10

    labels = page.locator(".labels text").evaluate_all(
        "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    )
    assert len(labels) > 15
    for a, b in combinations(labels, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 2  # a line of text has a little room above and below its letters


def test_the_full_stop_list_and_runs_of_letters_keep_their_answer(url, visitor, benchmark_corpus):
    benchmark_corpus("20ng-bydate")
    page = settled(visitor(f"{url}/explore?corpus=20ng-bydate&fef=chi&stop_list=full&tokens=letters"))
    expect(page.locator(".answer")).to_have_text(
        "With 307 terms each, VR leaves 224 of 18,846 documents with no term. ALOFT leaves none."
    )


@pytest.mark.parametrize("selector", ["aloft", "vr", "class-specific"])
def test_the_documents_drawn_as_empty_are_vrs_at_any_n_with_no_server(url, visitor, docs, selector):
    banned, pinned = ["kind", "filter"], ["large"]
    page = settled(visitor(f"{url}/explore?selector={selector}&banned=kind&banned=filter&pinned=large"))
    page.clock.install()
    page.clock.pause_at(2**41)  # so the slider never comes to rest, and tells the server nothing
    for n in (1, 2, 7, 30, 259, 2_000):
        set_n(page, n)
        vr = fsel.VariableRanking(n_features=n, banned=docs.columns(banned), pinned=docs.columns(pinned))
        is_empty = vr.fit_transform(docs.X, docs.y).getnnz(axis=1) == 0
        expected = np.bincount(docs.codes[is_empty], minlength=len(docs.classes)).tolist()

        rows = page.locator(".class-row").evaluate_all(DRAWN)
        only_vr = "lost" if selector == "vr" else "rescued"
        assert [row[only_vr] + row["empty"] for row in rows] == expected
        assert [row["written"][-1 if selector == "vr" else 0] for row in rows] == expected
        assert [sum(row[kind] for kind in ("shared", "rescued", "empty", "lost")) for row in rows] == list(
            docs.sizes.values()
        )
        said = f"VR leaves {sum(expected)}[ .]" if sum(expected) else "VR leaves none|both cover all"
        assert re.search(said, page.locator(".answer").inner_text().replace(",", ""))
        coverage = f"{1 - is_empty.mean():.1%}" if is_empty.any() else "100%"
        assert f"VR {coverage}" in page.locator(".figures").inner_text().split("Coverage")[1]
    assert "features" not in page.url


def test_by_mouse(url, visitor, docs):
    page = settled(visitor(f"{url}/explore?pinned=large"))
    panel = page.get_by_role("region", name="Details")
    track = page.get_by_role("slider").bounding_box()
    page.mouse.click(track["x"] + track["width"] / 8, track["y"] + track["height"] / 2)
    page.wait_for_url(re.compile("rival_features="))
    empty = re.search(r"VR leaves (\d+)", settled(page).locator(".answer").inner_text())[1]
    page.get_by_title("The documents that VR leaves empty").click()
    expect(panel).to_contain_text(f"misses {empty} documents")
    page.locator("summary", has_text="Where the two").click()
    expect(page.get_by_text(f"VR leaves {empty} documents empty")).to_be_visible()
    page.get_by_role("button", name="Same size").click()

    page.locator(".labels text", has_text="sparse").click()
    expect(panel.get_by_role("heading", name="sparse", level=2)).to_be_visible()
    page.get_by_role("group", name="linalg").locator(".tile", has_text="linalg_batch").click()
    expect(panel).to_contain_text("79% of “linalg” has it")
    panel.locator(".line").first.click()
    expect(panel.locator("mark.pick").first).to_have_text("linalg_batch")
    panel.get_by_role("button", name="linalg_batch", exact=True).click()
    panel.get_by_role("button", name="Ban", exact=True).click()
    expect(panel).to_contain_text("documents went from “linalg_batch” to")
    expect(page.get_by_role("group", name="linalg").locator(".tile.arrived").first).to_be_visible()
    size = len(fsel.select(docs, banned=["linalg_batch"], pinned=["large"]))
    expect(page.locator(".answer")).to_contain_text(f"With {size} terms each")
    page.get_by_role("button", name="Banned: linalg_batch").click()
    expect(page.locator(".tile", has_text="linalg_batch").first).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".tile", has_text="linalg_batch")).to_have_count(0)


def test_by_keyboard_alone(url, visitor):
    page = settled(visitor(f"{url}/explore?corpus=toy&fef=s"))
    panel, press = page.get_by_role("region", name="Details"), page.keyboard.press
    tab_to(page, page.locator(".tile").first)
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        press(key)
    expect(panel).to_contain_text("“w6” is selected")
    tab_to(page, page.get_by_role("slider"))
    press("ArrowLeft")
    expect(page.locator(".answer")).to_contain_text("With 3 terms, VR leaves")
    tab_to(page, page.get_by_role("searchbox"))
    page.keyboard.type("w4\n")
    expect(panel).to_contain_text("“w4” is selected")
    tab_to(page, panel.get_by_role("button", name="Ban", exact=True))
    press("Enter")
    expect(panel).to_contain_text("You have banned “w4”")
    press("Escape")
    expect(panel).to_contain_text("Click any word")
    tab_to(page, page.get_by_role("button", name="Banned: w4"))
    press("Enter")
    expect(page.locator(".tile", has_text="w4")).to_have_count(2)


def test_a_clicker_steps_through_the_documents_and_play_ends_on_the_headlines_numbers(url, visitor, docs):
    page = settled(visitor(f"{url}/explore?corpus=toy&fef=s"))
    page.keyboard.press("PageDown")
    expect(page.locator(".answer")).to_have_text("Document 1 (A) picks “w2”, which is new.")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("region", name="Details")).to_contain_text("It picks “w4”")
    expect(page.locator(".tile:not(.wordless) > span")).to_have_text(["▼w4", "w2"])
    page.keyboard.press("Escape")
    expect(page.locator(".answer")).to_contain_text("VR leaves 6 of 13")

    page = settled(visitor(f"{url}/explore"))
    page.get_by_role("button", name="▶ Play").click()
    size = len(fsel.select(docs))
    expect(page.locator(".figures")).to_contain_text(f"In the end ALOFT has {size} terms, covering 100%")
    expect(page.locator(".answer")).to_contain_text(f"Document {len(docs.y):,} ")
    assert page.locator(".tile.filling").count() == 0


def test_quick_typing_bans_the_word_that_was_typed(url, visitor):
    page = settled(visitor(f"{url}/explore"))
    page.get_by_role("button", name="What if").click()
    page.get_by_role("textbox", name="Ban words").click()
    page.keyboard.type("matrix\n")
    expect(page.get_by_role("button", name="Banned: matrix ✕")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(url, visitor, scheme):
    def serious(page):
        page.wait_for_timeout(800)  # what has just come in fades in
        found = Axe().run(page).response["violations"]
        return [
            (item["id"], node["html"][:200])
            for item in found
            if item["impact"] in ("serious", "critical")
            for node in item["nodes"]
        ]

    page = settled(visitor(f"{url}/explore?banned=kind&pinned=large", color_scheme=scheme))
    assert serious(page) == []
    page.locator(".tile").first.click()
    expect(page.get_by_text("Its rank among")).to_be_visible()
    assert serious(settled(page)) == []
    for name, words in (
        ("Corpus", "Documents of class"),
        ("Compare", "Take it away"),
        ("Apply", "Python that trains"),
        ("Class-specific", "Each class gets"),
        ("Papers", "Table 3 reproduce"),
        ("Lesson", "Prepared cases"),
    ):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.get_by_text(words).first).to_be_attached()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        assert (name, serious(page)) == (name, [])
