"""The curve and labelling against scikit-learn, with one thread for both, and the memory of `fsel predict`."""

import subprocess
import sys
import time
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

import fsel
from benchmarks.library import sklearn_cv
from benchmarks.measuring import ratio, resident_bytes, seconds
from fsel.cli import main as command_line

TEXTS = 200_000


def curve() -> None:
    matrix = fsel.vectorize(fsel.load("20ng-bydate"), "paper")
    sizes = np.geomspace(10, len(matrix.terms), 50).round().astype(int).tolist()
    own = seconds(lambda: fsel.compare(replace(matrix), ["vr"], n_features=sizes).summary, 3)
    peer = seconds(lambda: sklearn_cv(matrix, 300, MultinomialNB()), 3)
    what = f"VR at {len(set(sizes))} sizes on `20ng-bydate`, 10 folds, nothing cached"
    ratio(what, own, "one cross-validation at 300 terms", peer)


def labelling(name: str, new_texts: list[str], folder: Path) -> None:
    corpus = fsel.load(name)
    model = fsel.train(corpus, "aloft")
    steps = (
        CountVectorizer(stop_words="english", min_df=2),
        SelectKBest(chi2, k=len(model.terms)),
        MultinomialNB(),
    )
    pipeline = make_pipeline(*steps).fit(corpus.texts, corpus.labels)
    texts = list(islice(cycle(new_texts), TEXTS))
    own, peer = (seconds(lambda side=side: side.predict(texts), 2) for side in (model, pipeline))
    ratio(f"`model.predict` on {TEXTS:,} texts like `{name}`'s", own, "the pipeline's `predict`", peer)

    model.save(folder / "model.json")
    write_rows(texts, folder / "rows.csv")
    words = [
        "predict",
        *(str(folder / file) for file in ("model.json", "rows.csv")),
        "-o",
        str(folder / "out.csv"),
    ]
    with open(folder / "printed", "w") as printed, redirect_stdout(printed):
        own = seconds(lambda: command_line(words), 2)
    peer = seconds(lambda: label_with_pandas(pipeline, folder), 2)
    ratio("The same from CSV to CSV, with deciding words", own, "pandas and the pipeline, without", peer)


def label_with_pandas(pipeline: Any, folder: Path) -> None:
    rows = pd.read_csv(folder / "rows.csv", dtype=str, keep_default_na=False)
    probabilities = pipeline.predict_proba(rows.text)
    rows["label"] = pipeline.classes_[probabilities.argmax(axis=1)]
    rows["confidence"] = probabilities.max(axis=1).round(4)
    rows.to_csv(folder / "peer.csv", index=False)


def write_rows(texts: list[str], path: Path) -> None:
    pd.DataFrame({"id": range(len(texts)), "text": texts}).to_csv(path, index=False)


def memory(new_texts: list[str], folder: Path) -> None:
    """Each row has a made-up word of its own, so that nothing can be kept for each word either."""
    to_letters = str.maketrans("0123456789", "bcdfghjklm")
    fsel.train(fsel.load("banking77"), "aloft").save(folder / "model.json")
    for rows in (TEXTS // 4, TEXTS, 10 * TEXTS):
        texts = [
            f"{text} {str(row).translate(to_letters)}" for row, text in zip(range(rows), cycle(new_texts))
        ]
        write_rows(texts, folder / "rows.csv")
        command = [sys.executable, "-m", "fsel", "predict", "model.json", "rows.csv", "-o", "out.csv"]
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            peak = 0
            while process.poll() is None:
                peak = max(peak, resident_bytes(process.pid))
                time.sleep(0.01)
        if process.returncode:
            raise RuntimeError("fsel predict failed")
        print(
            f"| {rows:,} | {(folder / 'rows.csv').stat().st_size / 1e6:,.0f} MB | {peak / 1e6:,.0f} MB |",
            flush=True,
        )


def main() -> None:
    curve()
    messages = fsel.load("banking77-test").texts or []
    with TemporaryDirectory() as folder:
        labelling("banking77", messages, Path(folder))
        labelling("20ng-bydate", fsel.load("20ng-bydate").texts or [], Path(folder))
        memory(messages, Path(folder))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
