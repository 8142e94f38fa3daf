import numpy as np
import pytest
from scipy import stats

from fsel.evaluation.significance import both_tests, holm, mark, pooled_t_test
from fsel.papers.published import aloft_tables


def test_55_of_table_4s_marks_follow_from_table_3():
    rows = list(aloft_tables().itertuples())
    p = [pooled_t_test(row.aloft, row.aloft_sd, row.vr, row.vr_sd, 10) for row in rows]
    missed = [
        value for row, value in zip(rows, p, strict=True) if mark(row.aloft - row.vr, value) != row.mark
    ]
    assert (len(rows), len(missed)) == (60, 5)
    assert all(0.05 < value < 0.083 for value in missed)


def test_both_tests_against_scipy():
    a, b = np.random.default_rng(0).normal([[0.8], [0.78]], 0.02, (2, 10))
    result = both_tests(a, b, 1 / 9)
    assert result["p"] == pytest.approx(stats.ttest_ind(a, b).pvalue)
    # Nadeau and Bengio widen the paired test's variance from 1/10 to 1/10 + 1/9.
    t = stats.ttest_rel(a, b).statistic * np.sqrt(0.1 / (0.1 + 1 / 9))
    assert result["p_corrected"] == pytest.approx(2 * stats.t.sf(abs(t), 9))


def test_constant_samples_give_no_nan():
    same, higher = np.full(5, 0.7), np.full(5, 0.9)
    assert both_tests(same, same, 1 / 4) == {"difference": 0, "p": 1, "mark": "~", "p_corrected": 1}
    assert both_tests(same, higher, 1 / 4)["mark"] == "<<"


def test_holm_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])
