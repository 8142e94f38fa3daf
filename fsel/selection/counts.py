"""How many documents of each class contain each term: all that a FEF needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.sparse import class_sums


@dataclass(frozen=True, eq=False)
class ClassCounts:
    present: np.ndarray  # classes × terms
    sizes: np.ndarray  # documents in each class

    @cached_property
    def frequency(self) -> np.ndarray:
        """The number of documents that contain each term."""
        return self.present.sum(axis=0, dtype=np.int32)

    def __sub__(self, other: "ClassCounts") -> "ClassCounts":
        return ClassCounts(self.present - other.present, self.sizes - other.sizes)

    def rates(self, code: int, terms: np.ndarray | int) -> tuple[Any, Any]:
        """Return the share of a class's documents that have each term, and the share of the other documents."""
        inside, size = self.present[code, terms], self.sizes[code]
        return inside / size, (self.frequency[terms] - inside) / (self.sizes.sum() - size)

    def direction(self, code: int) -> np.ndarray:
        """Give 1 for each term that is commoner inside a class than outside it, −1 if it is rarer, and else 0."""
        inside, size = self.present[code].astype(np.int64), self.sizes[code]
        return np.sign(inside * self.sizes.sum() - self.frequency.astype(np.int64) * size)

    def one_against_rest(self, code: int) -> "ClassCounts":
        """Merge the counts into two classes: first all the others together, then the class ``code``."""
        inside, size = self.present[code], self.sizes[code]
        return ClassCounts(
            np.stack([self.frequency - inside, inside]), np.array([self.sizes.sum() - size, size])
        )


def count_classes(X: csr_matrix, codes: np.ndarray, n_classes: int) -> ClassCounts:
    return ClassCounts(
        class_sums(X, codes, n_classes, presence=True), np.bincount(codes, minlength=n_classes)
    )
