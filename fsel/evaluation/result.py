"""What a cross-validation found: one long table of scores, and the tables that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from fsel.evaluation.curve import how_few
from fsel.evaluation.keys import Key, Scores
from fsel.evaluation.latex import booktabs, escaped, scores_row
from fsel.evaluation.metrics import CLASS_COLUMNS, MEASURES, class_rows, measure_in_sentence
from fsel.evaluation.paired import paired_tests, score_intervals
from fsel.evaluation.significance import both_tests, holm
from fsel.evaluation.verdict import verdict
from fsel.notebook import small_table
from fsel.registry import classifier_label, fef_label, selector_label

FOLD_VALUES = ("n_features", *MEASURES, "train_coverage", "test_coverage")
TEST_VALUES = ("measure", "difference", "p", "mark", "p_corrected")
INTERVAL = ("low", "high")  # 95%, which the tables of a single split have


@dataclass(frozen=True, eq=False)
class FoldScore:
    """One candidate on one fold. A saved result may have the values only."""

    key: Key
    fold: int
    values: Mapping[str, float]
    held_out: np.ndarray | None = None
    predicted: np.ndarray | None = None  # a class code for each held-out document
    terms: np.ndarray | None = None
    truth: np.ndarray | None = None  # and each one's real class


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The result of `fsel.compare`. Scores and coverage are shares, from 0 to 1."""

    scores: Sequence[FoldScore]  # by candidate, then by fold
    pairs: Sequence[tuple[Key, Key]]  # the first of each is tested against the second
    n_folds: int
    notes: tuple[str, ...] = ()
    split: str = ""  # in words
    test_per_training: float | None = None  # where the folds don't simply divide the corpus
    guessing: Mapping[str, float] | None = None  # the scores of always naming the largest class
    pooled: Scores | None = None  # over all the held-out documents, where the folds differ in size
    fold_sizes: tuple[int, ...] = ()
    classes: Sequence[str] = ()  # the names of the class codes. A saved result has none

    def __repr__(self) -> str:
        split = "one split" if self.is_single_split else f"{len(self.finished)} folds"
        return f"<Result over {split}: see .folds, .summary and .tests>"

    def _repr_html_(self) -> str:
        rows = []
        for key, overall in self.overall.items():
            names = selector_label(key.selector), fef_label(key.fef), classifier_label(key.classifier)
            scores = (f"{overall[name]:.1%}" for name in ("micro_f1", "macro_f1"))
            rows.append((*names, f"{overall['n_features']:,.0f}", *scores))
        headings = ("Selector", "FEF", "Classifier", "Terms", "Accuracy", "Macro-F1")
        return small_table(
            self.verdict() if self.pairs or self.is_curve else self.beside_guessing(), headings, rows
        )

    @property
    def is_single_split(self) -> bool:
        return self.n_folds == 1

    @property
    def is_curve(self) -> bool:
        return any(key.size for key in self.values)

    @property
    def finished(self) -> list[int]:
        """The folds that have scores."""
        return sorted({score.fold for score in self.scores})

    @property
    def is_partial(self) -> bool:
        return len(self.finished) < self.n_folds

    @property
    def scored_on(self) -> str:
        """The documents that the scores are from. It completes "Scored on …"."""
        return f"{len(self.finished)} of {self.split}" if self.split and self.is_partial else self.split

    def scores_of(self, key: Key) -> list[FoldScore]:
        return [score for score in self.scores if score.key == key]

    @cached_property
    def values(self) -> dict[Key, dict[str, np.ndarray]]:
        """For each candidate's `Key`, each measure's values over the folds."""
        by_key: dict[Key, list[Mapping[str, float]]] = {}
        for score in self.scores:
            by_key.setdefault(score.key, []).append(score.values)
        return {
            key: {name: np.array([fold[name] for fold in folds]) for name in folds[0]}
            for key, folds in by_key.items()
        }

    @cached_property
    def overall(self) -> Scores:
        """Each candidate's one score on each measure: the `pooled` one, or else the mean over the folds."""
        pooled = self.pooled or {}
        return {
            key: {name: float(folds.mean()) for name, folds in values.items()} | dict(pooled.get(key, {}))
            for key, values in self.values.items()
        }

    def samples(self, key: Key, measure: str) -> np.ndarray:
        """Give the fold scores as the t-tests take them, with the `overall` score as their mean.

        A pooled score rests mostly on the large folds. It is as sure as the mean of fewer, equal folds, so the
        spread is widened by Kish's factor for unequal weights.
        """
        scores = self.values[key][measure]
        if self.pooled is None:
            return scores
        sizes = np.array([self.fold_sizes[score.fold] for score in self.scores_of(key)], float)
        widening = np.sqrt(np.mean(sizes**2)) / np.mean(sizes)
        return self.overall[key][measure] + widening * (scores - scores.mean())

    @cached_property
    def folds(self) -> pd.DataFrame:
        """One row a selector, FEF, classifier and fold."""
        rows = [(*s.key, s.fold, *(s.values[name] for name in FOLD_VALUES)) for s in self.scores]
        return self._table(rows, [*Key._fields, "fold", *FOLD_VALUES])

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Each measure's `overall` score, and its standard deviation over the folds. A single split has an interval."""
        rows = []
        for key, values in self.values.items():
            for name in MEASURES:
                interval = self.intervals[key][name] if self.is_single_split else ()
                rows.append((*key, name, self.overall[key][name], sample_deviation(values[name]), *interval))
        return self._table(rows, [*Key._fields, "measure", "mean", "sd", *self._interval_columns])

    @cached_property
    def intervals(self) -> dict[Key, dict[str, tuple[float, float]]]:
        """Each candidate's 95% interval on each measure, for a single split."""
        scores: Sequence[Any] = self.scores
        return {score.key: score_intervals(score.truth, score.predicted) for score in scores}

    @cached_property
    def tests(self) -> pd.DataFrame:
        """The leader against each other selector.

        Over folds, ``p`` and ``mark`` are the paper's t-test, and ``p_corrected`` is Nadeau and Bengio's paired
        test. A single split has a test that pairs the documents. Holm's correction over all the rows goes into
        ``p_corrected``.
        """
        rows = [
            {"selector": leader.selector, "against": other.selector}
            | {"fef": other.fef, "classifier": other.classifier, "size": other.size or leader.size}
            | test
            for leader, other, test in self.tested(MEASURES)
        ]
        return self._table(
            rows, ["selector", "against", *Key._fields[1:], *TEST_VALUES, *self._interval_columns]
        )

    def tested(self, measures: Iterable[str]) -> list[tuple[Key, Key, dict[str, Any]]]:
        """Test each pair on each measure, giving the `TEST_VALUES`. A test over folds needs two of them."""
        if len(self.finished) < min(2, self.n_folds):
            return []
        tests = [
            (leader, other, {"measure": name, **self._test(leader, other, name)})
            for leader, other in self.pairs
            for name in measures
        ]
        corrected = holm(np.array([test["p_corrected"] for _, _, test in tests]))
        for (_, _, test), p in zip(tests, corrected.tolist(), strict=True):
            test["p_corrected"] = p
        return tests

    def mark(self, key: Key, other: Key, measure: str) -> str:
        """Give the t-test's mark for any two candidates, whether or not one leads the other."""
        return self._test(key, other, measure)["mark"]

    def _test(self, leader: Key, other: Key, measure: str) -> dict[str, Any]:
        if self.is_single_split:
            test = self._paired_tests(leader, other)[measure]
            return test | {"p_corrected": test["p"]}
        ratio = self.test_per_training or 1 / (self.n_folds - 1)
        return both_tests(self.samples(leader, measure), self.samples(other, measure), ratio)

    def _paired_tests(self, a: Key, b: Key) -> dict[str, dict[str, Any]]:
        if (a, b) not in self._known_tests:
            score: dict[Key, Any] = {score.key: score for score in self.scores}
            self._known_tests[a, b] = paired_tests(score[a].truth, score[a].predicted, score[b].predicted)
        return self._known_tests[a, b]

    @cached_property
    def _known_tests(self) -> dict[tuple[Key, Key], dict[str, dict[str, Any]]]:
        return {}

    @property
    def _interval_columns(self) -> tuple[str, ...]:
        return INTERVAL if self.is_single_split else ()

    def _table(self, rows: list[Any], columns: list[str]) -> pd.DataFrame:
        """Make a table. Only a curve keeps the column ``size``, which is empty for a selector that finds its own."""
        table = pd.DataFrame(rows, columns=columns)
        return table.astype({"size": "Int64"}) if self.is_curve else table.drop(columns="size")

    def testing(self, selector: str | None) -> "Result":
        """Return the same scores, with this selector tested against the others in place of the leader."""
        if selector is None or self.is_curve:
            return self
        paired = dict.fromkeys(key for pair in self.pairs for key in pair)
        tested = {(key.fef, key.classifier): key for key in paired if key.selector == selector}
        pairs = []
        for other in (key for key in paired if key.selector != selector):
            with_classifier = [key for key in tested.values() if key.classifier == other.classifier]
            if with_classifier:
                pairs.append((tested.get((other.fef, other.classifier), with_classifier[0]), other))
        return replace(self, pairs=pairs) if pairs else self

    def verdict(self, measure: str = "micro_f1") -> str:
        """Put the tests in plain words. For a curve, say how few terms will do."""
        if self.is_curve:
            sentences = [
                how_few(self.overall, measure, not self.is_single_split),
                self.beside_guessing(measure),
            ]
            if self.is_single_split:
                sentences.append(
                    "Picking a size by these scores would flatter it: choose one by cross-validation."
                )
        else:
            sentences = [
                verdict(self.tests, self.overall, self.pairs, measure),
                self.beside_guessing(measure),
            ]
        return " ".join(filter(None, sentences))

    def beside_guessing(self, measure: str = "micro_f1") -> str:
        """Say what always guessing the largest class scores on the same documents, if that is known."""
        if self.guessing is None:
            return ""
        what = "" if measure == "micro_f1" else f"a {measure_in_sentence(measure)} of "
        return f"Always guessing the largest class gets {what}{self.guessing[measure]:.1%}."

    def to_latex(self, measure: str = "micro_f1") -> str:
        """Write a booktabs table with a row for each candidate, and one for guessing."""
        name = measure_in_sentence(measure)
        scores = scores_row([overall[measure] for overall in self.overall.values()])
        rows = []
        for (key, values), score in zip(self.values.items(), scores, strict=True):
            names = selector_label(key.selector), fef_label(key.fef), classifier_label(key.classifier)
            spread = (
                rf" $\pm$ {100 * sample_deviation(values[measure]):.1f}" if len(self.finished) > 1 else ""
            )
            rows.append([*map(escaped, names), f"{values['n_features'].mean():.0f}", score + spread])
        below = []
        if self.guessing:
            below.append(["Largest class", "", "", "0", f"{100 * self.guessing[measure]:.1f}"])
        if self.is_partial:
            below.append([f"Partial: {len(self.finished)} of {self.n_folds} folds"])
        headings = ["Selector", "FEF", "Classifier", "Terms", MEASURES[measure][0]]
        what = f"All the held-out documents' {name}" if self.pooled else f"Mean {name}"
        comment = f"{what} in per cent, with its standard deviation over the folds and the best in bold."
        if self.is_single_split:
            comment = f"The test documents' {name} in per cent, with the best in bold."
        return booktabs(comment, headings, [rows, below] if below else [rows], left_aligned=3)

    def by_class(self) -> pd.DataFrame:
        """Score each candidate on each class, over all the held-out documents.

        ``taken_for`` is the class that its documents are most often mistaken for, ``times`` times.
        """
        rows = []
        for key in self.values:
            scores: list[Any] = self.scores_of(key)
            truth = np.concatenate([score.truth for score in scores])
            predicted = np.concatenate([score.predicted for score in scores])
            rows += [(*key, *row) for row in class_rows(truth, predicted, self.classes)]
        return self._table(rows, [*Key._fields, *CLASS_COLUMNS])

    def predictions(self, key: Key) -> tuple[np.ndarray, np.ndarray]:
        """Return the documents held out so far, and the class predicted for each."""
        scores: list[Any] = self.scores_of(key)
        return np.concatenate([s.held_out for s in scores]), np.concatenate([s.predicted for s in scores])

    def times_chosen(self, key: Key) -> np.ndarray:
        """Count the folds in which each column was selected."""
        scores: list[Any] = self.scores_of(key)
        return np.bincount(np.concatenate([score.terms for score in scores]))


def sample_deviation(values: np.ndarray) -> float:
    return float(values.std(ddof=1)) if len(values) > 1 else np.nan
