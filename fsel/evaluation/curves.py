"""F1 against the number of terms."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

import numpy as np

from fsel.corpus.model import TermMatrix
from fsel.corpus.splitting import Folds
from fsel.evaluation.classifiers import CLASSIFIERS, predict
from fsel.evaluation.comparison import run_plan
from fsel.evaluation.executors import run_all
from fsel.evaluation.metrics import measure
from fsel.evaluation.plan import Entry, Plan
from fsel.evaluation.results import Comparison
from fsel.selection.selectors import Recipe


def vr_curve(
    matrix: TermMatrix, recipe: Recipe, classifier: str, folds: Folds, executor: Executor | None = None
) -> Iterator[Comparison]:
    """VR at sizes that double from 2 up to every term, after each fold."""
    sizes = [2**power for power in range(1, len(matrix.terms).bit_length())] + [len(matrix.terms)]
    entries = (Entry(str(n), "", replace(recipe, selector="vr", n_features=n)) for n in dict.fromkeys(sizes))
    return run_plan(matrix, Plan(tuple(entries), (classifier,)), folds, executor)


def fewest_to_match(
    matrix: TermMatrix, result: Comparison, selector: str, target: float, executor: Executor | None = None
) -> int | None:
    """The fewest of a selector's first terms whose mean Naive Bayes micro-F1 reaches ``target``."""
    chosen = [(fold.held_out, fold.terms[selector, ""]) for fold in result.finished]
    sizes = range(1, min(len(terms) for _, terms in chosen) + 1)
    curves = run_all(
        executor, deque(partial(_prefix_scores, matrix, rows, terms, sizes) for rows, terms in chosen)
    )
    enough = np.flatnonzero(np.mean(list(curves), axis=0) >= target)
    return sizes[enough[0]] if len(enough) else None


def _prefix_scores(
    matrix: TermMatrix, held_out: np.ndarray, terms: np.ndarray, sizes: Sequence[int]
) -> list[float]:
    kept = np.delete(np.arange(len(matrix.y)), held_out)
    train, test = (matrix.X[rows][:, terms] for rows in (kept, held_out))
    labels = (
        predict(CLASSIFIERS["nb"].classify, train[:, :n], matrix.codes[kept], test[:, :n]) for n in sizes
    )
    return [
        measure(matrix.codes[held_out], predicted, len(matrix.classes))["micro_f1"] for predicted in labels
    ]
