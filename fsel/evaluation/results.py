"""What a comparison found, as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.significance import both_tests, holm
from fsel.evaluation.verdict import verdict

KEYS = ["selector", "fef", "classifier"]
FOLD_COLUMNS = [*KEYS, "fold", "n_features", *MEASURES, "train_coverage", "test_coverage"]
TEST_COLUMNS = [
    "selector",
    "against",
    "fef",
    "classifier",
    "measure",
    "difference",
    "p",
    "mark",
    "p_corrected",
]


@dataclass(frozen=True, eq=False)
class FoldResult:
    fold: int
    held_out: np.ndarray
    rows: list[dict[str, Any]]
    terms: dict[tuple[str, str], np.ndarray]  # by selector and FEF
    predicted: dict[tuple[str, str, str], np.ndarray]  # by selector, FEF and classifier


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The result of `fsel.compare`. Scores and coverage are shares, from 0 to 1."""

    finished: list[FoldResult]
    pairs: Sequence[Sequence[str]]
    n_folds: int
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Comparison over {len(self.finished)} folds: see .folds, .summary and .tests>"

    @classmethod
    def from_rows(cls, rows: list[dict[str, Any]], pairs: Sequence[Sequence[str]]) -> "Comparison":
        """From saved fold scores, which have no predictions."""
        folds = sorted({row["fold"] for row in rows})
        results = [
            FoldResult(i, np.empty(0, int), [row for row in rows if row["fold"] == i], {}, {}) for i in folds
        ]
        return cls(results, pairs, len(folds))

    @property
    def progress(self) -> float:
        return len(self.finished) / self.n_folds

    @cached_property
    def folds(self) -> pd.DataFrame:
        """One row a selector, FEF, classifier and fold."""
        by_setting = zip(*(result.rows for result in self.finished), strict=True)
        return pd.DataFrame([row for rows in by_setting for row in rows], columns=FOLD_COLUMNS)

    @cached_property
    def values(self) -> dict[tuple[str, str, str], dict[str, np.ndarray]]:
        """The same by selector, FEF and classifier: each column's values over the folds."""
        return {
            (rows[0]["selector"], rows[0]["fef"], rows[0]["classifier"]): {
                column: np.array([row[column] for row in rows]) for column in FOLD_COLUMNS[len(KEYS) :]
            }
            for rows in zip(*(result.rows for result in self.finished), strict=True)
        }

    @cached_property
    def summary(self) -> pd.DataFrame:
        """The mean and the sample standard deviation of each measure."""
        rows = [
            (*key, name, values[name].mean(), values[name].std(ddof=1) if len(self.finished) > 1 else np.nan)
            for key, values in self.values.items()
            for name in MEASURES
        ]
        return pd.DataFrame(rows, columns=[*KEYS, "measure", "mean", "sd"])

    @cached_property
    def tests(self) -> pd.DataFrame:
        """The leader against each other selector.

        ``p`` and ``mark`` are the paper's t-test. ``p_corrected`` is Nadeau and Bengio's paired test,
        with Holm's correction over all the rows.
        """
        classifiers = dict.fromkeys(key[2] for key in self.values) if len(self.finished) > 1 else {}
        rows = [
            {"selector": leader, "against": other, "fef": fef, "classifier": classifier, "measure": name}
            | both_tests(
                self.values[leader, leader_fef, classifier][name],
                self.values[other, fef, classifier][name],
                self.n_folds,
            )
            for leader, leader_fef, other, fef in self.pairs
            for classifier in classifiers
            for name in MEASURES
        ]
        tests = pd.DataFrame(rows, columns=TEST_COLUMNS)
        return tests.assign(p_corrected=holm(tests.p_corrected.to_numpy(float)))

    def verdict(self, measure: str = "micro_f1") -> str:
        """The tests in plain words."""
        return verdict(self, measure)

    def predictions(self, key: tuple[str, str, str]) -> tuple[np.ndarray, np.ndarray]:
        """The documents held out so far, and the class predicted for each."""
        rows = np.concatenate([result.held_out for result in self.finished])
        return rows, np.concatenate([result.predicted[key] for result in self.finished])

    def times_chosen(self, selector: str, fef: str) -> np.ndarray:
        """In how many folds each column was selected."""
        return np.bincount(np.concatenate([result.terms[selector, fef] for result in self.finished]))
