"""The pick map at rest, as plain HTML."""

from collections import Counter
from html import escape

import numpy as np

from fsel.report.pick_map import PickMap
from fsel.selection.ranking import NONE
from fsel.study.exploration import Pair

NARROWEST = 0.05  # of a row. Narrower tiles become one


def still_map(pair: Pair) -> str:
    own, rival = escape(pair.chosen.label), escape(pair.rival.label)
    keys = {
        "shared": "both cover these",
        "rescued": f"{rival} leaves these empty",
        "empty": f"{own} has no term for these",
    }
    legend = "".join(f'<span><i class="{kind}"></i>{text}</span>' for kind, text in keys.items())
    pick_map = PickMap(pair)
    rows = "".join(_row(pair, pick_map.row(codes)["label"], codes) for codes in pick_map.rows)
    return f'<p class="legend">{legend}</p><div class="map">{rows}</div>'


def _row(pair: Pair, label: str, codes: list[int]) -> str:
    matrix = pair.chosen.matrix
    rows = np.flatnonzero(np.isin(matrix.codes, codes))
    picks, is_rival_empty = pair.chosen.picks[rows, 0], np.isin(rows, pair.rival.empty)
    tiles = []
    for kind, which in (("shared", ~is_rival_empty), ("rescued", is_rival_empty)):
        counts = Counter(picks[which & (picks != NONE)].tolist()).most_common()
        wide = [(matrix.terms[term], count) for term, count in counts if count >= NARROWEST * len(rows)]
        tiles += [_tile(kind, word, count, len(rows)) for word, count in wide]
        if rest := counts[len(wide) :]:
            words = f"{len(rest)} more" if len(rest) > 1 else matrix.terms[rest[0][0]]
            tiles.append(_tile(f"{kind} rest", words, sum(count for _, count in rest), len(rows)))
    if empty := int((picks == NONE).sum()):
        tiles.append(_tile("empty", "no term", empty, len(rows)))
    return f"<div><b>{escape(label)}</b><div>{''.join(tiles)}</div></div>"


def _tile(kind: str, word: str, count: int, size: int) -> str:
    shown = escape(word) if count >= NARROWEST * size else ""
    about = f"{escape(word)}: {count:,} of {size:,}"
    return f'<span class="{kind}" style="flex-grow: {count}" title="{about}">{shown}</span>'
