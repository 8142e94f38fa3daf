"""Feature evaluation functions (FEFs): how well a term tells the classes apart.

Each function gives every class's contribution to every term's score, from document counts alone. Its row in
`fsel.registry` gives it a name.
"""

from dataclasses import dataclass

import numpy as np

from fsel.registry import FEFS
from fsel.selection.counts import ClassCounts

CLIP = 0.0005  # Forman's bound for BNS. CDM and MOR need one too, or they are infinite.
_BLOCK_CELLS = 1 << 15  # terms are scored in blocks that stay in the processor's cache


@dataclass(frozen=True)
class Tables:
    """The 2×2 tables of term against class, by one cell and the margins. Arrays broadcast to classes × terms."""

    both: np.ndarray  # documents of the class that contain the term
    in_class: np.ndarray
    with_term: np.ndarray
    total: float

    @property
    def p(self) -> np.ndarray:
        """P(term | class), clipped."""
        return np.clip(self.both / self.in_class, CLIP, 1 - CLIP)

    @property
    def q(self) -> np.ndarray:
        """P(term | any other class), clipped."""
        return np.clip((self.with_term - self.both) / (self.total - self.in_class), CLIP, 1 - CLIP)


def bns(t: Tables) -> np.ndarray:
    """Compute the bi-normal separation (BNS) of each term for each class."""
    from scipy.special import ndtri

    return np.abs(ndtri(t.p) - ndtri(t.q))


def cdm(t: Tables) -> np.ndarray:
    """Compute the class discriminating measure (CDM) of each term for each class."""
    return np.abs(np.log(t.p / t.q))


def mor(t: Tables) -> np.ndarray:
    """Compute the multi-class odds ratio (MOR) of each term for each class."""
    p, q = t.p, t.q
    return np.abs(np.log(p * (1 - q) / (q * (1 - p))))


def mor_skip(t: Tables) -> np.ndarray:
    """Compute MOR without the clip.

    A class adds 0 where its table has an empty cell, which leaves the ratio undefined.
    """
    a = t.both
    b = t.with_term - a
    c = t.in_class - a
    d = t.total - t.in_class - b
    is_defined = (a * d > 0) & (b * c > 0)
    odds_ratio = np.divide(a * d, b * c, out=np.ones_like(a), where=is_defined)
    return np.abs(np.log(odds_ratio))


def df(t: Tables) -> np.ndarray:
    """Return the document frequency (DF) of each term in each class."""
    return t.both


def chi(t: Tables) -> np.ndarray:
    """Compute the χ² statistic of each term for each class, divided by the number of documents."""
    excess = t.total * t.both - t.in_class * t.with_term  # ad − bc
    term_spread = np.maximum(t.with_term * (t.total - t.with_term), 1)  # where it is 0, so is the excess
    return excess**2 * (1 / term_spread) * (1 / (t.in_class * (t.total - t.in_class)))


def ig(t: Tables) -> np.ndarray:
    """Compute each class's part in the information gain (IG) of each term."""

    def information(cell: np.ndarray, margin: np.ndarray) -> np.ndarray:
        return cell / t.total * np.log(np.maximum(cell * t.total, 1) / np.maximum(margin * t.in_class, 1))

    return information(t.both, t.with_term) + information(t.in_class - t.both, t.total - t.with_term)


def gini(t: Tables) -> np.ndarray:
    """Compute each class's part in the Gini index of each term."""
    return (t.both / t.in_class) ** 2 * (t.both / np.maximum(t.with_term, 1)) ** 2


def dfs(t: Tables) -> np.ndarray:
    """Compute each class's part in the distinguishing feature selector (DFS) of Uysal and Gunal, 2012.

    Its denominator is at least 1, so p and q need no clip.
    """
    p = t.both / t.in_class
    q = (t.with_term - t.both) / (t.total - t.in_class)
    class_given_term = t.both / np.maximum(t.with_term, 1)
    return class_given_term / (2 - p + q)


def tables(counts: ClassCounts, columns: slice) -> Tables:
    """Build the 2×2 tables of some terms, for the classes that have documents."""
    filled = counts.sizes > 0
    return Tables(
        counts.present[filled, columns].astype(np.float64),
        counts.sizes[filled, None].astype(np.float64),
        counts.frequency[columns].astype(np.float64),
        float(counts.sizes.sum()),
    )


def score(counts: ClassCounts, fef: str) -> np.ndarray:
    """Give each term one finite score. It is 0 for a term that no document has, and when there is one class."""
    n_classes, n_terms = counts.present.shape
    contributions = FEFS[fef].load()
    over_classes = np.max if FEFS[fef].takes_largest else np.sum
    scores = np.zeros(n_terms)
    if np.count_nonzero(counts.sizes) > 1:
        step = max(64, _BLOCK_CELLS // n_classes)
        for start in range(0, n_terms, step):
            block = slice(start, start + step)
            scores[block] = over_classes(contributions(tables(counts, block)), axis=0)
    return np.maximum(scores, 0)  # rounding can take IG a hair below
