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
    labels: np.ndarray  # a class code for each document


def vote(codes: np.ndarray, outputs: Mapping[int, tuple[np.ndarray, np.ndarray]]) -> Votes:
    """Combine each problem's probabilities and weights. With two classes, the first mirrors the second."""
    if len(outputs) == 1:
        ((probability, weight),) = outputs.values()
        outputs = {codes[0]: (1 - probability, weight), codes[1]: (probability, weight)}
    probabilities = np.stack([outputs[code][0] for code in codes], axis=1)
    weights = np.stack([outputs[code][1] for code in codes])
    averages = (probabilities * weights).sum(axis=3)
    claims = 2 * (averages > 0.5).sum(axis=2) > averages.shape[2]
    contenders = claims | ~claims.any(axis=1, keepdims=True)  # the claimants, or all when there is none
    labels = codes[np.where(contenders, averages.mean(axis=2), -1).argmax(axis=1)]
    return Votes(codes, probabilities, weights, averages, claims, labels)
