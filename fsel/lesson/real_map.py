"""A real corpus's pick map, and what the lesson says of it as VR's n grows."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.lesson.ending import SIZES_OF_VR
from fsel.registry import fef_label
from fsel.report.pick_map import ROWS_IN_VIEW, PickMap
from fsel.selection.coverage import NEVER, terms_needed
from fsel.selection.ranking import NONE
from fsel.study import compute, parts
from fsel.study.computation import Computation
from fsel.study.data import Data
from fsel.study.exploration import Exploration
from fsel.wording import counted, quoted, rate, shortened

ROWS_OF_MANY = 15  # a clicker can't scroll
_QUESTION = (
    "But does covering every document pay? Give both rules the same number of terms again, "
    "and let a classifier label new documents with them. Which rule will win?"
)


def real_map(data: Data) -> Computation[dict[str, Any]]:
    """Draw ALOFT against VR on a corpus, whichever selectors its settings have."""
    data = replace(data, spec=parts.pair(data.spec.change(selector="aloft", rival="vr")))
    return Computation("Drawing the map", data.spec, partial(_map_and_steps, data))


def _map_and_steps(data: Data) -> dict[str, Any]:
    matrix, spec, pair = data.matrix, data.spec, compute.pair(data)
    aloft = pair.chosen
    steps: list[dict[str, Any]] = [{"say": _introduction(aloft), "n": None}]
    needed = terms_needed(matrix.X, aloft.vr_order)
    for n in _sizes_of_vr(aloft, enough=max(1, needed.max())):
        empty = int(np.sum((needed == NEVER) | (needed > n)))
        steps.append({"say": _with_vr(aloft, n, empty), "n": n})
    steps.append({"say": _QUESTION, "n": max(1, len(aloft.terms))})
    is_sorted = len(matrix.classes) > ROWS_IN_VIEW  # by what VR leaves empty
    most_rows = ROWS_OF_MANY if is_sorted else ROWS_IN_VIEW
    about = CATALOGUE[spec.corpus.name].about if spec.corpus.name in CATALOGUE else ""
    without_direction = PickMap(pair).data() | {"against": None}  # the story is about who is covered
    return {"map": without_direction, "about": about, "steps": steps, "mostRows": most_rows}


def _sizes_of_vr(aloft: Exploration, enough: int) -> list[int]:
    """List sizes in equal ratios, from ALOFT's up to ``enough``, at which VR covers all that it can."""
    same_size = max(1, len(aloft.terms))
    if enough > same_size:
        sizes = np.geomspace(same_size, enough, SIZES_OF_VR)
    else:  # VR is as good at the same size, so the story starts lower
        sizes = np.geomspace(1, same_size, SIZES_OF_VR)
    return sizes.round().astype(int).tolist()


def _introduction(aloft: Exploration) -> str:
    matrix = aloft.matrix
    name, fef = shortened(matrix.corpus.name, 40), fef_label(aloft.spec["fef"])
    say = (
        f"The same picture on a real corpus, {name}, with {fef} as the score. "
        f"Its {len(matrix.y):,} documents pick {len(aloft.terms):,} of {counted(len(matrix.terms), 'term')}."
    )
    picks = aloft.picks[:, 0]
    tiles = Counter(zip(matrix.y[picks != NONE], picks[picks != NONE], strict=True))
    if tiles:
        label, term = max(tiles, key=lambda tile: tiles[tile] / matrix.sizes[tile[0]])
        share = rate(tiles[label, term] / matrix.sizes[label])
        say += f" The widest tile is {quoted([matrix.terms[term]])}, picked by {share} of its class."
    return say


def _with_vr(aloft: Exploration, n: int, empty: int) -> str:
    m, documents = len(aloft.terms), len(aloft.matrix.y)
    if empty == len(aloft.empty):
        covered = "every document" if empty == 0 else f"all but the {empty:,} that have no term to pick"
        if n <= m:
            return f"With {counted(n, 'term')}, VR too covers {covered}. Here it needs no more than ALOFT."
        return f"VR needs {n:,} terms to cover {covered}. ALOFT did that with {m:,}."
    if n == m:
        rescued = "them" if len(aloft.empty) == 0 else f"all but {len(aloft.empty):,} of them"
        return (
            f"With its top {counted(n, 'term')}, as many as ALOFT has, VR leaves {empty:,} of the "
            f"{documents:,} documents empty. ALOFT covers {rescued} with the tiles that stand out at the right."
        )
    return f"With {counted(n, 'term')}, VR leaves {counted(empty, 'document')} empty."
