"""The statistics of a term against a class. They count documents, and take arrays with a value for each term."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import gammaln

PRIOR = 200  # α₀: the prior weighs as much as so many documents
_NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class Tables:
    """2×2 tables: ``a`` of a class's ``n`` documents have the term, and ``b`` of the other ``m``.

    ``n`` and ``m`` are single numbers where they are the same for every term.
    """

    a: np.ndarray
    n: np.ndarray
    b: np.ndarray
    m: np.ndarray

    @classmethod
    def of(cls, a: object, n: object, b: object, m: object) -> "Tables":
        return cls(*(np.asarray(count, float) for count in (a, n, b, m)))

    def __getitem__(self, which: np.ndarray) -> "Tables":
        return Tables(*(count[which] if count.ndim else count for count in (self.a, self.n, self.b, self.m)))


def log_odds_z(t: Tables) -> np.ndarray:
    """Compute the z-score of the log odds ratio under an informative prior (Monroe, Colaresi and Quinn, 2008)."""
    alpha = PRIOR * (t.a + t.b) / (t.n + t.m)
    with_inside, without_inside = t.a + alpha, t.n + PRIOR - t.a - alpha
    with_outside, without_outside = t.b + alpha, t.m + PRIOR - t.b - alpha
    delta = np.log(with_inside / without_inside) - np.log(with_outside / without_outside)
    variance = 1 / with_inside + 1 / without_inside + 1 / with_outside + 1 / without_outside
    return delta / np.sqrt(variance)


def log_odds_ratio(t: Tables) -> np.ndarray:
    """Compute the log odds ratio, with a half added to each cell so that it is finite."""
    return np.log((t.a + 0.5) / (t.n - t.a + 0.5)) - np.log((t.b + 0.5) / (t.m - t.b + 0.5))


def log_odds_ratio_error(t: Tables) -> np.ndarray:
    """Compute the standard error of `log_odds_ratio`."""
    return np.sqrt(1 / (t.a + 0.5) + 1 / (t.n - t.a + 0.5) + 1 / (t.b + 0.5) + 1 / (t.m - t.b + 0.5))


def plain_z(t: Tables) -> np.ndarray:
    """Compute how many standard deviations ``a`` lies above chance. It is `stratified_z` with a single stratum."""
    total, with_term = t.n + t.m, t.a + t.b
    expected = with_term * t.n / np.maximum(total, 1)
    variance = with_term * (total - with_term) * t.n * t.m / np.maximum(total**2 * (total - 1), 1)
    return _z(t.a - expected, variance)


def stratified_z(a: np.ndarray, with_term: csr_matrix, in_class: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Compute the signed root of the Cochran-Mantel-Haenszel statistic, for some terms and one class.

    ``a`` counts the class's documents with each term, over all the strata. ``with_term`` is terms × strata, and
    ``in_class`` and ``total`` count the documents of each stratum.
    """
    total = total.astype(float)
    expected = with_term @ (in_class / total)
    spread_of_class = in_class * (total - in_class) / np.maximum(total**2 * (total - 1), 1)
    # Σ with_term × (total − with_term) × spread_of_class, multiplied out so that the matrix stays sparse.
    variance = with_term @ (total * spread_of_class) - with_term.astype(float).power(2) @ spread_of_class
    return _z(a - expected, variance)


def _z(excess: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Divide by the standard deviation. Where nothing can vary, there is no evidence, and z is 0."""
    can_vary = variance > 1e-6
    return np.where(can_vary, excess / np.sqrt(np.where(can_vary, variance, 1)), 0)


def fisher_p(t: Tables) -> np.ndarray:
    """Compute the p-value of Fisher's exact test, as twice the tail on the side that was seen."""
    is_above = t.a * t.m >= t.b * t.n
    seen, size = np.where(is_above, t.a, t.b), np.where(is_above, t.n, t.m)
    return np.minimum(
        1, 2 * _chance_of_at_least(seen, size, t.a + t.b, np.broadcast_to(t.n + t.m, seen.shape))
    )


def _chance_of_at_least(
    seen: np.ndarray, size: np.ndarray, with_term: np.ndarray, total: np.ndarray
) -> np.ndarray:
    """Sum the upper tail of the hypergeometric distribution. SciPy's would take seconds for a corpus's terms."""

    def log_choose(n: np.ndarray, k: np.ndarray) -> np.ndarray:
        return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)

    others = total - size
    chance = np.exp(
        log_choose(size, seen) + log_choose(others, with_term - seen) - log_choose(total, with_term)
    )
    tail, count, unfinished = chance.copy(), seen, np.arange(len(seen))
    while len(unfinished):
        # From the chance of one count to that of the next.
        outside = with_term[unfinished] - count
        chance = (
            chance * outside * (size[unfinished] - count) / ((count + 1) * (others[unfinished] - outside + 1))
        )
        tail[unfinished] += chance
        goes_on = chance > _NEGLIGIBLE * tail[unfinished]
        chance, count, unfinished = chance[goes_on], count[goes_on] + 1, unfinished[goes_on]
    return tail


def false_discovery_rates(p: np.ndarray, n_tests: int) -> np.ndarray:
    """Turn the smallest p-values of ``n_tests`` tests into q-values, by the method of Benjamini and Hochberg.

    >>> false_discovery_rates(np.array([0.004, 0.001, 0.003]), 12).round(3).tolist()
    [0.016, 0.012, 0.016]
    """
    order = np.argsort(p)
    scaled = p[order] * n_tests / np.arange(1, len(p) + 1)
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(q, 1)
