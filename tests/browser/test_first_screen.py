"""The first screen, for someone who came with a file."""

from playwright.sync_api import expect

from tests.reviews import reviews


def test_the_words_take_three_clicks_and_the_model_four(url, visitor, tmp_path):
    reviews().to_csv(tmp_path / "reviews.csv", index=False)
    page = visitor(url)
    expect(page.get_by_text("You may keep only three words")).to_be_in_viewport()
    page.get_by_role("link", name="Analyse my file").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").last.click()
    chooser.value.set_files(tmp_path / "reviews.csv")
    expect(page.get_by_text("reviews.csv has 1,200 documents")).to_be_visible(timeout=60_000)
    assert "start=" not in page.url
    expect(page.get_by_role("link", name="Next:")).to_be_in_viewport()
    page.get_by_role("link", name="Next: the words").click()
    expect(page.get_by_text("The clearest mark of a class is “broken”")).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="Next: a model").click()
    expect(page.get_by_role("button", name="Model (JSON)")).to_be_visible(timeout=60_000)


def test_a_phone_opens_on_the_name_and_has_every_page_under_its_heading(url, visitor):
    page = visitor(url, viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    expect(page.get_by_text("You may keep only three words")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Analyse my file")).to_be_in_viewport(ratio=1)
    page.get_by_test_id("stExpandSidebarButton").tap()
    items = page.get_by_test_id("stSidebarNav").get_by_role("listitem")
    expect(items.last).to_be_in_viewport(ratio=1)
    headings = items.evaluate_all(
        "(items) => items.map((item) => getComputedStyle(item, '::before').content)"
    )
    names = items.all_inner_texts()
    headed = {name: heading for name, heading in zip(names, headings, strict=True) if heading != "none"}
    assert headed == {"Corpus": '"Your texts"', "Explore": '"The papers\' methods"'}
