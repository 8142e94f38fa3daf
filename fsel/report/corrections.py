"""A score against the labels as they came. Labels that were corrected to agree with a model flatter it."""

import numpy as np

from fsel.model.building import Trained
from fsel.study.data import Data
from fsel.wording import counted, percent


def accuracy_as_they_came(data: Data, rows: np.ndarray, predicted: np.ndarray) -> float | None:
    """Score some held-out rows against their labels before any correction. Give None if those are the same."""
    if not data.corpus.edits.relabel or data.spec["test"]:
        return None
    return float(np.mean(np.array(data.matrix.classes)[predicted] == data.labels_as_they_came[rows]))


def as_they_came(data: Data, rows: np.ndarray, predicted: np.ndarray, whose: str = "its") -> str:
    """Say that a score is against corrected labels, and what it is against those as they came. It may be ""."""
    if (accuracy := accuracy_as_they_came(data, rows, predicted)) is None:
        return ""
    n_left_out = sum(label is None for label in data.corpus.edits.relabel.values())
    without = f", without the {counted(n_left_out, 'document')} left out" if n_left_out else ""
    return (
        f"That is against the corrected labels. Against the labels as they came{without}, "
        f"{whose} accuracy is {percent(accuracy)}."
    )


def before_corrections(trained: Trained, data: Data) -> str:
    """Give the model's accuracy against the labels as they came, or "" if none has been corrected."""
    predictions = trained.predictions
    return as_they_came(data, predictions.rows, predictions.predicted) if predictions else ""
