import numpy as np
import pytest
from scipy.stats import ttest_ind

import fsel
from fsel.classifiers.ensemble.voting import vote
from fsel.registry import BLUE
from fsel.report.charts import PERCENT, Figure, line
from fsel.report.comparison_figures import confused_pairs
from fsel.report.difference_figure import difference_figure
from fsel.report.ensemble_stages import decision_sentence


def test_the_interval_that_is_drawn_is_the_t_tests(docs):
    result = fsel.compare(docs)
    (drawn,) = (trace for trace in difference_figure(result, "micro_f1", "").traces if "error_x" in trace)
    aloft, vr = (100 * result.values[name, "chi", "nb", None]["micro_f1"] for name in ("aloft", "vr"))
    middle, margin = drawn["x"][0], drawn["error_x"]["array"][0]
    assert (middle - margin, middle + margin) == pytest.approx(
        ttest_ind(aloft, vr).confidence_interval(), abs=1e-4
    )


@pytest.mark.parametrize("shares", [[1, 1], [0.778, 0.778], [0.2, 1]])
def test_an_axis_of_shares_shows_them_all_and_stops_at_100_percent(shares):
    figure = Figure("", "", [line("", [0, 1], shares, BLUE)], {}, PERCENT)
    least, most = figure.plotly()["layout"]["yaxis"]["range"]
    assert least < min(shares) <= max(shares) < most < 1.03


def test_the_most_confused_pairs_come_first():
    assert confused_pairs(np.array([[9, 1, 0], [4, 9, 0], [0, 2, 9]])) == [(1, 0), (2, 1), (0, 1)]


def test_the_mean_probabilities_that_break_a_tie_are_shown():
    means = {0: 0.6, 1: 0.8, 2: 0.1}
    outputs = {code: (np.full((1, 3, 1), mean), np.ones((3, 1))) for code, mean in means.items()}
    sentence = decision_sentence(vote(np.arange(3), outputs), ["a", "b", "c"])
    assert sentence.endswith("gives it to “b”: 0.800 for “b” and 0.600 for “a”.")
