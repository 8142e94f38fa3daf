"""What held-out documents say about a model's confidence: how much it helps to check the least sure."""

import numpy as np
import pandas as pd

from fsel.model.held_out import Predictions
from fsel.registry import BLUE
from fsel.report.charts import PERCENT, Figure, line
from fsel.wording import percent, rate

LEFT_TO_A_PERSON = 0.2  # the share that the sentence speaks of


def checking_sentence(predictions: Predictions) -> str:
    """Say what it gains to have a person check the least sure documents, or give "" if there is nothing to gain."""
    left, threshold, accuracy = predictions.leaving(LEFT_TO_A_PERSON)
    if not left or predictions.is_right.all():
        return ""
    return (
        f"If a person checks the least sure {left:.0%}, {percent(accuracy)} of the rest are right. "
        f"That means checking each confidence below {_threshold(threshold)}."
    )


def sureness_sentence(predictions: Predictions) -> str:
    """Set the mean confidence beside the accuracy, for the documents that have a term of the model's."""
    has_a_term = predictions.confidence > 0
    if not has_a_term.any():
        return "No held-out document has a term of the model's, so every label is a guess."
    sure, right = predictions.confidence[has_a_term].mean(), predictions.is_right[has_a_term].mean()
    sentence = f"On unseen documents it is {rate(sure)} sure on average, and {rate(right)} right."
    if not has_a_term.all():
        sentence += f" That leaves out the {rate(1 - has_a_term.mean())} with none of its terms, whose confidence is 0."
    return sentence


def checking_table(predictions: Predictions) -> pd.DataFrame:
    """Tabulate the accuracy of the rest, as more of the least sure documents are left to a person."""
    steps = dict.fromkeys(predictions.leaving(share) for share in (0, 0.05, 0.1, 0.2, 0.3, 0.5))
    return pd.DataFrame(list(steps), columns=["left_to_a_person", "confidence_below", "accuracy_of_the_rest"])


def checking_figure(predictions: Predictions) -> Figure:
    """Draw the accuracy of the rest, as more of the least sure documents are left to a person."""
    steps = dict.fromkeys(map(predictions.leaving, np.linspace(0, 0.8, 41)))
    left, thresholds, accuracy = zip(*steps, strict=True)
    trace = line("Accuracy", left, accuracy, BLUE, size=5) | {
        "hovertext": [_threshold(threshold) for threshold in thresholds],
        "hovertemplate": "Leave %{x}, with a confidence below %{hovertext}: %{y} right<extra></extra>",
    }
    x = {"title": "Share left to a person, the least sure first", "range": [-0.01, 0.81]} | PERCENT
    y = {"title": "Right, of the rest"} | PERCENT
    return Figure("trust", "Accuracy as the least sure documents are left to a person", [trace], x, y, 260)


def _threshold(confidence: float) -> str:
    return f"{confidence:.2f}" if confidence < 0.99 else f"{confidence:.4f}"
