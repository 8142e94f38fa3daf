"""A real corpus's pick map, and what the lesson says of it as VR's n grows."""

from collections import Counter
from typing import Any

import numpy as np

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.lesson.ending import SIZES_OF_VR
from fsel.report.pick_map import ROWS_IN_VIEW, PickMap
from fsel.selection.coverage import first_cover, left_empty
from fsel.selection.ranking import NONE
from fsel.study.exploration import Exploration, explore
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted, shortened

ROWS_OF_MANY = 15  # a clicker can't scroll


def real_map(matrix: TermMatrix, spec: Spec) -> dict[str, Any]:
    """``spec`` has ALOFT as the selector, and VR as its rival."""
    pair = explore(matrix, spec)
    aloft = pair.own
    steps: list[dict[str, Any]] = [{"say": _introduction(aloft), "n": None}]
    steps += [{"say": _with_vr(aloft, n), "n": n} for n in _sizes_of_vr(aloft)]
    is_sorted = len(matrix.classes) > ROWS_IN_VIEW  # by what VR leaves empty
    most_rows = ROWS_OF_MANY if is_sorted else ROWS_IN_VIEW
    about = CATALOGUE[spec.corpus.name].about if spec.corpus.name in CATALOGUE else ""
    return {"map": PickMap(pair).data(), "about": about, "steps": steps, "mostRows": most_rows}


def _sizes_of_vr(aloft: Exploration) -> list[int]:
    """From as many terms as ALOFT has to the fewest that cover all that can be covered, in equal ratios."""
    place = first_cover(aloft.matrix.X, aloft.vr_order)
    same_size = max(1, len(aloft.terms))
    enough = place[place < len(aloft.vr_order)].max(initial=0) + 1
    return np.geomspace(same_size, max(same_size, enough), SIZES_OF_VR).round().astype(int).tolist()


def _introduction(aloft: Exploration) -> str:
    matrix = aloft.matrix
    say = (
        f"The same picture on a real corpus, {shortened(matrix.corpus.name, 40)}: {len(matrix.y):,} documents pick "
        f"{len(aloft.terms):,} of its {counted(len(matrix.terms), 'term')}."
    )
    picks = aloft.picks[:, 0]
    tiles = Counter(zip(matrix.y[picks != NONE], picks[picks != NONE], strict=True))
    for (label, term), count in tiles.most_common(1):
        word = quoted([matrix.terms[term]])
        say += f" In the class {quoted([label])}, {count:,} of {matrix.sizes[label]:,} pick {word}."
    return say


def _with_vr(aloft: Exploration, n: int) -> str:
    m, documents = len(aloft.terms), len(aloft.matrix.y)
    empty = len(left_empty(aloft.matrix.X, aloft.vr_order[:n]))
    if empty == len(aloft.empty):
        covered = "every document" if empty == 0 else f"all but the {empty:,} that have no term to pick"
        if n <= m:
            return f"With as many terms, VR too covers {covered}."
        return f"VR needs {n:,} terms to cover {covered}. ALOFT did that with {m:,}."
    if n == m:
        rescued = "them" if len(aloft.empty) == 0 else f"all but {len(aloft.empty):,} of them"
        return (
            f"With its top {counted(n, 'term')}, as many as ALOFT has, VR leaves {empty:,} of the "
            f"{documents:,} documents empty. ALOFT covers {rescued} with the tiles in strong blue."
        )
    return f"With {n:,} terms, VR still leaves {counted(empty, 'document')} empty."
