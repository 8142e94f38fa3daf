"""Measures of a classifier's predictions, all from the confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fsel.errors import check_choice

MEASURES = {
    "micro_f1": ("Accuracy", "The share of documents classified correctly. The papers call it micro-F1."),
    "macro_f1": ("Macro-F1", "The mean of the classes' F1, so a small class counts as much as a large one."),
    "paper_macro_f1": (
        "Paper's macro-F1",
        "The harmonic mean of macro precision and macro recall (ALOFT's Eq. 17).",
    ),
}
CLASS_COLUMNS = ["class", "held_out", "f1", "recall", "precision", "taken_for", "times"]


def confusion(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """Count the confusion matrix, with a row for each true class and a column for each predicted one."""
    cells = truth.astype(np.int64) * n_classes + predicted
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def by_class(table: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Compute each class's precision, recall and F1 from a confusion matrix. An undefined one is 0."""
    return _rates(np.diag(table), table.sum(axis=1), table.sum(axis=0))


def class_rows(truth: np.ndarray, predicted: np.ndarray, classes: Sequence[Any]) -> list[tuple[Any, ...]]:
    """List the `CLASS_COLUMNS` of each class. The last two name its commonest mistake, and count it."""
    counts = confusion(truth, predicted, len(classes))
    precision, recall, f1 = by_class(counts)
    mistakes = counts - np.diag(np.diag(counts))
    rows = []
    for code, name in enumerate(classes):
        times = mistakes[code].max()
        taken_for = classes[mistakes[code].argmax()] if times else ""
        rows.append((name, counts[code].sum(), f1[code], recall[code], precision[code], taken_for, times))
    return rows


def measures_of_predictions(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> dict[str, float]:
    """Compute the three F1 measures of some predictions, with macro precision and recall."""
    counts = class_counts(truth, predicted, n_classes)
    return {name: float(value) for name, value in measures_of(*counts).items()}


def class_counts(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """Count each class's documents that are classified rightly, are in it, and are said to be.

    The result is 3 × classes.
    """
    kinds = (truth[truth == predicted], truth, predicted)
    return np.stack([np.bincount(codes, minlength=n_classes) for codes in kinds])


def measures_of(right: np.ndarray, actual: np.ndarray, claimed: np.ndarray) -> dict[str, np.ndarray]:
    """Compute the three F1 measures, with macro precision and recall, from counts of documents.

    The arguments count each class's documents that are classified rightly, are in it, and are said to be. The
    classes are on the last axis.

    As in scikit-learn, the macro means cover the classes that occur or are predicted.
    """
    n_classes_seen = np.count_nonzero(actual + claimed, axis=-1)
    precision, recall, f1 = (rates.sum(axis=-1) / n_classes_seen for rates in _rates(right, actual, claimed))
    return {
        "micro_f1": right.sum(axis=-1) / actual.sum(axis=-1),
        "macro_f1": f1,
        "paper_macro_f1": 2 * precision * recall / np.maximum(precision + recall, np.finfo(float).tiny),
        "precision": precision,
        "recall": recall,
    }


def _rates(
    right: np.ndarray, actual: np.ndarray, claimed: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    precision = right / np.maximum(claimed, 1)
    recall = right / np.maximum(actual, 1)
    return precision, recall, 2 * right / np.maximum(actual + claimed, 1)


def measure_in_sentence(name: str) -> str:
    """Write a measure's name as it stands in the middle of a sentence.

    >>> measure_in_sentence("macro_f1")
    'macro-F1'
    """
    return (
        MEASURES[check_choice("measure", name, MEASURES)][0]
        .replace("Accuracy", "accuracy")
        .replace("Macro", "macro")
    )
