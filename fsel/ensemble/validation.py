"""Cross-validation of the ensemble and its baselines, with folds and classes spread over one executor."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.model import TermMatrix
from fsel.corpus.splitting import Folds
from fsel.ensemble.baselines import BASELINES, run_baseline
from fsel.ensemble.fitted import APPROXIMATED, assemble, fitting_notes
from fsel.ensemble.problems import ClassModel, Split, fit_class, split_training
from fsel.ensemble.results import ENSEMBLE, EnsembleResult
from fsel.ensemble.settings import EnsembleSettings
from fsel.ensemble.voting import vote
from fsel.evaluation.executors import run_all
from fsel.evaluation.metrics import measure
from fsel.selection.training import Training

Outcome = tuple[int, str, Any]  # which run a task belongs to, its stage, and what it returned


@dataclass
class _Run:
    """One variant on one fold, as its tasks come back."""

    variant: str
    settings: EnsembleSettings
    fold: int
    held_out: np.ndarray
    split: Split | None = None
    outputs: list[tuple[ClassModel, np.ndarray]] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)


def cross_validate(
    matrix: TermMatrix,
    variants: Mapping[str, EnsembleSettings],
    folds: Folds,
    executor: Executor | None = None,
    *,
    baselines: bool = True,
    first_folds: int | None = None,
) -> Iterator[EnsembleResult]:
    """The result so far, after every task. A fold enters it only when it is whole."""
    runs = [
        _Run(name, replace(settings, min_df=matrix.min_df), fold, held_out)
        for fold, held_out in enumerate(folds.held_out[:first_folds])
        for name, settings in variants.items()
    ]
    n_classes, rivals = len(matrix.classes), 2 * len(BASELINES) if baselines else 0
    total = len(runs) * (1 + (1 if n_classes == 2 else n_classes) + rivals)
    tasks = deque(
        _task(i, "split", _split, matrix.X, matrix.codes, run.held_out, run.settings)
        for i, run in enumerate(runs)
    )
    rows: list[dict[str, Any]] = []
    notes = list(folds.notes)
    for done, (i, stage, value) in enumerate(run_all(executor, tasks), 1):
        run = runs[i]
        follow_ups: list[Callable[[], Outcome]] = []
        if stage == "split":
            run.split, test = value, matrix.X[run.held_out]
            follow_ups = [
                _task(i, "class", _fit_and_apply, value, code, run.settings, test) for code in value.problems
            ]
        elif stage == "baseline":
            name, budget, n, predicted, approximate = value
            run.rows.append(_row(matrix, run, name, budget, n, predicted))
            notes += [APPROXIMATED] * approximate
        elif run.split is not None:
            run.outputs.append(value)
            if len(run.outputs) == len(run.split.problems):
                ensemble = assemble(run.split, [model for model, _ in run.outputs])
                votes = vote(ensemble.codes, {model.code: (p, model.weights) for model, p in run.outputs})
                run.rows.append(_row(matrix, run, ENSEMBLE, "used", len(ensemble.terms), votes.labels))
                notes += fitting_notes(ensemble.models, matrix.classes) if run.fold == 0 else []
                run.split, run.outputs = None, []
                follow_ups = _baseline_tasks(i, matrix, run, len(ensemble.terms)) if baselines else []
        tasks.extendleft(reversed(follow_ups))
        if len(run.rows) == 1 + rivals:
            rows = sorted([*rows, *run.rows], key=partial(_place, list(variants)))
        yield EnsembleResult(rows, len(folds.held_out), tuple(dict.fromkeys(notes)), done / total)


def _task(run: int, stage: str, function: Callable[..., Any], *arguments: Any) -> Callable[[], Outcome]:
    return partial(_tagged, run, stage, function, *arguments)


def _tagged(run: int, stage: str, function: Callable[..., Any], *arguments: Any) -> Outcome:
    return run, stage, function(*arguments)


def _split(X: csr_matrix, codes: np.ndarray, held_out: np.ndarray, settings: EnsembleSettings) -> Split:
    kept = np.delete(np.arange(len(codes)), held_out)
    return split_training(X[kept], codes[kept], settings)


def _fit_and_apply(
    split: Split, code: int, settings: EnsembleSettings, test: csr_matrix
) -> tuple[ClassModel, np.ndarray]:
    """The forests stay in the worker: only their probabilities travel back."""
    model = fit_class(split, code, settings)
    return replace(model, models=[]), model.probabilities(test)


def _baseline_tasks(i: int, matrix: TermMatrix, run: _Run, used: int) -> list[Callable[[], Outcome]]:
    training, test = Training.from_matrix(matrix).without_rows(run.held_out), matrix.X[run.held_out]
    budgets = {"used": used, "k": min(run.settings.n_features_per_class, int(training.allowed.sum()))}
    return [
        _task(i, "baseline", _baseline, name, budget, n, training, test, run.settings)
        for budget, n in budgets.items()
        for name in BASELINES
    ]


def _baseline(name: str, budget: str, n: int, *arguments: Any) -> tuple[str, str, int, np.ndarray, bool]:
    return name, budget, n, *run_baseline(name, n, *arguments)


def _row(
    matrix: TermMatrix, run: _Run, model: str, budget: str, n: int, predicted: np.ndarray
) -> dict[str, Any]:
    scores = measure(matrix.codes[run.held_out], predicted, len(matrix.classes))
    return {
        "variant": run.variant,
        "model": model,
        "terms": budget,
        "fold": run.fold,
        "n_features": n,
        "accuracy": scores["micro_f1"],
        "precision": scores["precision"],
        "recall": scores["recall"],
        "f1": scores["macro_f1"],
    }


def _place(variants: Sequence[str], row: dict[str, Any]) -> tuple[int, int, str, int]:
    return (
        variants.index(row["variant"]),
        [ENSEMBLE, *BASELINES].index(row["model"]),
        row["terms"],
        row["fold"],
    )
