"""Measures of a classifier's predictions, all from the confusion matrix."""

import numpy as np

MEASURES = {
    "micro_f1": ("Micro-F1", "The share of documents classified correctly."),
    "macro_f1": ("Macro-F1", "The mean of the classes' F1, so a small class counts as much as a large one."),
    "paper_macro_f1": (
        "Paper's macro-F1",
        "The harmonic mean of macro precision and macro recall (ALOFT's Eq. 17).",
    ),
}


def confusion(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """True class × predicted class."""
    cells = truth.astype(np.int64) * n_classes + predicted
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def by_class(table: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each class's precision, recall and F1. An undefined one is 0."""
    right, actual, claimed = np.diag(table), table.sum(axis=1), table.sum(axis=0)
    return (
        right / np.maximum(claimed, 1),
        right / np.maximum(actual, 1),
        2 * right / np.maximum(actual + claimed, 1),
    )


def measure(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> dict[str, float]:
    """The three F1 measures, with macro precision and recall.

    As in scikit-learn, the macro means cover the classes that occur or are predicted.
    """
    table = confusion(truth, predicted, n_classes)
    seen = table.sum(axis=0) + table.sum(axis=1) > 0
    precision, recall, f1 = (float(values[seen].mean()) for values in by_class(table))
    return {
        "micro_f1": float(np.trace(table) / table.sum()),
        "macro_f1": f1,
        "paper_macro_f1": 2 * precision * recall / (precision + recall) if precision + recall else 0.0,
        "precision": precision,
        "recall": recall,
    }
