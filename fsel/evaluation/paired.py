"""Tests and intervals for a single split. They vary the test documents, since there are no folds to vary."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import bdtr

from fsel.evaluation.metrics import MEASURES, measures_of
from fsel.evaluation.significance import mark

RESAMPLES = 2_000
_AT_ONCE = 100  # resamples in memory
_NOISE = 1e-12

Scores = dict[str, np.ndarray]  # each measure's value in each resample


def score_intervals(truth: np.ndarray, predicted: np.ndarray) -> dict[str, tuple[float, float]]:
    """Compute each measure's 95% bootstrap interval."""
    (truths, labels), counts = _kinds(truth, predicted)
    scores = _joined([_scores(truths, labels, drawn) for drawn in _bootstrap(counts)])
    return {name: _middle_95(scores[name]) for name in MEASURES}


def paired_tests(truth: np.ndarray, a: np.ndarray, b: np.ndarray) -> dict[str, dict[str, float | str]]:
    """Test the predictions ``a`` against ``b``, on each measure.

    The interval is a paired bootstrap's. The test asks how often the gap is as wide when each document's two
    predictions swap at random. For micro-F1 that has an exact answer, which is McNemar's test.
    """
    (truths, first, second), counts = _kinds(truth, a, b)

    def gaps(kept: np.ndarray, swapped: np.ndarray) -> Scores:
        twice, weights = np.tile(truths, 2), np.hstack([kept, swapped])
        one = _scores(twice, np.concatenate([first, second]), weights)
        other = _scores(twice, np.concatenate([second, first]), weights)
        return {name: one[name] - other[name] for name in MEASURES}

    observed = gaps(counts[None], np.zeros((1, len(counts))))
    resampled = _joined([gaps(drawn, np.zeros_like(drawn)) for drawn in _bootstrap(counts)])
    by_chance = _joined([gaps(counts - swapped, swapped) for swapped in _swaps(counts)])
    tests: dict[str, dict[str, float | str]] = {}
    for name in MEASURES:
        difference = float(observed[name][0])
        as_wide = np.count_nonzero(np.abs(by_chance[name]) >= abs(difference) - _NOISE)
        p = mcnemar(a == truth, b == truth) if name == "micro_f1" else (as_wide + 1) / (RESAMPLES + 1)
        low, high = _middle_95(resampled[name])
        tests[name] = {
            "difference": difference,
            "p": p,
            "mark": mark(difference, p),
            "low": low,
            "high": high,
        }
    return tests


def mcnemar(a_is_right: np.ndarray, b_is_right: np.ndarray) -> float:
    """Return the p-value of McNemar's exact, two-sided test.

    Only the documents that just one side gets right count.
    """
    only_a, only_b = int((a_is_right & ~b_is_right).sum()), int((b_is_right & ~a_is_right).sum())
    return min(1.0, 2 * float(bdtr(min(only_a, only_b), only_a + only_b, 0.5)))


def _kinds(*columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find the distinct kinds of document, and count each kind.

    Documents with the same class and predictions are alike, so a resample only needs how many there are of each
    kind.
    """
    return np.unique(np.stack(columns), axis=1, return_counts=True)


def _bootstrap(counts: np.ndarray) -> Iterator[np.ndarray]:
    random = np.random.default_rng(0)
    for _ in range(RESAMPLES // _AT_ONCE):
        yield random.multinomial(counts.sum(), counts / counts.sum(), _AT_ONCE)


def _swaps(counts: np.ndarray) -> Iterator[np.ndarray]:
    random = np.random.default_rng(0)
    for _ in range(RESAMPLES // _AT_ONCE):
        yield random.binomial(counts, 0.5, (_AT_ONCE, len(counts)))


def _scores(truths: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Scores:
    """Compute each measure in each resample. ``weights`` counts the documents, as resamples × kinds."""
    shape = (len(truths), int(max(truths.max(), labels.max())) + 1)

    def by_class(codes: np.ndarray, counts: np.ndarray) -> np.ndarray:
        return weights @ csr_matrix((counts.astype(float), (np.arange(len(codes)), codes)), shape)

    ones = np.ones(len(truths))
    return measures_of(by_class(truths, truths == labels), by_class(truths, ones), by_class(labels, ones))


def _joined(parts: list[Scores]) -> Scores:
    return {name: np.concatenate([part[name] for part in parts]) for name in MEASURES}


def _middle_95(values: np.ndarray) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975]).tolist()
    return low, high
