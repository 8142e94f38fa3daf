"""Peak memory of the ensemble with the paper settings and its baselines: one fold of each benchmark, all processes."""

import os
import threading

import fsel
from benchmarks.measuring import resident_bytes
from fsel.corpus.catalogue.entries import BENCHMARKS
from fsel.evaluation.splits import make_folds
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.classifiers.ensemble.validation import cross_validate
from fsel.workers import open_executor


def peak_bytes(name: str) -> int:
    samples, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            samples.append(resident_bytes(os.getpid()))

    threading.Thread(target=watch, daemon=True).start()
    matrix = fsel.vectorize(fsel.load(name), "paper")
    folds = 2 if len(matrix.classes) == 2 else 1  # one problem a fold would leave a worker idle
    with open_executor(2) as executor:
        list(
            cross_validate(
                matrix, {"": EnsembleSettings()}, make_folds(matrix, 10, 0), executor, first_folds=folds
            )
        )
    done.set()
    return max(samples)


if __name__ == "__main__":
    for corpus in BENCHMARKS:
        print(f"| {corpus} | {peak_bytes(corpus) / 1e9:.1f} GB |", flush=True)
