"""Editing, predicting, typing sentences and using a phone, as a new visitor does."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import FITS, button, sentence, type_sentences

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
TEN = """\
work: The meeting has been moved to Thursday afternoon
work: Please send the quarterly report before lunch
work: Our manager wants new estimates by tomorrow
work: I forgot to attach the spreadsheet
work: Who booked the conference room?
weekend: We are going hiking in the mountains
weekend: My sister baked a chocolate cake
weekend: Let's watch a movie tonight
weekend: The children played football in the park
weekend: Zoo tickets were surprisingly cheap"""
TWENTY = "\n".join(
    f"a long name for class {i % 3}: extraordinary{letter}word"
    for i, letter in enumerate("bcdfghjklmnpqrtvwxza")
)
# Whether a finger on its middle would touch it, and the size of its type.
IN_SIGHT = """(node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  const touched = node.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  return node.contains(touched) && parseFloat(getComputedStyle(node).fontSize) >= 10.9;
}"""


def test_a_second_guess_is_an_answer_and_never_an_edit(url, visitor):
    page = visitor(f"{url}/?chapter=aloft&step=1&predict=1")
    button(page, "1: w7 in D1").click()
    expect(sentence(page)).to_contain_text("Not w7")
    button(page, "1: w2 in D1").dblclick()
    expect(sentence(page)).to_contain_text("Right. D1 has w2 and w7")
    button(page, "+ Document").click()
    expect(button(page, "Document D14")).to_be_visible()
    expect(button(page, "1: w2 in D1")).to_be_visible()
    for undoing in ("Undo", "Reset"):
        button(page, "1: w7 in D1").click()
        expect(sentence(page)).to_contain_text("Not w7")
        button(page, undoing).click()
        expect(sentence(page)).not_to_contain_text("Not w7")


def test_a_typed_score_is_saved_by_a_step_and_the_arrows_step_after_esc(url, visitor):
    page = visitor(f"{url}/?chapter=aloft&step=1")
    button(page, "2: score of w7").click()
    page.keyboard.type("12345")
    page.keyboard.press("PageDown")
    expect(button(page, "12345: score of w7")).to_be_visible()
    expect(sentence(page)).to_contain_text("D2 has")
    button(page, "12345: score of w7").press("Enter")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_contain_text("D3 has")

    button(page, "CHI").click()
    page.locator(".scores button").first.click()
    expect(page.get_by_label("Score", exact=True)).not_to_have_value("11")
    page.get_by_label("Score", exact=True).fill("1,000")
    page.keyboard.press("Enter")
    expect(button(page, "1000: score of w1")).to_be_visible()
    expect(page.locator(".note")).to_contain_text("Undo brings back the earlier ones")
    button(page, "Undo").click()
    expect(button(page, "CHI")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Score", exact=True).fill("1,000")  # the same edit can be made again
    page.keyboard.press("Enter")
    expect(button(page, "1000: score of w1")).to_be_visible()
    button(page, "Undo").click()
    button(page, "S").click()
    expect(button(page, "12345: score of w7")).to_be_visible()


def test_the_tools_are_off_while_a_step_shows_another_matrix(url, visitor):
    page = visitor(f"{url}/?chapter=limits&step=1")
    for name in ("+ Document", "+ Term", "CHI", "Reset"):
        expect(button(page, name)).to_be_disabled()
    page.keyboard.press("PageUp")
    expect(button(page, "+ Document")).to_be_enabled()


def test_typed_sentences_outlast_a_reload_on_any_page(url, visitor):
    page = visitor(url)
    type_sentences(page, TEN)
    page.get_by_role("link", name="Papers").click()
    page.wait_for_url(lambda address: "/papers" in address and "matrix=" in address)
    page.reload()
    page.get_by_role("link", name="Lesson").click()
    expect(sentence(page)).to_contain_text("here 10 documents")
    page.get_by_text("Type your own sentences").click()
    expect(page.get_by_role("textbox")).to_have_value(TEN)


def test_the_words_stop_travelling_at_the_next_step(url, visitor):
    page = visitor(f"{url}/?chapter=question&step=4")
    expect(page.locator(".messages")).to_be_visible()
    moving_after_each_of_two_steps = """(stage) => [1, 2].map(() => {
      dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
      return stage.getAnimations({ subtree: true }).length > 0;
    })"""
    assert page.locator(".stage").evaluate(moving_after_each_of_two_steps) == [True, False]
    expect(page.locator(".traveller")).to_have_count(0)


@pytest.mark.parametrize("lines", [TEN, TWENTY], ids=["ten", "twenty"])
def test_every_step_of_typed_sentences_fits_the_projector(url, visitor, lines):
    page = visitor(url)
    type_sentences(page, lines)
    button(page, "Present").click()
    while page.locator(".lesson").get_attribute("data-view") != "real-map":
        assert page.locator(".stage").evaluate(FITS), page.url
        page.keyboard.press("PageDown")


@pytest.mark.parametrize("mode", ["Next ▶", "Present"])
def test_a_phone_shows_the_sentence_the_cell_and_next(url, visitor, mode):
    page = visitor(url, **PHONE)
    button(page, "A tie").tap()
    expect(page.locator(".note")).to_contain_text("same score")
    for part in (".note", ".say", ".matrix .one", ".primary"):
        assert page.locator(part).first.evaluate(IN_SIGHT), part

    type_sentences(page, TWENTY)
    button(page, mode).tap()
    button(page, "5 ALOFT").tap()
    for _ in range(20):
        button(page, "Next ▶").tap()
        for part in (".say", ".quote", "tr.lit .winner", "tr.lit th", ".primary"):
            assert page.locator(part).evaluate(IN_SIGHT), (part, page.url)


def test_after_a_click_on_a_cell_the_arrows_move_the_story(url, visitor):
    page = visitor(f"{url}/?chapter=aloft&step=1&predict=1")
    button(page, "1: w7 in D1").click()
    expect(sentence(page)).to_contain_text("Not w7")
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_contain_text("D1 has w2 and w7")
    page.keyboard.press("ArrowRight")
    expect(sentence(page)).to_contain_text("Which term does D2 pick?")


def test_present_on_a_phone_begins_at_the_top(url, visitor):
    page = visitor(f"{url}/?chapter=aloft&step=3", **PHONE)
    button(page, "Present").tap()
    expect(button(page, "Leave (Esc)")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("screen", [{}, PHONE])
def test_the_verdict_leaves_the_buttons_where_they_were(url, visitor, screen):
    page = visitor(f"{url}/?chapter=map&step=7", **screen)
    expect(sentence(page)).to_contain_text("Which rule will win?", timeout=60_000)
    before = button(page, "Next ▶").bounding_box()["y"]
    button(page, "Next ▶").click()
    expect(page.get_by_text("On scipy-docs")).to_be_in_viewport(timeout=90_000)
    expect(page.get_by_text("Accuracy is the share")).to_be_visible()
    assert button(page, "Next ▶").bounding_box()["y"] == pytest.approx(before, abs=12)
    button(page, "Next ▶").click()
    expect(page.get_by_text("So which words should you keep?")).to_be_in_viewport()


def test_present_shows_the_progress_of_a_map_that_is_still_loading(url, visitor, benchmark_corpus):
    benchmark_corpus("20ng")
    page = visitor(f"{url}/?corpus=20ng&chapter=map&step=1&present=1")
    expect(page.locator("[role=progressbar]")).to_be_attached(timeout=60_000)
    expect(page.locator("[role=progressbar]")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    expect(page.get_by_text("Prepared cases")).to_be_hidden()
