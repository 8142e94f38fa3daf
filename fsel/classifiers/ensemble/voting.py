"""From the models' probabilities to one label."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Votes:
    """Every stage of the decision. The second axis runs over ``codes``."""

    codes: np.ndarray
    probabilities: np.ndarray  # documents × classes × classifiers × FEFs
    weights: np.ndarray  # classes × classifiers × FEFs
    averages: np.ndarray  # documents × classes × classifiers (Eq. 4.5)
    claims: np.ndarray  # documents × classes (Eq. 4.6)

    @property
    def shares(self) -> np.ndarray:
        """Each class's share of each document: the mean probability, plus 1 for a claim, scaled to add up to 1.

        So a class that claims a document outranks all that don't, and the mean probability settles the rest.
        """
        support = self.averages.mean(axis=2) + self.claims
        return shares(support)

    @property
    def labels(self) -> np.ndarray:
        """A class code for each document."""
        return self.codes[self.shares.argmax(axis=1)]


def vote(codes: np.ndarray, outputs: Mapping[int, tuple[np.ndarray, np.ndarray]]) -> Votes:
    """Combine each problem's probabilities and weights. With two classes, the first mirrors the second."""
    if len(outputs) == 1:
        ((probability, weight),) = outputs.values()
        outputs = {codes[0]: (1 - probability, weight), codes[1]: (probability, weight)}
    probabilities = np.stack([outputs[code][0] for code in codes], axis=1)
    weights = np.stack([outputs[code][1] for code in codes])
    averages = (probabilities * weights).sum(axis=3)
    votes_for = (averages > 0.5).sum(axis=2)
    claims = votes_for > averages.shape[2] / 2
    return Votes(codes, probabilities, weights, averages, claims)


def shares(values: np.ndarray) -> np.ndarray:
    """Scale each row to add up to 1. A row of zeros gets equal shares."""
    values = np.where(values.sum(axis=1, keepdims=True) > 0, values, 1.0)
    return values / values.sum(axis=1, keepdims=True)
