"""A sparse matrix built row by row, for the readers of ARFF and svmlight."""

from array import array
from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus import limits


class SparseRows:
    def __init__(self) -> None:
        self.columns, self.weights, self.ends = array("q"), array("d"), array("q", [0])

    def add(self, entries: Iterable[tuple[int, float]]) -> None:
        for column, weight in entries:
            if weight:
                self.columns.append(column)
                self.weights.append(weight)
        self.ends.append(len(self.columns))
        limits.check_documents(len(self.ends) - 1)

    def matrix(self, columns: np.ndarray) -> csr_matrix:
        """Return the rows so far as a matrix. ``columns`` is sorted and has every column number that they use."""
        places = np.searchsorted(columns, np.asarray(self.columns))
        return csr_matrix(
            (np.array(self.weights), places, np.array(self.ends)), (len(self.ends) - 1, len(columns))
        )
