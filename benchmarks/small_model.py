"""The small model against its peer and its rivals, with random labels, and on large corpora. All on one thread.

    python -m benchmarks.small_model [FILE …] [--only PART …] [--output FOLDER]

The study runs on the catalogue and on any files that are given. The part "abess" needs the `bench` extra.
"""

import argparse
import resource
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

import fsel
from benchmarks.measuring import seconds
from fsel.corpus.corpus import Corpus
from fsel.papers import small_model
from fsel.papers.records import record_name, record_text
from fsel.papers.studies import SMALL_MODEL_STUDY, STUDIES, small_model_record
from fsel.report.papers.small_model import small_model_report
from fsel.selection.memory import training_of

ABESS_CANDIDATES = 2_000  # the best terms by χ². The package takes a dense matrix
ABESS_CORPORA = ("scipy-docs", "webkb")  # on the next smallest, one search takes it over eight minutes


def study(files: list[Path], output: Path | None) -> None:
    records = {}
    sources = {name: name for name in STUDIES[SMALL_MODEL_STUDY].corpora}
    for name, source in (sources | {file.name.split(".")[0]: file for file in files}).items():
        records[name] = small_model_record(name, fsel.load(source))
        print(f"Measured {name}.", file=sys.stderr, flush=True)
        if output:
            (output / record_name(SMALL_MODEL_STUDY, name)).write_text(
                record_text(records[name]), encoding="utf-8"
            )
    report = small_model_report(records)
    for table in report.tables.values():
        print(table.to_string(index=False), end="\n\n")
    print(*report.answers.values(), sep="\n")


def other_samples(files: list[Path]) -> None:
    """Repeat the test against the peer on ten more samples of each file, to show how much one sample can mislead."""
    for file in files:
        corpus, leads = fsel.load(file), []
        for seed in range(1, 11):
            training, test, _ = small_model.split(corpus, seed)
            sides = fsel.train(training), small_model.make_peer().fit(training.texts, training.labels)
            own, peer = (small_model.scores_of(side.predict(test.texts), test) for side in sides)
            leads.append([100 * (own[measure] - peer[measure]) for measure in ("accuracy", "macro_f1")])
        cells = [
            f"{lead.mean():+.1f} ({lead.min():+.1f} to {lead.max():+.1f})" for lead in np.transpose(leads)
        ]
        print(f"| `{file.name}` | {' | '.join(cells)} |", flush=True)


def against_abess() -> None:
    """Let abess choose the terms by its best-subset search, and give them to the same classifier."""
    from abess import MultinomialRegression

    for name in ABESS_CORPORA:
        training, test, _ = small_model.split(fsel.load(name))
        matrix = small_model.matrix_of(training)
        candidates = training_of(matrix).ranking("chi")[:ABESS_CANDIDATES]
        dense = matrix.X[:, candidates].log1p().toarray()
        for size in small_model.SIZES:
            started = time.perf_counter()
            pruned = np.array(matrix.columns(fsel.select(matrix, "prune", n_features=size)))
            own_seconds, started = time.perf_counter() - started, time.perf_counter()
            search = MultinomialRegression(support_size=[size], alpha=[0.001], thread=1).fit(
                dense, matrix.codes
            )
            peer_seconds = time.perf_counter() - started
            chosen = candidates[search.coef_.any(axis=1)]
            own, peer = (
                small_model.scores_of(small_model.labels_from(terms, matrix, test), test)["accuracy"]
                for terms in (pruned, chosen)
            )
            peers = f"{peer:.1%} with {len(chosen)} terms in {peer_seconds:.1f} s"
            print(f"| `{name}` | {size} | {own:.1%} in {own_seconds:.1f} s | {peers} |", flush=True)


def random_labels() -> None:
    """Shuffle the labels, so that nothing can be learnt, and see what the model claims."""
    for name in ("scipy-docs", "webkb", "banking77"):
        corpus = fsel.load(name)
        for seed in range(3):
            labels = np.random.default_rng(seed).permutation(corpus.labels).tolist()
            print(
                f"| `{name}` | {seed} | {fsel.train(replace(corpus, labels=labels)).held_out} |", flush=True
            )


def ten_times_the_documents() -> None:
    for name, larger in (("imdb", 50_000), ("20ng-bydate", 18_840), ("clinc150", 22_500)):
        corpus = fsel.load(name)
        place = np.random.default_rng(0).permutation(len(corpus.labels))
        few, many = (corpus.subset(place < count) for count in (larger // 10, larger))
        small, large = seconds(lambda few=few: fsel.train(few)), seconds(lambda many=many: fsel.train(many))
        times = f"{larger // 10:,} in {small:.1f} s | {larger:,} in {large:.1f} s"
        print(f"| `{name}` | {times} | {large / small:.1f}× |", flush=True)


def thousand_classes() -> None:
    """Train in a process of its own, for the peak memory."""
    subprocess.run(
        [sys.executable, "-c", "from benchmarks.small_model import _train_1000; _train_1000()"], check=True
    )


def _train_1000() -> None:
    """Each made-up text has two of its class's five words, among 18 common ones that follow Zipf's law."""
    random, letters = np.random.default_rng(0), str.maketrans("0123456789", "bcdfghjklm")
    words = np.array([f"w{number}a".translate(letters) for number in range(25_000)])
    codes = np.arange(30_000) % 1_000
    common = 5_000 + random.zipf(1.2, (len(codes), 18)) % 20_000
    telling = 5 * codes[:, None] + random.integers(0, 5, (len(codes), 2))
    texts = [" ".join(words[random.permutation(row)]) for row in np.hstack([common, telling])]
    started = time.perf_counter()
    model = fsel.train(Corpus("made up", [f"class {code}" for code in codes], texts))
    spent, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    terms = f"{len(model.terms):,} of {model.held_out.n_all_terms:,}"
    print(f"| {len(texts):,} | {terms} | {model.held_out} | {spent:.0f} s | {peak / 1e6:.2f} GB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="more corpora for the study")
    parser.add_argument("--output", type=Path, help="a folder for the study's records")
    parts = {
        "study": lambda: study(arguments.files, arguments.output),
        "samples": lambda: other_samples(arguments.files),
        "abess": against_abess,
        "random": random_labels,
        "documents": ten_times_the_documents,
        "classes": thousand_classes,
    }
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    fsel.train(fsel.load("toy"))  # the imports, which are no part of any time
    for part in arguments.only:
        parts[part]()


if __name__ == "__main__":
    pa.set_cpu_count(1)
    with threadpool_limits(1):
        main()
