"""The pick map on 20ng-bydate, from a key or a click to the paint that answers it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from sklearn.naive_bayes import MultinomialNB
from threadpoolctl import threadpool_limits

import fsel
from benchmarks.latency import STOPWATCH, streamlit_command
from benchmarks.library import sklearn_cv
from benchmarks.measuring import print_wait, seconds
from benchmarks.serving import PROJECTOR, chromium, serve, settle

TERMS = 12
BARE_APP = """
import streamlit as st
if st.button("Count"):
    st.session_state.count = st.session_state.get("count", 0) + 1
st.text(f"Counted {st.session_state.get('count', 0)}.")
"""
# From the next click, Enter or the review's A to the first painted frame in which the node's text matches.
TIME_UNTIL = """(node, pattern) => {
  window.elapsed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`Never shown: ${pattern}. Shown: ${node.textContent.slice(0, 300)}`)), 20_000);
    let start;
    const starts = (event) => event.type === "click" || ["Enter", "a"].includes(event.key);
    const begin = (event) => (start ??= starts(event) ? event.timeStamp : undefined);
    for (const type of ["click", "keydown"]) addEventListener(type, begin, true);
    const observer = new MutationObserver(() => {
      if (!start || !new RegExp(pattern, "s").test(node.textContent)) return;
      observer.disconnect();
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now() - start);
        channel.port2.postMessage(0);
      });
    });
    observer.observe(node, { subtree: true, childList: true, characterData: true });
  });
}"""


def milliseconds(page: Any, where: str, pattern: str, action: Callable[[], Any]) -> float:
    page.wait_for_timeout(1200)  # for what the last action left to do
    page.locator(where).evaluate(TIME_UNTIL, pattern)
    action()
    return page.evaluate("elapsed")


def bare_rerun(browser: Any) -> float:
    with TemporaryDirectory() as folder:
        (Path(folder) / "bare.py").write_text(BARE_APP)
        with serve(streamlit_command("bare.py"), cwd=folder) as (url, _):
            page = browser.new_page(viewport=PROJECTOR)
            page.goto(url)
            click = page.get_by_role("button", name="Count").click
            times = [milliseconds(page, ".stMain", f"Counted {i + 1}[.]", click) for i in range(TERMS)]
            page.close()
    return float(np.median(times))


def slider(page: Any) -> np.ndarray:
    page.get_by_role("slider").focus()
    page.evaluate(STOPWATCH)
    for key in ["ArrowLeft"] * 50 + ["ArrowRight"] * 75 + ["ArrowLeft"] * 25:
        page.keyboard.press(key)
        page.wait_for_timeout(70)
    return np.array(page.evaluate("times"))


def tile(page: Any, word: str) -> Any:
    return page.locator(f".tile[data-name='{word}']").first


def undo(page: Any) -> None:
    page.get_by_role("button", name="Undo").click()
    page.locator(".change").wait_for(state="detached")


def new_f1(word: str) -> str:
    return f"Against the baseline: ([+−][0-9.]+ points|no change).*You have banned “{word}”"


def main() -> None:
    matrix = fsel.vectorize(fsel.load("20ng-bydate"))
    with threadpool_limits(1):
        one_cv = 1000 * seconds(partial(sklearn_cv, matrix, len(fsel.select(matrix)), MultinomialNB()), 3)

    with chromium() as browser:
        bare = bare_rerun(browser)
        with serve() as (url, _):
            page = browser.new_page(viewport=PROJECTOR)
            settle(page, lambda: page.goto(f"{url}/explore?corpus=20ng-bydate&fef=chi"))
            named = page.locator(".tile[data-kind=word]:not(.wordless)")
            words = list(
                dict.fromkeys(named.evaluate_all("(tiles) => tiles.map((tile) => tile.dataset.name)"))
            )
            median, slow = np.percentile(slider(page), [50, 95])
            spent = f"{median:.0f} ms; 95th percentile {slow:.0f} ms"
            print(f"| The slider | {spent} | one frame | 16.7 ms | {median / 16.7:.1f}× |")

            panels, bans, typed_bans = [], [], []
            for word in words[:TERMS]:
                panels.append(milliseconds(page, ".panel", f"“{word}” is selected", tile(page, word).click))
            for word in words[TERMS : 2 * TERMS]:
                tile(page, word).click()
                ban = page.get_by_role("button", name="Ban", exact=True).click
                bans.append(milliseconds(page, ".pick-map", new_f1(word), ban))
                undo(page)
            for word in words[2 * TERMS : 3 * TERMS]:
                page.get_by_role("button", name="What if").click()
                page.get_by_role("textbox", name="Ban words").fill(word)
                typed_bans.append(
                    milliseconds(page, ".pick-map", new_f1(word), partial(page.keyboard.press, "Enter"))
                )
                undo(page)

    for what, times, peer_name, peer in (
        ("A click on a term, to its panel", panels, "a bare Streamlit rerun", bare),
        ("Ban in the panel, which has already tried it", bans, "one scikit-learn cross-validation", one_cv),
        ("A typed ban, with nothing worked out before", typed_bans, "the same", one_cv),
    ):
        print_wait(what, times, peer_name, peer)


if __name__ == "__main__":
    main()
