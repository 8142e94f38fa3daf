"""Files that are small, or merely odd, and could cost gigabytes. Each is read in its own process, under a cap."""

import gzip
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

CAP = 1_500_000_000  # bytes of data segment. Arrow and NumPy reserve more than they touch
CLASSES = ("kitchen", "garden")


def rows(count: int, end: str = "\n") -> str:
    return "".join(f"the kettle boils {i % 97} times,{CLASSES[i % 2]}{end}" for i in range(count))


def tiny(path: Path) -> None:
    path.write_text("text,label\n" + rows(10))


def repeated_parquet(path: Path) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    texts = pa.DictionaryArray.from_arrays(pa.array([0] * 3_000, pa.int32()), ["word " * 200_000])
    parquet.write_table(pa.table({"text": texts, "label": CLASSES * 1_500}), path, compression="zstd")


def stray_cell(path: Path) -> None:
    from openpyxl import Workbook

    book = Workbook()
    for line in ["text,label", *rows(9_000).splitlines()]:
        book.active.append(line.split(","))
    book.active["XFD5"] = "x"
    book.save(path)


def own_keys(path: Path) -> None:
    records = ({"text": "the kettle", "label": CLASSES[i % 2], "meta": {f"k{i}": 1}} for i in range(10_000))
    path.write_text("\n".join(map(json.dumps, records)))


def wide(columns: int) -> Callable[[Path], Any]:
    header = ",".join([*(f"w{i}" for i in range(columns - 1)), "label"])
    return lambda path: path.write_text("\n".join([header, *("1," * (columns - 1) + c for c in CLASSES * 2)]))


def many_labels(path: Path) -> None:
    records = (
        {"text": "the kettle", "labels": [f"c{(i + j) % 200}" for j in range(100)]} for i in range(21_000)
    )
    path.write_text("\n".join(map(json.dumps, records)))


def long_list(path: Path) -> None:
    record = json.dumps({"text": "the kettle boils", "label": "kitchen"})
    path.write_bytes(gzip.compress(f"[{','.join([record] * 3_000_000)}]".encode(), 1))


def nested(path: Path, depth: int = 600) -> None:
    text = "[" * depth + '"the kettle"' + "]" * depth
    path.write_text("\n".join(f'{{"text": {text}, "label": "{label}"}}' for label in CLASSES))


def one_label_of(length: int) -> Callable[[Path], Any]:
    return lambda path: path.write_text(
        f"text,label\n{rows(150_000)}a kettle,{'x' * length}\n{rows(149_999)}"
    )


def write_many_classes(path: Path) -> None:
    """Write 300,000 texts in 1,000 classes. Each has two of its class's three words, and eight common ones."""
    words = ["".join(letters) for letters in product("bdgkmnprtz", "aiou", "bdgkmnprtz", "aiou", "bdkmt")]
    common_words = words[-2_000:]
    choose = random.Random(0).choices
    with path.open("w") as file:
        file.write("text,label\n")
        for row in range(300_000):
            code = row % 1_000
            text = choose(words[3 * code : 3 * code + 3], k=2) + choose(common_words, k=8)
            file.write(f"{' '.join(text)},class {code}\n")


# What each is, its file's name, and what writes it.
CASES: dict[str, tuple[str, Callable[[Path], Any]]] = {
    "A tiny file": ("tiny.csv", tiny),
    "Parquet whose dictionary column holds 3 GB of text": ("repeated.parquet", repeated_parquet),
    "A workbook with one stray cell at XFD5": ("stray.xlsx", stray_cell),
    "JSON Lines, each record with a nested key of its own": ("keys.jsonl", own_keys),
    "A CSV of 500,000 columns and 4 rows": ("wider.csv", wide(500_000)),
    "The same with 100,000 columns": ("wide.csv", wide(100_000)),
    "1.1 million documents with blank lines between them": (
        "blanks.csv",
        lambda path: path.write_text("text,label\n" + rows(1_100_000, "\n\n")),
    ),
    "A CSV of 3 million documents": (
        "long.csv",
        lambda path: path.write_text("text,label\n" + rows(3_000_000)),
    ),
    "21,000 rows of 100 labels, with a row for each label": ("labels.jsonl", many_labels),
    "A gzipped JSON list of 3 million records": ("list.json.gz", long_list),
    "A text nested in 600 JSON lists": ("nested.jsonl", nested),
    "300,000 documents with short labels": ("short.csv", one_label_of(5)),
    "The same, one with a label of 200 characters": ("label.csv", one_label_of(200)),
}

# What is asked of the file of many classes, with `fsel.compare`.
COMPARISONS: dict[str, dict[str, Any]] = {
    "`residual`": {"selectors": ["residual"]},
    "`lr`": {"selectors": ["aloft"], "classifiers": ["lr"]},
    "ALOFT with Naive Bayes": {"selectors": ["aloft"]},
    "a curve of VR with Naive Bayes": {"selectors": ["vr"], "n_features": [100, 1_000]},
}


def read(path: str) -> tuple[str, float]:
    """Read a file and count its terms. Give how that ends, and the seconds that the reading took."""
    import fsel

    started = time.perf_counter()
    try:
        corpus = fsel.load(path)
    except fsel.InputError:
        return "Refused", time.perf_counter() - started
    seconds = time.perf_counter() - started
    fsel.vectorize(corpus).sizes  # noqa: B018
    return "Read", seconds


def compare(path: str, comparison: str) -> tuple[str, float]:
    """Run a comparison on two folds. Give how it ends, and the seconds that it took once the terms were counted."""
    import fsel

    matrix = fsel.vectorize(fsel.load(path))
    started = time.perf_counter()
    try:
        fsel.compare(matrix, **COMPARISONS[comparison], folds=2)
    except fsel.InputError:
        return "Refused", time.perf_counter() - started
    return "Scored", time.perf_counter() - started


def run_under_the_cap(path: str, comparison: str = "") -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    outcome, seconds = compare(path, comparison) if comparison else read(path)
    # Unlike getrusage, this leaves out the memory of the parent that the process was forked from.
    peak = next(
        line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")
    )
    print(json.dumps([outcome, seconds, int(peak.split()[1]) / 1_000]))


def cases(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Write each case's file, and give what it is with the arguments of `run_under_the_cap`."""
    for about, (name, write) in CASES.items():
        write(folder / name)
        yield about, [str(folder / name)]
    write_many_classes(folder / "classes.csv")
    for comparison in COMPARISONS:
        yield f"300,000 documents in 1,000 classes: {comparison}", [str(folder / "classes.csv"), comparison]


def main() -> None:
    print("| Input | Result | Time | Peak memory | Over the tiny file's |\n|---|---|---|---|---|")
    least = None
    with tempfile.TemporaryDirectory() as folder:
        for about, arguments in cases(Path(folder)):
            command = [sys.executable, "-m", "benchmarks.limits", *arguments]
            outcome, seconds, peak = json.loads(subprocess.check_output(command))
            least = least or peak
            print(
                f"| {about} | {outcome} | {seconds:.1f} s | {peak:,.0f} MB | {peak / least:.1f}× |",
                flush=True,
            )


if __name__ == "__main__":
    run_under_the_cap(*sys.argv[1:]) if sys.argv[1:] else main()
