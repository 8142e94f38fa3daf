"""Whether two sets of fold scores differ beyond chance."""

import numpy as np
from scipy.special import stdtr, stdtrit

MARK_LEGEND = (
    ">> and << mean better and worse with p ≤ 0.01, > and < with p ≤ 0.05, and ~ no clear difference."
)
_NOISE = 1e-12


def pooled_t_test(mean_a: float, sd_a: float, mean_b: float, sd_b: float, n: int) -> float:
    """Return the p-value of the ALOFT paper's t-test: two samples of ``n``, pooled variance, two-sided."""
    return _two_sided(mean_a - mean_b, (sd_a**2 + sd_b**2) / n, 2 * n - 2)


def pooled_interval(a: np.ndarray, b: np.ndarray) -> tuple[float, float]:
    """Return the 95% interval of ``a``'s mean less ``b``'s.

    It leaves out 0 just when `pooled_t_test` gives p ≤ 0.05.
    """
    difference = a.mean() - b.mean()
    error = np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a))
    margin = stdtrit(2 * len(a) - 2, 0.975) * error
    return float(difference - margin), float(difference + margin)


def corrected_t_test(differences: np.ndarray, test_per_training: float) -> float:
    """Return the p-value of Nadeau and Bengio's paired test. It allows for folds that share training documents."""
    n = len(differences)
    return _two_sided(differences.mean(), (1 / n + test_per_training) * differences.var(ddof=1), n - 1)


def holm(p: np.ndarray) -> np.ndarray:
    """Correct some p-values for making many tests at once, by Holm's method."""
    order = np.argsort(p)
    corrected = np.empty(len(p))
    corrected[order] = np.minimum(np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)), 1)
    return corrected


def mark(difference: float, p: float) -> str:
    """Write a test's outcome as one of the signs that `MARK_LEGEND` explains."""
    if p > 0.05:
        return "~"
    if p > 0.01:
        return ">" if difference > 0 else "<"
    return ">>" if difference > 0 else "<<"


def both_tests(a: np.ndarray, b: np.ndarray, test_per_training: float) -> dict[str, float | str]:
    """Test ``a`` against ``b`` with the paper's t-test and the corrected one.

    ``p_corrected`` still needs `holm` over the whole grid.
    ``test_per_training`` is a fold's held-out documents over its training ones: 1/9 with ten folds.
    """
    difference = float(a.mean() - b.mean())
    p = pooled_t_test(a.mean(), a.std(ddof=1), b.mean(), b.std(ddof=1), len(a))
    return {
        "difference": difference,
        "p": p,
        "mark": mark(difference, p),
        "p_corrected": corrected_t_test(a - b, test_per_training),
    }


def _two_sided(difference: float, variance: float, freedom: int) -> float:
    if abs(difference) < _NOISE:
        return 1.0
    return 0.0 if variance < _NOISE**2 else float(2 * stdtr(freedom, -abs(difference) / np.sqrt(variance)))
