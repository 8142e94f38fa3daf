"""The pick map's data, against the selectors themselves."""

import numpy as np
import pytest

import fsel
from fsel.report.pick_map import MOST_ROWS, PickMap, arrivals
from fsel.report.replay import replay
from fsel.report.selection import cover_sentence
from fsel.selection.coverage import NEVER
from fsel.study import compute
from tests.study.prepared import data_of

IN_FORCE = [{}, {"banned": ("kind", "filter"), "pinned": ("large", "sparse")}]


def left_empty_by_vr(matrix, n, banned=(), pinned=()):
    vr = fsel.VariableRanking(n_features=n, banned=matrix.columns(banned), pinned=matrix.columns(pinned))
    return np.flatnonzero(vr.fit_transform(matrix.X, matrix.y).getnnz(axis=1) == 0)


@pytest.mark.parametrize("in_force", IN_FORCE)
@pytest.mark.parametrize("selector", ["aloft", "mfd", "class-specific", "residual"])
def test_the_documents_that_vr_does_not_cover_are_those_that_it_leaves_empty(docs, selector, in_force):
    groups, group_of = PickMap(compute.pair(data_of(docs, selector=selector, **in_force))).groups
    covered_from = groups[group_of, 3]
    for n in (2, 3, 10, 53, 54, 259, 2_000):
        drawn_empty = np.flatnonzero((covered_from == NEVER) | (covered_from > n))
        assert drawn_empty.tolist() == left_empty_by_vr(docs, n, **in_force).tolist()


def test_the_toy_is_the_papers_example(toy):
    shown = PickMap(compute.pair(data_of(toy, fef="s"))).data()
    tiles = {
        (shown["rows"][row]["name"], shown["words"][term]): count
        for row, term, _, _, count in shown["groups"]
    }
    assert tiles == {("A", "w2"): 2, ("A", "w4"): 2, ("A", "w8"): 1, ("B", "w4"): 5, ("B", "w6"): 3}
    assert sum(count for *_, covered_from, count in shown["groups"] if covered_from > 4) == 6


def test_small_classes_share_a_row_and_no_document_is_left_out(make_matrix):
    rng = np.random.default_rng(0)
    matrix = make_matrix(rng.poisson(0.2, (600, 40)), np.arange(600) % 150)
    shown = PickMap(compute.pair(data_of(matrix))).data()
    assert len(shown["rows"]) == MOST_ROWS
    assert shown["rows"][-1] == {"label": "51 smaller classes", "name": None, "size": 204}
    assert "51 smallest share the last row" in shown["note"]
    assert sum(count for *_, count in shown["groups"]) == 600


def test_after_a_ban_the_arrivals_are_the_documents_that_had_picked_it(toy):
    before, now = (compute.pair(data_of(toy, fef="s", banned=banned)).chosen for banned in ((), ("w4",)))
    moved = arrivals(before, now)
    assert sum(count for *_, count in moved) == 7
    assert {word for _, word, _ in moved} == {"w1", "w5", "w9"}


def test_a_replay_has_every_document_and_ends_on_the_whole_selection(docs):
    pair = compute.pair(data_of(docs, pinned=("large",)))
    story = replay(PickMap(pair))
    assert len(story["groups"]) == len(docs.y)
    assert story["words"] == fsel.select(docs, pinned=["large"])
    assert story["foundAt"][:2] == [-1, 0]
    assert sum(story["newlyCovered"]) == len(docs.y)


def test_sentences_allow_for_a_pin(docs):
    pair = compute.pair(data_of(docs, selector="residual", n_features=5, pinned=("large",)))
    assert replay(PickMap(pair))["reasons"][0] == "It is pinned."
    needed = next(n for n in range(100, 270) if not len(left_empty_by_vr(docs, n, pinned=["large"])))
    assert len(left_empty_by_vr(docs, needed - 1, pinned=["large"])) > 0
    assert f"VR needs {needed} terms, counting 1 pin" in cover_sentence(pair.chosen, np.array([0]))


def test_the_order_of_many_rows_is_told_with_the_size_that_it_holds_for(make_matrix):
    codes = np.arange(300) % 30
    matrix = make_matrix(
        np.random.default_rng(0).poisson(0.02 + (np.arange(90) // 3 == codes[:, None])), codes
    )
    shown, n = PickMap(compute.pair(data_of(matrix))).data(), len(fsel.select(matrix, "aloft"))
    empty = matrix.y[left_empty_by_vr(matrix, n)].tolist()
    counts = [empty.count(row["name"]) for row in shown["rows"]]
    assert counts == sorted(counts, reverse=True) and counts[0] > 0
    assert f"when VR has {n} terms" in shown["note"]
