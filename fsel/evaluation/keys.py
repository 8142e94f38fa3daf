"""The names under which a result lists its candidates."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np


class Key(NamedTuple):
    """The name of one candidate in a result."""

    selector: str
    fef: str  # empty for a selector that uses none
    classifier: str
    size: int | None = None  # the number of terms asked for, at one point of a curve


NAMES = ("selector", "fef", "classifier")

Values = Mapping[Key, Mapping[str, np.ndarray]]  # for each candidate, each measure's values over the folds
Scores = Mapping[Key, Mapping[str, float]]  # and each measure's one score over all of them
