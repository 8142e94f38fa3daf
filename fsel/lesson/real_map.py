"""A real corpus's pick map, and what the lesson says of it as VR's n grows."""

from collections import Counter
from typing import Any

import numpy as np

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.lesson.ending import SIZES_OF_VR
from fsel.registry import fef_label
from fsel.report.pick_map import ROWS_IN_VIEW, PickMap
from fsel.selection.coverage import NEVER, terms_needed
from fsel.selection.ranking import NONE
from fsel.study.exploration import Exploration, explore
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted, rate, shortened

ROWS_OF_MANY = 15  # a clicker can't scroll
_QUESTION = (
    "But does covering every document pay? Give both rules the same number of terms again, "
    "and let a classifier label new documents with them. Which rule will win?"
)


def real_map(matrix: TermMatrix, spec: Spec) -> dict[str, Any]:
    """``spec`` has ALOFT as the selector, and VR as its rival."""
    pair = explore(matrix, spec)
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
    return {"map": PickMap(pair).data(), "about": about, "steps": steps, "mostRows": most_rows}


def _sizes_of_vr(aloft: Exploration, enough: int) -> list[int]:
    """From as many terms as ALOFT has to ``enough``, which cover all that can be covered, in equal ratios."""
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
