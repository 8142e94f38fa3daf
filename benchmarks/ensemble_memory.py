"""Peak memory of the ensemble with the paper settings and its baselines: two folds at once, over all processes."""

import os
import threading
from itertools import islice

import fsel
from benchmarks.measuring import resident_bytes
from fsel.study.ensemble import run_ensemble
from fsel.study.spec import Spec
from fsel.workers import open_executor

CORPORA = ("webkb", "reuters10", "reuters-single", "20ng", "20ng-bydate", "imdb")  # those of the two papers


def peak_bytes(name: str) -> int:
    samples, done = [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            samples.append(resident_bytes(os.getpid()))

    threading.Thread(target=watch, daemon=True).start()
    matrix = fsel.vectorize(fsel.load(name), "paper")
    with open_executor(2) as executor:
        list(islice(run_ensemble(matrix, Spec().change(setting="paper"), executor), 2))
    done.set()
    return max(samples)


if __name__ == "__main__":
    for corpus in CORPORA:
        print(f"| {corpus} | {peak_bytes(corpus) / 1e9:.1f} GB |", flush=True)
