"""Why a term has its score: the 2×2 tables, and the formula with those numbers in it."""

from dataclasses import dataclass

import numpy as np

from fsel.registry import FEFS
from fsel.selection.counts import ClassCounts
from fsel.selection.fefs import tables
from fsel.wording import number

LEGEND = (
    "a and b count the documents that have the term, in the class and outside it; c and d those that don't. "
    "N is all of them. p = a/(a+c) and q = b/(b+d), both kept between 0.0005 and 0.9995."
)


@dataclass(frozen=True)
class WorkedClass:
    """One class's part in a term's score."""

    code: int
    a: int
    b: int
    c: int
    d: int
    formula: str
    value: float


def symbolic(fef: str) -> str:
    """Write a FEF's formula with letters in place of the numbers."""
    return FEFS[fef].formula.format(**{name: name for name in "abcdpqN"})


def over_classes(fef: str) -> str:
    """Name the way in which a FEF combines the classes' parts into a score: "largest" or "sum"."""
    return "largest" if FEFS[fef].takes_largest else "sum"


def worked_score(counts: ClassCounts, term: int, fef: str) -> list[WorkedClass]:
    """Work out each class's part in a term's score. At least two classes must have documents."""
    t = tables(counts, slice(term, term + 1))
    values, worked = FEFS[fef].load()(t)[:, 0], []
    for i, code in enumerate(np.flatnonzero(counts.sizes).tolist()):
        a, size, with_term, total = (
            int(t.both[i, 0]),
            int(t.in_class[i, 0]),
            int(t.with_term[0]),
            int(t.total),
        )
        cells = {"a": a, "b": with_term - a, "c": size - a, "d": total - size - with_term + a}
        formula = FEFS[fef].formula.format(**cells, N=total, p=f"{t.p[i, 0]:.4g}", q=f"{t.q[i, 0]:.4g}")
        worked.append(
            WorkedClass(code, **cells, formula=f"{formula} = {number(values[i])}", value=float(values[i]))
        )
    return worked
