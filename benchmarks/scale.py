"""Time and memory on ten times 20ng-bydate, read from a CSV file, and how long its pages take."""

import csv
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import fsel
from benchmarks.measuring import seconds
from benchmarks.serving import PROJECTOR, chromium, serve, settle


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
    matrix = fsel.vectorize(fsel.load(path), "paper")
    fsel.compare(matrix)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - base
    print(time.perf_counter() - start, peak / 1e6, *matrix.X.shape)


def pages(path: Path) -> None:
    command = (sys.executable, "-m", "fsel", "--corpus", str(path), "--no-browser", "--port")
    with serve(command) as (url, _), chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)

        def click(role: str, name: str) -> None:
            spent = seconds(lambda: settle(page, page.get_by_role(role, name=name, exact=True).first.click))
            print(f"| {name} | {spent:.1f} s |", flush=True)

        print(
            "| Corpus, with the reading | "
            f"{seconds(lambda: settle(page, lambda: page.goto(f'{url}/corpus'))):.1f} s |"
        )
        click("link", "Explore")
        for name in ("Picks", "Coverage", "Differences", "Why this term"):
            click("tab", name)
        click("button", "Ban")
        click("tab", "What if")
        run = page.get_by_role("button", name="Run the comparison")
        page.get_by_role("link", name="Compare", exact=True).click()
        print(f"| Compare | {seconds(run.wait_for):.1f} s |")
        run.click()
        print(
            "| A comparison | "
            f"{seconds(lambda: page.get_by_text('Beyond chance?').wait_for(timeout=600_000)):.1f} s |"
        )
        click("link", "Class-specific")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, first = Path(folder) / "news.csv", None
        for copies in (1, 10):
            write_copies(path, copies)
            printed = subprocess.check_output(
                [sys.executable, "-m", "benchmarks.scale", str(path)], text=True
            )
            spent, peak, documents, terms = map(float, printed.split())
            first = first or (spent, peak)
            sizes = f"{path.stat().st_size / 1e6:.0f} MB | {documents:,.0f} | {terms:,.0f}"
            print(
                f"| {sizes} | {spent:.1f} s ({spent / first[0]:.1f}×) | {peak:.2f} GB "
                f"({peak / first[1]:.1f}×) |",
                flush=True,
            )
        pages(path)


if __name__ == "__main__":
    pipeline(sys.argv[1]) if sys.argv[1:] else main()
