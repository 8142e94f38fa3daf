"""A merge of two classes and a decision in the review, on 20ng-bydate, from the key or the click to the paint."""

import re
import sys
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

from sklearn.naive_bayes import MultinomialNB
from threadpoolctl import threadpool_limits

import fsel
from benchmarks.library import sklearn_cv
from benchmarks.measuring import print_wait, seconds
from benchmarks.pick_map import bare_rerun, milliseconds, undo
from benchmarks.serving import KEY, PROJECTOR, chromium, serve, settle

MERGES, DECISIONS = 9, 15
NEW_MAP_AND_F1 = "Accuracy: ALOFT [0-9.]+%, VR [0-9.]+%.*Against the baseline: another task"


def merge(page: Any, classes: list[str]) -> float:
    page.get_by_role("button", name="What if").click()
    for name in classes:
        page.get_by_role("combobox", name="Classes").fill(name)
        page.get_by_role("option", name=name).click()
    click = page.get_by_role("button", name="Merge or rename").click
    spent = milliseconds(page, ".pick-map", NEW_MAP_AND_F1, click)
    undo(page)
    return spent


def decide(page: Any, until_saved: bool) -> float:
    """Accept a suggestion, and wait for another document, or else for the server's count of those that are left."""
    where = ".review .answer" if until_saved else ".review .stage"
    before = re.search(r"[\d,]+ labels|Document [\d,]+", page.locator(where).inner_text())
    assert before
    return milliseconds(page, where, f"^(?!.*{before[0]}).+", partial(page.keyboard.press, "a"))


def main() -> None:
    matrix = fsel.vectorize(fsel.load("20ng-bydate"))
    with threadpool_limits(1):
        one_cv = 1000 * seconds(partial(sklearn_cv, matrix, len(fsel.select(matrix)), MultinomialNB()), 3)
    with chromium() as browser, TemporaryDirectory() as workspace:
        bare = bare_rerun(browser)
        with serve([sys.executable, "-m", "fsel", "--no-browser", "--workspace", workspace, "--port"]) as (
            url,
            _,
        ):
            page = browser.new_page(viewport=PROJECTOR)
            settle(page, lambda: page.goto(f"{url}/explore?corpus=20ng-bydate&key={KEY}"))
            merges = [merge(page, matrix.classes[2 * i : 2 * i + 2]) for i in range(MERGES)]
            settle(page, lambda: page.goto(f"{url}/corpus?corpus=20ng-bydate&review=1"))
            shown, saved = (
                [decide(page, until_saved) for _ in range(DECISIONS)] for until_saved in (False, True)
            )
    for what, times, peer_name, peer in (
        (
            "A merge of two classes, to its map and accuracy",
            merges,
            "one scikit-learn cross-validation",
            one_cv,
        ),
        ("A decision, to the next document", shown, "a bare Streamlit rerun", bare),
        ("A decision, until it is saved", saved, "the same", bare),
    ):
        print_wait(what, times, peer_name, peer)


if __name__ == "__main__":
    main()
