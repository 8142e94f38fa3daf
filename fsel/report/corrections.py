"""A score against the labels as they came. Labels that were corrected to agree with a model flatter it."""

import numpy as np

from fsel.evaluation.result import Result
from fsel.model.building import Trained
from fsel.registry import selector_label
from fsel.study.data import Data
from fsel.wording import counted, listed, percent


def accuracy_as_they_came(data: Data, rows: np.ndarray, predicted: np.ndarray) -> float | None:
    """Score some held-out rows against their labels before any correction. Give None if those are the same."""
    if not data.corpus.edits.relabel or data.spec["test"]:
        return None
    return float(np.mean(np.array(data.matrix.classes)[predicted] == data.labels_as_they_came[rows]))


def before_corrections(trained: Trained, data: Data) -> str:
    """Give the model's accuracy against the labels as they came, or "" if none has been corrected."""
    predictions = trained.predictions
    accuracy = accuracy_as_they_came(data, predictions.rows, predictions.predicted) if predictions else None
    return "" if accuracy is None else _sentence(data, percent(accuracy))


def comparison_before_corrections(result: Result, data: Data) -> str:
    """Give each selector's accuracy against the labels as they came, or "" if none has been corrected."""
    first = next(iter(result.values))
    scores = {
        selector_label(key.selector): accuracy_as_they_came(data, *result.predictions(key))
        for key in result.values
        if not result.is_curve and key.classifier == first.classifier and key.fef in (first.fef, "")
    }
    figures = listed(f"{percent(score)} for {name}" for name, score in scores.items() if score is not None)
    return _sentence(data, figures) if figures else ""


def _sentence(data: Data, figures: str) -> str:
    n_left_out = sum(label is None for label in data.corpus.edits.relabel.values())
    without = f", without the {counted(n_left_out, 'document')} left out" if n_left_out else ""
    return f"Some labels were corrected. Against the labels as they came{without}, the accuracy is {figures}."
