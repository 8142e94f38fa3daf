"""The pick map at rest: the rows and tiles that the report shows."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from fsel.report.pick_map import PickMap
from fsel.selection.ranking import NONE
from fsel.study.exploration import Pair

NARROWEST = 0.05  # of a row. Narrower tiles become one


class Tile(NamedTuple):
    kind: str  # its CSS classes
    documents: int
    shown: str  # its word, if there is room for it
    about: str


class Row(NamedTuple):
    label: str
    tiles: list[Tile]


def map_rows(pair: Pair) -> list[Row]:
    """Make a row for each class, with a tile for each term that many of its documents picked."""
    pick_map = PickMap(pair)
    return [Row(pick_map.row(codes)["label"], _tiles(pick_map, codes)) for codes in pick_map.rows]


def _tiles(pick_map: PickMap, codes: list[int]) -> list[Tile]:
    pair, matrix = pick_map.pair, pick_map.matrix
    rows = np.flatnonzero(np.isin(matrix.codes, codes))
    picks, is_rival_empty = pair.chosen.picks[rows, 0], np.isin(rows, pair.rival.empty)
    against = pick_map.terms_against(codes, np.unique(picks))
    tiles = []
    for kind, which in (("shared", ~is_rival_empty), ("rescued", is_rival_empty)):
        counts = Counter(picks[which & (picks != NONE)].tolist()).most_common()
        wide = [(term, count) for term, count in counts if count >= NARROWEST * len(rows)]
        for term, count in wide:
            word = matrix.terms[term]
            look, word = (f"{kind} against", f"▼ {word}") if term in against else (kind, word)
            tiles.append(_tile(look, word, count, len(rows)))
        if rest := counts[len(wide) :]:
            words = f"{len(rest)} more" if len(rest) > 1 else matrix.terms[rest[0][0]]
            tiles.append(_tile(f"{kind} rest", words, sum(count for _, count in rest), len(rows)))
    if empty := int((picks == NONE).sum()):
        tiles.append(_tile("empty", "no term", empty, len(rows)))
    return tiles


def _tile(kind: str, word: str, count: int, size: int) -> Tile:
    return Tile(kind, count, word if count >= NARROWEST * size else "", f"{word}: {count:,} of {size:,}")
