"""From a key press to the lesson's next picture, and from launch to its first, against a hello-world app."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.serving import PROJECTOR, chromium, serve

LAUNCHES = 9
FRAME_MILLISECONDS = 1000 / 60
STEPS = 48  # from the question to the last size of VR on the real corpus's map
# A message posted from the next animation frame arrives once that frame has been laid out and painted.
STOPWATCH = """() => {
  window.times = [];
  addEventListener("keydown", (event) => {
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => times.push(performance.now() - event.timeStamp);
      channel.port2.postMessage(0);
    });
  }, true);
}"""


def streamlit_command(script: str) -> tuple[str, ...]:
    """For `serve`. As in fsel, no collection is forced after each run, which would flatter fsel."""
    quiet = ("--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
    return (
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        *quiet,
        "--runner.postScriptGC=false",
        "--server.port",
    )


def launch(browser: Any, command: Sequence[str], shown: str, **popen: Any) -> float:
    page, start = browser.new_page(viewport=PROJECTOR), time.perf_counter()
    with serve(command, **popen) as (url, _):
        page.goto(url)
        page.wait_for_function(
            "(document.querySelector('.stBidiComponentIsolated')?.shadowRoot ?? "
            f"document.body).textContent.includes('{shown}')"
        )
        spent = time.perf_counter() - start
        page.close()
    return spent


def key_presses(browser: Any) -> np.ndarray:
    with serve() as (url, _):
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(url)
        page.get_by_text("Choose the corpus for the ending").click()
        page.get_by_text("Ready:").wait_for()
        page.get_by_text("Choose the corpus for the ending").click()
        page.wait_for_timeout(10_000)  # until the workers have started
        return timed_presses(page)


def key_presses_on_a_bare_page(browser: Any) -> np.ndarray:
    """The least that this browser takes: a key press that changes one number."""
    page = browser.new_page(viewport=PROJECTOR)
    page.set_content("<body onkeydown='document.body.textContent = event.timeStamp'>")
    return timed_presses(page)


def timed_presses(page: Any) -> np.ndarray:
    page.evaluate(STOPWATCH)
    for key in (["PageDown"] * STEPS + ["PageUp"] * STEPS) * 2:
        page.keyboard.press(key)
        page.wait_for_timeout(70)
    times = page.evaluate("times")
    page.close()
    return np.array(times)


def main() -> None:
    with chromium() as browser, TemporaryDirectory() as folder:
        (Path(folder) / "hello.py").write_text("import streamlit as st\nst.write('Hello world')\n")
        hello = streamlit_command("hello.py")
        ours = (sys.executable, "-m", "fsel", "--no-browser", "--port")
        pairs = [
            (launch(browser, ours, "only three words"), launch(browser, hello, "Hello world", cwd=folder))
            for _ in range(LAUNCHES)
        ]
        own, peer = np.median(pairs, axis=0)
        print(f"Launch to first paint: {own:.2f} s against {peer:.2f} s, {own / peer:.2f}×")
        for name, presses in (("the lesson", key_presses), ("a bare page", key_presses_on_a_bare_page)):
            median, slow = np.percentile(presses(browser), [50, 95])
            frames = median / FRAME_MILLISECONDS
            print(
                f"Key to paint, {name}: median {median:.1f} ms ({frames:.2f} frames), 95% within {slow:.0f} ms"
            )


if __name__ == "__main__":
    main()
