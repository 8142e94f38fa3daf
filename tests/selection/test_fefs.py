import numpy as np
import pytest
from scipy.stats import chi2_contingency
from sklearn.metrics import mutual_info_score

import fsel
from fsel.registry import FEFS
from fsel.selection.explaining import worked_score
from fsel.selection.memory import training_of
from fsel.selection.training import TrainingFold

# Computed with SciPy and scikit-learn from the paper's Table 1.
TOY = {
    "bns": ([1.0460, 6.0744, 5.2321, 1.1440, 1.0460, 7.2183, 0.8423, 7.0877, 1.0460], "w2 w8 w6 w3 w4"),
    "cdm": ([1.2572, 13.3692, 12.4292, 0.8926, 1.2572, 14.2618, 0.9400, 14.1802, 1.2572], "w2 w8 w6 w3 w5"),
    "chi": ([0.0681, 0.5818, 0.2273, 0.0964, 0.0681, 0.7812, 0.0500, 0.9600, 0.0681], "w2 w8 w6 w3 w4"),
    "ig": ([0.0177, 0.1705, 0.0833, 0.0242, 0.0177, 0.2592, 0.0123, 0.2814, 0.0177], "w2 w8 w6 w3 w4"),
    "mor": ([1.7509, 14.3899, 13.0036, 1.8326, 1.7509, 16.2225, 1.3863, 16.0117, 1.7509], "w2 w8 w6 w3 w4"),
    "gini": ([0.0816, 0.1600, 0.0625, 0.2124, 0.0816, 0.3906, 0.0556, 0.3600, 0.0816], "w2 w8 w6 w4"),
}


@pytest.mark.parametrize("fef", TOY)
def test_toy_scores_and_picks(toy, fef):
    scores, picks = TOY[fef]
    assert fsel.score_terms(toy.X, toy.y, fef) == pytest.approx(scores, abs=6e-5)
    assert fsel.select(toy, fef=fef) == picks.split()


def test_chi_and_ig_agree_with_scipy_and_sklearn_on_three_classes(topics):
    present = topics.X.toarray().T > 0
    tables = [[np.histogram2d(term, topics.y == c, bins=2)[0] for c in "abc"] for term in present * 1]
    chi = [sum(chi2_contingency(t, correction=False).statistic for t in each) / 130 for each in tables]
    assert fsel.score_terms(topics.X, topics.y, "chi") == pytest.approx(chi)
    largest = [max(chi2_contingency(t, correction=False).statistic for t in each) / 130 for each in tables]
    assert fsel.score_terms(topics.X, topics.y, "chi-max") == pytest.approx(largest)
    assert fsel.score_terms(topics.X, topics.y, "ig") == pytest.approx(
        [mutual_info_score(t, topics.y) for t in present]
    )


@pytest.mark.parametrize("fef", FEFS)
def test_unseen_everywhere_and_perfect_terms_are_finite(fef):
    scores = fsel.score_terms([[0, 1, 1], [0, 2, 1], [0, 1, 0], [0, 3, 0]], list("aabb"), fef)
    assert np.isfinite(scores).all()
    assert scores[0] == 0
    if fef not in ("df", "mor-skip"):  # one ignores the classes, and the other skips a perfect term
        assert scores[2] > scores[1]


def test_df_counts_documents_and_not_uses():
    assert fsel.score_terms([[0, 1, 1], [0, 2, 1], [0, 1, 0], [0, 3, 0]], list("aabb"), "df").tolist() == [
        0,
        4,
        2,
    ]


def test_mor_skip_by_hand():
    """The first term is in 2 of a's 3, 1 of b's 3 and neither of c's 2. The second is only in a."""
    X = [[1, 1], [1, 1], [0, 0], [1, 0], [0, 0], [0, 0], [0, 0], [0, 0]]
    in_a, in_b = (2 / 1) / (1 / 4), (1 / 2) / (2 / 3)
    expected = [abs(np.log(in_a)) + abs(np.log(in_b)), 0]
    assert fsel.score_terms(X, list("aaabbbcc"), "mor-skip") == pytest.approx(expected)


def test_a_folds_counts_by_subtraction_equal_counting_it(topics):
    held_out = np.arange(0, 130, 7)
    kept = np.delete(np.arange(130), held_out)
    counts = TrainingFold(training_of(topics), held_out).counts
    dense = topics.X.toarray()[kept] > 0
    assert counts.present.tolist() == [dense[topics.y[kept] == c].sum(axis=0).tolist() for c in "abc"]


def test_worked_formula_has_the_tables_numbers(toy):
    # w8 is in 3 of the 5 in A, and none of the 8 in B.
    in_a, _ = worked_score(training_of(toy).counts, 7, "chi")
    assert in_a.formula == "(3·8 − 0·2)² / ((3+0)·(2+8)·(3+2)·(0+8)) = 0.48"


def test_dfs_equals_a_literal_loop(topics):
    expected = []
    for has_term in topics.X.toarray().T > 0:
        score = 0
        for label in "abc":
            in_class = topics.y == label
            p, q = has_term[in_class].mean(), has_term[~in_class].mean()
            score += in_class[has_term].mean() / (2 - p + q)
        expected.append(score)
    assert fsel.score_terms(topics.X, topics.y, "dfs") == pytest.approx(expected)
    assert fsel.score_terms([[1, 1], [1, 0], [0, 1], [0, 0]], list("aabb"), "dfs").tolist() == [1, 0.5]
