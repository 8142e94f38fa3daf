from math import log, sqrt

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.stats import false_discovery_control, hypergeom
from statsmodels.stats.contingency_tables import StratifiedTable

import fsel
from fsel.analysis.keywords.statistics import Tables, fisher_p, plain_z, stratified_z
from fsel.corpus.corpus import Corpus
from tests.reviews import FILLER


def test_z_and_the_shares_equal_a_hand_calculation():
    """30 of 40 documents have "late", and 6 of the other 60. So α is 36/100 × 200 = 72."""
    has_it = [True] * 30 + [False] * 10 + [True] * 6 + [False] * 54
    texts = [f"{word} {'late' * late}" for word, late in zip(FILLER, has_it, strict=False)]
    table = fsel.keywords(Corpus("test", ["a"] * 40 + ["b"] * 60, texts))
    z = (log(102 / 138) - log(78 / 182)) / sqrt(1 / 102 + 1 / 138 + 1 / 78 + 1 / 182)
    assert table.iloc[:, :6].to_numpy().tolist() == [
        ["a", "late", 30, 0.75, 0.1, pytest.approx(z)],
        ["b", "late", 6, 0.1, 0.75, pytest.approx(-z)],
    ]
    assert list(table) == ["class", "term", "documents", "share", "share_elsewhere", "z", "q", "explained_by"]


def two_sided(a, n, b, m):
    tails = hypergeom.sf(a - 1, n + m, a + b, n), hypergeom.cdf(a, n + m, a + b, n)
    return np.minimum(1, 2 * np.minimum(*tails))


@pytest.mark.parametrize("size", [12, 900, 400_000])
def test_fishers_test_equals_scipys(size):
    random = np.random.default_rng(0)
    n, m = random.integers(3, size, (2, 300))
    share = random.random(300) ** 3
    a, b = random.binomial(n, share), random.binomial(m, share)
    assert fisher_p(Tables.of(a, n, b, m)) == pytest.approx(two_sided(a, n, b, m), rel=1e-6)


def test_q_equals_scipys_over_every_class_and_term(topics):
    """The search skips the tables that are near to chance, which must change nothing."""
    present = topics.X.toarray() > 0
    cells = [(label, term) for label in "abc" for term in range(60)]
    p = [
        two_sided(present[inside, term].sum(), inside.sum(), present[~inside, term].sum(), (~inside).sum())
        for label, term in cells
        for inside in [topics.y == label]
    ]
    rates = zip(cells, false_discovery_control(p), strict=True)
    expected = {(label, f"t{term}"): q for (label, term), q in rates if q <= 0.05}
    assert len(expected) > 20
    assert fsel.keywords(topics).set_index(["class", "term"]).q.to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("n_strata", [1, 2, 7])
def test_the_stratified_test_equals_statsmodels(n_strata):
    tables = np.random.default_rng(n_strata).integers(0, 40, (n_strata, 2, 2))  # class × term
    a, with_term = tables[:, 0, 0].sum(keepdims=True), csr_matrix(tables[:, :, 0].sum(axis=1))
    (z,) = stratified_z(a, with_term, tables[:, 0].sum(axis=1), tables.sum(axis=(1, 2)))
    theirs = StratifiedTable(list(tables))
    assert z**2 == pytest.approx(theirs.test_null_odds(correction=False).statistic)
    assert np.sign(z) == np.sign(theirs.logodds_pooled)
    if n_strata == 1:
        (inside, outside), *_ = tables
        assert plain_z(Tables.of(inside[0], inside.sum(), outside[0], outside.sum())) == pytest.approx(z)
