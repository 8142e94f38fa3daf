"""The lesson by keyboard alone, with the same presses in Chromium and in Firefox."""

import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from benchmarks.serving import PROJECTOR

KEYS = {
    "PageDown": Keys.PAGE_DOWN,
    "PageUp": Keys.PAGE_UP,
    "ArrowRight": Keys.ARROW_RIGHT,
    "ArrowLeft": Keys.ARROW_LEFT,
    "ArrowDown": Keys.ARROW_DOWN,
    "Home": Keys.HOME,
    "End": Keys.END,
    "Enter": Keys.ENTER,
    "Escape": Keys.ESCAPE,
    "Tab": Keys.TAB,
}
TEXTS = """(selector) => {
  const lesson = document.querySelector(".stBidiComponentIsolated")?.shadowRoot;
  return [...(lesson?.querySelectorAll(selector) ?? [])].map((node) => node.textContent).join(" ");
}"""


class Keyboard:
    def __init__(self, press_one, read):
        self.press_one, self.read = press_one, read

    def press(self, *keys):
        for key in keys:
            self.press_one(key)

    def sees(self, words, selector=".say"):
        deadline = time.monotonic() + 60
        while words not in self.read(selector) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert words in self.read(selector)


@pytest.fixture
def in_chromium(url, visitor):
    page = visitor(url)
    return Keyboard(page.keyboard.press, lambda selector: page.evaluate(TEXTS, selector))


@pytest.fixture
def in_firefox(url, need):
    """Playwright drives only its own build of Firefox, so Selenium drives the system's."""
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    need(program and driver, "Firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so that it can't call home
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(**PROJECTOR)
        firefox.get(url)
        yield Keyboard(
            lambda key: webdriver.ActionChains(firefox, duration=0).send_keys(KEYS.get(key, key)).perform(),
            lambda selector: firefox.execute_script(f"return ({TEXTS})(arguments[0])", selector),
        )


@pytest.mark.parametrize("browser_name", ["in_chromium", "in_firefox"])
def test_the_lesson_by_keyboard(url, request, browser_name):
    keyboard = request.getfixturevalue(browser_name)
    keyboard.sees("sort these messages")
    keyboard.press("PageDown")
    keyboard.sees("delivery delivery login login", "tr.empty th")
    keyboard.press(*["ArrowRight"] * 6)
    keyboard.sees("here 13 documents")
    keyboard.press(*"nnnn")
    keyboard.sees("w4 w9 w1 w5", ".chip")
    keyboard.press(*"nnnn")
    keyboard.sees("w2 w4 w8 w6", ".chip")
    keyboard.press(*["ArrowLeft"] * 2, *["PageUp"] * 3)
    keyboard.sees("D1 has w2 and w7")

    while not keyboard.read(".matrix :focus"):
        keyboard.press("Tab")
    keyboard.press("Enter")
    keyboard.sees("D1 has w1, w2 and w7; the best score, 11")
    keyboard.press(*["ArrowDown"] * 13, "ArrowRight", "Enter", *"20", "PageDown")
    keyboard.sees("S 11 20 4", ".scores > *")
    keyboard.press("Escape", "ArrowLeft")
    keyboard.sees("the best score, 20, belongs to w2")

    keyboard.press("End")
    keyboard.sees("Where to go next", "h3")
    keyboard.press(*["PageUp"] * 3)
    keyboard.sees("terms to cover every document")
    keyboard.sees("linalg", ".class-name")
    keyboard.press("Home")
    keyboard.sees("sort these messages")
