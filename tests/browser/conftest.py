from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.serving import PROJECTOR, chromium, find_chromium, serve

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser(need):
    need(find_chromium(), "Chromium or Chrome on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def url(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture
def visitor(browser):
    """Opens a page as a new visitor. Any request that would leave the machine, or a script error, fails the test."""
    contexts, faults = [], []

    def guard(route):
        if urlsplit(route.request.url).hostname in ("127.0.0.1", None):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    def open_page(address, **options):
        contexts.append(browser.new_context(viewport=PROJECTOR, **options))
        contexts[-1].route("**/*", guard)
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            print(page.url, page.locator("body").inner_text())  # pytest shows it when the test has failed
        context.close()
    assert faults == []
