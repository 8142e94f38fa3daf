"""Time and memory on ten times 20ng-bydate, read from a CSV file, and how long its pages take."""

import csv
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

import fsel
from benchmarks.measuring import seconds
from benchmarks.serving import KEY, PROJECTOR, chromium, serve, settle
from fsel.report.pick_map import pick_map_json
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.spec import Spec


def write_copies(path: Path, copies: int) -> None:
    """Each copy spells its long words its own way, so that the vocabulary grows too and no row repeats."""
    corpus = fsel.load("20ng-bydate")
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["text", "label"])
        for mark in ["", *"bcdfghjkl"][:copies]:
            texts = (re.sub(r"\b(?=[A-Za-z]{9})", mark, text) + f" copy{mark}" for text in corpus.texts or ())
            writer.writerows(zip(texts, corpus.labels, strict=True))


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def with_fsel(path: str) -> dict[str, float]:
    """Read the file, count its terms and compare two selectors. Run it in a process of its own, for the memory."""
    fsel.compare(fsel.vectorize(fsel.load("scipy-docs")))  # the imports
    at_start, start = peak_bytes(), time.perf_counter()
    corpus = fsel.load(path)
    reading, busy = time.perf_counter() - start, time.process_time()
    matrix = fsel.vectorize(corpus)
    to_matrix, busy = time.perf_counter() - start, time.process_time() - busy
    figures = {
        "seconds": to_matrix,
        "cores": busy / (to_matrix - reading),
        "bytes": peak_bytes(),
        "bytes_at_start": at_start,
        "documents": matrix.X.shape[0],
        "terms": matrix.X.shape[1],
        "comparison": seconds(lambda: fsel.compare(matrix, ["aloft", "vr", "all"]).tests),  # as the page does
    }
    maps = [
        pick_map_json(compute.pair(Data(corpus, matrix, Spec().change(selector=name), corpus)))
        for name in ("aloft", "class-specific")
    ]
    return figures | {"map_bytes": max(len(data.encode()) for data in maps)}


def with_the_peer(path: str) -> dict[str, float]:
    """Read the file with pandas, and count its words with scikit-learn."""
    vectorizer = CountVectorizer(stop_words="english", min_df=2)
    spent = seconds(lambda: vectorizer.fit_transform(pd.read_csv(path)["text"]))
    return {"seconds": spent, "bytes": peak_bytes()}


def in_own_process(work: Callable[[str], dict[str, float]], path: Path) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.scale", work.__name__, str(path)]
    return json.loads(subprocess.check_output(command))


def library(path: Path) -> float:
    """Print a row of the table for one file, and return the seconds of its comparison."""
    own, peer = in_own_process(with_fsel, path), in_own_process(with_the_peer, path)
    size = path.stat().st_size
    cells = [
        f"{size / 1e6:.0f} MB",
        f"{own['documents']:,.0f} × {own['terms']:,.0f}",
        f"{own['seconds']:.1f} s, against {peer['seconds']:.1f} s ({peer['seconds'] / own['seconds']:.1f}×)",
        f"{own['cores']:.1f} cores while counting",
        f"{own['bytes'] / 1e9:.2f} GB ({own['bytes'] / size:.1f}× the file), of which "
        f"{own['bytes_at_start'] / 1e9:.2f} GB at the start, against {peer['bytes'] / 1e9:.2f} GB",
        f"{own['comparison']:.1f} s to compare",
        f"{own['map_bytes'] / 1e3:.0f} KB of map",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return own["comparison"]


def pages(path: Path, comparison_in_python: float) -> None:
    """Print how long each click keeps a visitor waiting. Each is timed until its result is on the page."""
    command = (sys.executable, "-m", "fsel", "--corpus", str(path), "--no-browser", "--port")
    with serve(command) as (url, _), chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.set_default_timeout(600_000)

        def show(name: str, spent: float) -> None:
            print(f"| {name} | {spent:.1f} s |", flush=True)

        def open_corpus() -> None:
            start = time.perf_counter()
            page.goto(f"{url}/corpus?key={KEY}")
            page.get_by_label("Documents in each class").first.wait_for()
            show("Corpus: the first rows and the classes", time.perf_counter() - start)
            page.get_by_text(re.compile(r"with [\d,]+ terms")).wait_for()
            show("Corpus: the terms", time.perf_counter() - start)

        def compare() -> None:
            page.get_by_role("button", name="Run the comparison").click()
            page.get_by_role("heading", name="Results").wait_for()

        def click(name: str, target: Any) -> None:
            show(name, settle(page, target.click))

        show("Corpus: all of it", settle(page, open_corpus))
        click("Compare", page.get_by_role("link", name="Compare", exact=True))
        spent = settle(page, compare)  # before Explore, whose F1 would do a part of the work
        show(f"A comparison, which takes {spent / comparison_in_python:.2f}× as long as in Python", spent)
        click("Explore, with its accuracy", page.get_by_role("link", name="Explore"))
        click("A term, with the accuracy of its ban and its pin", page.locator(".tile").first)
        click("Ban", page.get_by_role("button", name="Ban", exact=True))
        for title in ("Every document's pick", "Coverage", "Where the two selectors differ"):
            click(title, page.locator("summary", has_text=title))
        click("Class-specific", page.get_by_role("link", name="Class-specific"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "news.csv"
        for copies in (1, 10):
            write_copies(path, copies)
            comparison_in_python = library(path)
        pages(path, comparison_in_python)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(globals()[sys.argv[1]](sys.argv[2])))
    else:
        main()
