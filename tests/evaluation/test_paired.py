import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from fsel.evaluation.paired import paired_tests, score_intervals

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.integers(0, 4, 200)
A, B = (np.where(RANDOM.random(200) < right, TRUTH, RANDOM.integers(0, 4, 200)) for right in (0.7, 0.62))


def macro_gap(truth, a, b):
    return f1_score(truth, a, average="macro") - f1_score(truth, b, average="macro")


def test_micro_f1_has_mcnemars_exact_test():
    only_a, only_b = ((A == TRUTH) & (B != TRUTH)).sum(), ((A != TRUTH) & (B == TRUTH)).sum()
    test = paired_tests(TRUTH, A, B)["micro_f1"]
    assert test["p"] == pytest.approx(stats.binomtest(only_a, only_a + only_b).pvalue)
    assert test["difference"] == pytest.approx((only_a - only_b) / 200)


@pytest.mark.slow
def test_macro_f1_against_scipys_resampling():
    options = {"n_resamples": 500, "vectorized": False, "rng": 0}
    swapping = stats.permutation_test(
        (A, B), lambda a, b: macro_gap(TRUTH, a, b), permutation_type="samples", **options
    )
    drawing = stats.bootstrap((TRUTH, A, B), macro_gap, paired=True, method="percentile", **options)
    test = paired_tests(TRUTH, A, B)["macro_f1"]
    assert test["difference"] == pytest.approx(swapping.statistic)
    assert test["p"] == pytest.approx(swapping.pvalue, abs=0.06)
    assert (test["low"], test["high"]) == pytest.approx(tuple(drawing.confidence_interval), abs=0.015)


def test_a_scores_interval_is_close_to_wilsons():
    wilson = stats.binomtest((A == TRUTH).sum(), 200).proportion_ci(method="wilson")
    assert score_intervals(TRUTH, A)["micro_f1"] == pytest.approx(tuple(wilson), abs=0.012)


def test_equal_predictions_do_not_differ():
    for test in paired_tests(TRUTH, A, A).values():
        assert test == {"difference": 0, "p": 1, "mark": "~", "low": 0, "high": 0}
