"""Time and memory on ten times 20ng-bydate, read from a CSV file, and how long its pages take."""

import csv
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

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


def pipeline(path: str) -> None:
    """In a process of its own, for the peak memory."""
    fsel.compare(fsel.vectorize(fsel.load("scipy-docs")))  # the imports
    base, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    matrix = fsel.vectorize(fsel.load(path))
    fsel.compare(matrix)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - base
    spent = time.perf_counter() - start
    maps = [
        pick_map_json(compute.pair(Data(matrix.corpus, matrix, Spec().change(selector=name))))
        for name in ("aloft", "class-specific")
    ]
    print(spent, peak / 1e6, *matrix.X.shape, max(len(data.encode()) for data in maps))


def pages(path: Path) -> None:
    command = (sys.executable, "-m", "fsel", "--corpus", str(path), "--no-browser", "--port")
    with serve(command) as (url, _), chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)

        def click(name: str, target: Any) -> None:
            spent = seconds(lambda: settle(page, target.click))
            print(f"| {name} | {spent:.1f} s |", flush=True)

        print(
            "| Corpus, with the reading | "
            f"{seconds(lambda: settle(page, lambda: page.goto(f'{url}/corpus?key={KEY}'))):.1f} s |"
        )
        click("Explore, with its F1", page.get_by_role("link", name="Explore"))
        click("A term, with the F1 of its ban and its pin", page.locator(".tile").first)
        click("Ban", page.get_by_role("button", name="Ban", exact=True))
        for title in ("Every document's pick", "Coverage", "Where the two selectors differ"):
            click(title, page.locator("summary", has_text=title))
        click("Compare", page.get_by_role("link", name="Compare", exact=True))
        click("A comparison", page.get_by_role("button", name="Run the comparison"))
        click("Class-specific", page.get_by_role("link", name="Class-specific"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, first = Path(folder) / "news.csv", None
        for copies in (1, 10):
            write_copies(path, copies)
            printed = subprocess.check_output(
                [sys.executable, "-m", "benchmarks.scale", str(path)], text=True
            )
            spent, peak, documents, terms, map_bytes = map(float, printed.split())
            first = first or (spent, peak)
            sizes = f"{path.stat().st_size / 1e6:.0f} MB | {documents:,.0f} | {terms:,.0f}"
            print(
                f"| {sizes} | {spent:.1f} s ({spent / first[0]:.1f}×) | {peak:.2f} GB "
                f"({peak / first[1]:.1f}×) | {map_bytes / 1e3:.0f} KB |",
                flush=True,
            )
        pages(path)


if __name__ == "__main__":
    pipeline(sys.argv[1]) if sys.argv[1:] else main()
