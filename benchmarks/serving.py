"""A dashboard on loopback and a browser to look at it, for tests, benchmarks and the README's pictures."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import Any

PROJECTOR = {"width": 1366, "height": 768}
KEY = secrets.token_hex()  # a browser that has been to any address with ?key=KEY is the owner's
_CALM_MILLISECONDS = 600


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _answers(port: int) -> bool:
    """Whether a request gets a reply. A connection proves less, as fsel listens for a moment to check its port."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as probe:
        try:
            probe.request("HEAD", "/")
            probe.getresponse()
        except OSError:
            return False
    return True


@contextmanager
def serve(
    command: Sequence[str] = (sys.executable, "-m", "fsel", "--no-browser", "--port"),
    port: int | None = None,
    **popen: Any,
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Run ``command`` with a free port as its last word. Gives the URL once it answers, and the process.

    It has no workspace unless it is given one, so the user's own is never touched. Nor is their key.
    """
    port = port or free_port()
    environment = os.environ | {"FSEL_WORKSPACE": "off", "FSEL_KEY": KEY} | popen.pop("env", {})
    process = subprocess.Popen(
        [*command, str(port)], env=environment, **{"stdout": subprocess.DEVNULL} | popen
    )
    try:
        deadline = time.monotonic() + 90
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


@contextmanager
def chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=quiet)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Any, action: Callable[[], Any]) -> float:
    """Do something, and wait until the script that it starts and any job of that script are done.

    Return the seconds that this took. A page is calm for a moment between two runs of its script, and before a
    progress bar is drawn. So it counts as done only once it has stayed calm, and that last wait is not counted.
    """
    state = "document.querySelector('[data-testid=stApp]')?.dataset.testScriptState"
    page.evaluate("window.ran = false; window.calmSince = null")
    page.evaluate(
        f"new MutationObserver(() => window.ran ||= {state} === 'running').observe(document, "
        f"{{attributes: true, subtree: true}})"
    )
    start = time.time()
    action()
    is_calm = (
        f"(window.ran ?? document.querySelector('[data-testid=stMain] .st-key-bar')) && {state} === 'notRunning'"
        " && !document.querySelector('[role=progressbar], [data-testid=stSkeleton], .st-key-background')"
    )
    calm_since = page.wait_for_function(
        f"""() => {{
            window.calmSince = {is_calm} ? window.calmSince ?? Date.now() : null;
            return window.calmSince && Date.now() - window.calmSince > {_CALM_MILLISECONDS} && window.calmSince;
        }}""",
        timeout=600_000,
    )
    return calm_since.json_value() / 1000 - start
