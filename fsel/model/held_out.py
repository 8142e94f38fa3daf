"""How a model did on documents that it had not seen."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from fsel.evaluation.metrics import CLASS_COLUMNS
from fsel.wording import percent

_Z = 1.96  # for an interval of 95%


@dataclass(frozen=True, eq=False, repr=False)
class HeldOut:
    """A model's score, between two yardsticks on the same documents. Scores are shares, from 0 to 1.

    Attributes
    ----------
    accuracy, low, high : float
        The share of right labels, and its 95% interval.
    macro_f1 : float
    majority : float
        The accuracy of always guessing the largest class.
    all_terms : float
        The accuracy of the same classifier with all ``n_all_terms`` terms.
    classes : DataFrame
        Each class's ``held_out`` documents, ``f1``, ``recall`` and ``precision``, and the class that it is most
        often ``taken_for``, with how many ``times``.
    scored_on : str
        The documents that were held out, in words.
    """

    accuracy: float
    low: float
    high: float
    macro_f1: float
    majority: float
    all_terms: float
    n_all_terms: int
    classes: pd.DataFrame
    scored_on: str

    def __repr__(self) -> str:
        return (
            f"<HeldOut: {percent(self.accuracy)} right ({percent(self.low)} to {percent(self.high)}), macro-F1 "
            f"{percent(self.macro_f1)}; all terms {percent(self.all_terms)}, guessing {percent(self.majority)}>"
        )

    def to_saved(self) -> dict[str, Any]:
        """Give it as plain data, for JSON."""
        return vars(self) | {"classes": self.classes.to_dict("records")}

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> "HeldOut":
        return cls(**saved | {"classes": pd.DataFrame(saved["classes"], columns=CLASS_COLUMNS)})


@dataclass(frozen=True, eq=False)
class Predictions:
    """What became of each held-out document. Classes are the matrix's codes."""

    rows: np.ndarray
    truth: np.ndarray
    predicted: np.ndarray
    confidence: np.ndarray  # 0 for a document with none of the model's terms

    @property
    def is_right(self) -> np.ndarray:
        return self.predicted == self.truth

    def leaving(self, share: float) -> tuple[float, float, float]:
        """Leave about this share of the documents, the least sure, to a person.

        Returns the real share, the confidence that it lies below, and the accuracy on the rest. Documents that are
        equally sure stay together, as they would under a threshold.
        """
        n_documents = len(self.confidence)
        threshold = np.sort(self.confidence)[min(round(share * n_documents), n_documents - 1)]
        is_left = self.confidence < threshold
        return float(is_left.mean()), float(threshold), float(self.is_right[~is_left].mean())


def accuracy_interval(is_right: np.ndarray, clusters: np.ndarray) -> tuple[float, float]:
    """Give Wilson's 95% interval for an accuracy.

    Documents of one cluster, such as the copies of a text, tend to be right or wrong together. So they count as
    fewer documents, by the factor by which that raises the variance.

    >>> [round(end, 3) for end in accuracy_interval(np.arange(100) < 80, np.arange(100))]
    [0.711, 0.867]
    """
    accuracy, n = float(is_right.mean()), float(len(is_right))
    if 0 < accuracy < 1:
        variance_of_sum = np.sum(np.bincount(clusters, weights=is_right - accuracy) ** 2)
        n /= max(1.0, variance_of_sum / (n * accuracy * (1 - accuracy)))
    else:
        n = len(np.unique(clusters))
    centre = (accuracy + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    margin = _Z * np.sqrt(accuracy * (1 - accuracy) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return float(np.clip(centre - margin, 0, accuracy)), float(np.clip(centre + margin, accuracy, 1))
