"""How many documents of each class have each candidate: all that the search for keywords needs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from fsel.analysis.keywords.candidates import Candidates
from fsel.analysis.keywords.statistics import Tables


@dataclass(frozen=True, eq=False)
class GroupCounts:
    """The counts of one grouping. Unlike those of a selector they are sparse, since there are many phrases."""

    present: csr_matrix  # classes × terms
    only_in_passages: csr_matrix  # of those, the documents that have the term only in a shared passage
    sizes: np.ndarray

    @classmethod
    def of(cls, candidates: Candidates, rows: np.ndarray, codes: np.ndarray, n_classes: int) -> "GroupCounts":
        """Count some rows of the matrix. ``codes`` has the class of each of them."""
        ones, texts = np.ones(len(rows), np.int32), candidates.text_of_row[rows]
        members = csr_matrix((ones, (codes, texts)), (n_classes, candidates.X.shape[0]))
        sizes = np.bincount(codes, minlength=n_classes)
        return cls(members @ candidates.X, members @ candidates.only_in_passages, sizes)

    def only(self, codes: list[int]) -> "GroupCounts":
        return GroupCounts(self.present[codes], self.only_in_passages[codes], self.sizes[codes])

    @cached_property
    def frequency(self) -> np.ndarray:
        """The number of documents that have each term."""
        return _column_sums(self.present)

    def of_class(self, code: int) -> np.ndarray:
        return self.present[code].toarray().ravel()

    def against_the_rest(self, code: int) -> Tables:
        """Make every term's table of one class against all the others."""
        inside, size = self.of_class(code), self.sizes[code]
        return Tables.of(inside, size, self.frequency - inside, self.sizes.sum() - size)

    def without_passages(self, code: int, terms: np.ndarray, tables: Tables) -> Tables:
        """Give some terms' ``tables`` for one class as they would be if the texts had no shared passages."""
        inside = self.only_in_passages[code].toarray().ravel()[terms]
        elsewhere = self._frequency_only_in_passages[terms] - inside
        return Tables(tables.a - inside, tables.n, tables.b - elsewhere, tables.m)

    @cached_property
    def _frequency_only_in_passages(self) -> np.ndarray:
        return _column_sums(self.only_in_passages)


def _column_sums(counts: csr_matrix) -> np.ndarray:
    return np.ones(counts.shape[0], np.int32) @ counts
