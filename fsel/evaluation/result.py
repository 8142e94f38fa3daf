"""What a cross-validation found: one long table of scores, and the tables that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.significance import both_tests, holm
from fsel.evaluation.verdict import verdict


class Key(NamedTuple):
    """The names under which a result lists one candidate."""

    selector: str
    fef: str  # empty for a selector that uses none
    classifier: str


FOLD_VALUES = ("n_features", *MEASURES, "train_coverage", "test_coverage")
TEST_VALUES = ("measure", "difference", "p", "mark", "p_corrected")


@dataclass(frozen=True, eq=False)
class FoldScore:
    """One candidate on one fold. A saved result has the values only."""

    key: Key
    fold: int
    values: Mapping[str, float]
    held_out: np.ndarray | None = None
    predicted: np.ndarray | None = None  # a class code for each held-out document
    terms: np.ndarray | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The result of `fsel.compare`. Scores and coverage are shares, from 0 to 1."""

    scores: Sequence[FoldScore]  # by candidate, then by fold
    pairs: Sequence[tuple[Key, Key]]  # the first of each is tested against the second
    n_folds: int
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Result over {len(self.finished)} folds: see .folds, .summary and .tests>"

    @property
    def finished(self) -> list[int]:
        """The folds that have scores."""
        return sorted({score.fold for score in self.scores})

    def scores_of(self, key: tuple[str, str, str]) -> list[FoldScore]:
        return [score for score in self.scores if score.key == key]

    @cached_property
    def values(self) -> dict[Any, dict[str, np.ndarray]]:
        """For each candidate's `Key`, each measure's values over the folds."""
        by_key: dict[Key, list[Mapping[str, float]]] = {}
        for score in self.scores:
            by_key.setdefault(score.key, []).append(score.values)
        return {
            key: {name: np.array([fold[name] for fold in folds]) for name in folds[0]}
            for key, folds in by_key.items()
        }

    @cached_property
    def folds(self) -> pd.DataFrame:
        """One row a selector, FEF, classifier and fold."""
        rows = [(*s.key, s.fold, *(s.values[name] for name in FOLD_VALUES)) for s in self.scores]
        return pd.DataFrame(rows, columns=[*Key._fields, "fold", *FOLD_VALUES])

    @cached_property
    def summary(self) -> pd.DataFrame:
        """The mean and the sample standard deviation of each measure."""
        rows = [
            (*key, name, values[name].mean(), sample_deviation(values[name]))
            for key, values in self.values.items()
            for name in MEASURES
        ]
        return pd.DataFrame(rows, columns=[*Key._fields, "measure", "mean", "sd"])

    @cached_property
    def tests(self) -> pd.DataFrame:
        """The leader against each other selector.

        ``p`` and ``mark`` are the paper's t-test. ``p_corrected`` is Nadeau and Bengio's paired test,
        with Holm's correction over all the rows.
        """
        rows = [
            {"selector": leader.selector, "against": other.selector}
            | {"fef": other.fef, "classifier": other.classifier}
            | test
            for leader, other, test in self.tested(MEASURES)
        ]
        return pd.DataFrame(rows, columns=["selector", "against", "fef", "classifier", *TEST_VALUES])

    def tested(self, measures: Iterable[str]) -> list[tuple[Key, Key, dict[str, Any]]]:
        """Each pair on each measure, with the `TEST_VALUES`. A test needs two folds."""
        if len(self.finished) < 2:
            return []
        tests = []
        for leader, other in self.pairs:
            for name in measures:
                test = both_tests(self.values[leader][name], self.values[other][name], self.n_folds)
                tests.append((leader, other, {"measure": name, **test}))
        corrected = holm(np.array([test["p_corrected"] for _, _, test in tests]))
        for (_, _, test), p in zip(tests, corrected.tolist(), strict=True):
            test["p_corrected"] = p
        return tests

    def testing(self, selector: str | None) -> "Result":
        """The same scores, with this selector tested against the others in place of the leader."""
        paired = dict.fromkeys(key for pair in self.pairs for key in pair)
        own = {(key.fef, key.classifier): key for key in paired if key.selector == selector}
        pairs = []
        for other in (key for key in paired if key.selector != selector):
            with_classifier = [key for key in own.values() if key.classifier == other.classifier]
            if with_classifier:
                pairs.append((own.get((other.fef, other.classifier), with_classifier[0]), other))
        return replace(self, pairs=pairs) if pairs else self

    def verdict(self, measure: str = "micro_f1") -> str:
        """The tests in plain words."""
        return verdict(self.tests, self.values, self.pairs, measure)

    def predictions(self, key: Key) -> tuple[np.ndarray, np.ndarray]:
        """The documents held out so far, and the class predicted for each."""
        scores: list[Any] = self.scores_of(key)
        return np.concatenate([s.held_out for s in scores]), np.concatenate([s.predicted for s in scores])

    def times_chosen(self, key: Key) -> np.ndarray:
        """In how many folds each column was selected."""
        scores: list[Any] = self.scores_of(key)
        return np.bincount(np.concatenate([score.terms for score in scores]))


def sample_deviation(values: np.ndarray) -> float:
    return float(values.std(ddof=1)) if len(values) > 1 else np.nan
