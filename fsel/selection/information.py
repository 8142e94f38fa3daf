"""Mutual information of the presence of terms, in nats, and the frame of the selectors that are made of it."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import xlogy

from fsel.selection.counts import ClassCounts, count_classes
from fsel.selection.sized import SizedSelector
from fsel.selection.training import Training
from fsel.sparse import document_frequency, row_terms

_NOISE = 1e-12


class Information:
    """The mutual information of terms and classes. Each method gives one value for every column w of ``X``."""

    def __init__(self, X: csr_matrix, codes: np.ndarray) -> None:
        self._X = X
        self._by_term = X.T.tocsr()
        self._codes = codes
        self._n_classes = int(codes.max()) + 1
        self._counts = count_classes(X, codes, self._n_classes)
        every_count = np.arange(len(codes) + 1)
        self._n_log_n = xlogy(every_count, every_count)  # looking it up is far faster than a logarithm

    def with_class(self) -> np.ndarray:
        """Return I(w; class): what each term w tells about the class."""
        return self._within(self._counts)

    def with_term(self, z: int) -> np.ndarray:
        """Return I(w; z) for each term w. The documents with the term z and those without stand for two classes."""
        having = row_terms(self._by_term, z)
        together = document_frequency(self._X[having])
        apart = self._counts.frequency - together
        sizes = np.array([len(having), len(self._codes) - len(having)])
        return self._within(ClassCounts(np.stack([together, apart]), sizes))

    def with_class_given(self, z: int) -> np.ndarray:
        """Return I(w; class | z) for each term w.

        That is what w tells among the documents with the term z, plus what it tells among those without.
        """
        having = row_terms(self._by_term, z)
        with_z = count_classes(self._X[having], self._codes[having], self._n_classes)
        return self._within(with_z) + self._within(self._counts - with_z)

    def _within(self, counts: ClassCounts) -> np.ndarray:
        """Return H(w) − H(w | class) among the counted documents, times their share of all the documents."""
        regardless_of_class = self._entropy(counts.frequency, counts.sizes.sum())
        knowing_the_class = self._entropy(counts.present, counts.sizes[:, None]).sum(axis=0)
        return (regardless_of_class - knowing_the_class) / len(self._codes)

    def _entropy(self, with_term: np.ndarray, documents: np.ndarray) -> np.ndarray:
        """Return the entropy of a term's presence in some documents, times the number of those documents."""
        n_log_n = self._n_log_n.take
        return n_log_n(documents) - n_log_n(with_term) - n_log_n(documents - with_term)


class InformationSelector(SizedSelector):
    """The base class of the selectors that search by mutual information.

    It has the parameters of `VariableRanking`, but its FEF only serves to find ALOFT's count.
    """

    _adds_in_order = True

    def _select(self, training: Training) -> np.ndarray:
        pins = self._pins(training)
        columns = np.union1d(pins, np.flatnonzero(self._allowed(training)))
        n = min(self._size(training), len(columns))
        chosen = np.searchsorted(columns, pins).tolist()
        if len(chosen) < n:
            chosen = self._search(training.X[:, columns], training.codes, chosen, n)
        return columns[chosen]

    def _search(self, X: csr_matrix, codes: np.ndarray, pins: list[int], n: int) -> list[int]:
        """Choose ``n`` columns of ``X``, of which the pins are the first."""
        raise NotImplementedError


def best_not_chosen(scores: np.ndarray, chosen: list[int]) -> int:
    """Find the best-scoring column that is not chosen yet.

    Scores that differ only by rounding tie, and a tie goes to the lowest column.
    """
    scores = scores.copy()
    scores[chosen] = -np.inf
    return int(np.argmax(scores >= scores.max() - _NOISE))
