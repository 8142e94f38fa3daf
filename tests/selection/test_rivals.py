"""mRMR and CMIM against their definitions, written as literal loops."""

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from fsel.selection.cmim import CMIM
from fsel.selection.mrmr import MRMR


def mrmr_score(w, y, chosen):
    return mutual_info_score(w, y) - np.mean([mutual_info_score(w, z) for z in chosen])


def cmim_score(w, y, chosen):
    def given(z):
        return sum((z == value).mean() * mutual_info_score(w[z == value], y[z == value]) for value in set(z))

    return min(map(given, chosen))


def literal(score, X, y, n, pinned):
    present, chosen = (X.T > 0).astype(int), list(pinned)
    while len(chosen) < n:
        scores = {
            column: score(w, y, present[chosen]) if chosen else mutual_info_score(w, y)
            for column, w in enumerate(present)
            if column not in chosen and w.any()
        }
        best = max(scores.values())
        chosen.append(min(column for column, own in scores.items() if own > best - 1e-12))
    return chosen


@pytest.mark.parametrize(("selector", "score"), [(MRMR, mrmr_score), (CMIM, cmim_score)])
@pytest.mark.parametrize("seed", range(6))
def test_equal_to_a_literal_loop(selector, score, seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(2 + seed % 3, size=50)
    X = rng.poisson(rng.random((4, 18))[y] ** 2)
    X[:, 3], X[:, 5], X[:, 7] = 0, X[:, 11], 1  # a term in no document, a copy, and a term in all
    X[:, 12:] = np.where(
        rng.random((50, 6)) < 0.9, X[:, [0]], 0
    )  # near copies, which outgrow CMIM's first pool
    pinned = [9, 2] if seed == 5 else []
    found = selector(n_features=5, pinned=pinned).fit(X, y).selected_
    assert found.tolist() == literal(score, X, y, 5, pinned)


@pytest.mark.parametrize("selector", [MRMR, CMIM])
def test_asked_for_too_many_they_give_every_term(toy, selector):
    assert sorted(selector(n_features=50).fit(toy.X, toy.y).selected_) == list(range(9))
