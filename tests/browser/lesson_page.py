"""What the lesson's browser tests share."""

from playwright.sync_api import expect

# Whether all of an element's tables, rows and panels are on the screen, with nothing to scroll to.
FITS = """(stage) => [...stage.querySelectorAll("table, .class-row, aside")].every((node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const box = node.closest(".scroll");
  const isClipped = box && box.scrollWidth > box.clientWidth + 1;
  return !isClipped && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
})"""


def sentence(page):
    return page.locator(".say")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_sentences(page, lines):
    page.get_by_text("Type your own sentences").click()
    expect(page.get_by_role("textbox")).to_be_visible()
    # Until the fold is fully open, its button moves, and a click may miss it.
    expect(page.locator("details", has_text="Type your own")).not_to_have_css("overflow", "hidden")
    page.get_by_role("textbox").fill(lines)
    button(page, "Make the matrix").click()
    expect(sentence(page)).to_contain_text(f"here {len(lines.splitlines())} documents")
