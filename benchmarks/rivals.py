"""The slow selectors against their peers, on one thread. Needs the `bench` extra."""

from functools import partial

import numpy as np
from skfeature.function.information_theoretical_based import LCSI
from threadpoolctl import threadpool_limits

import fsel
from benchmarks.measuring import ratio, seconds
from fsel.text.matrix import TermMatrix


def fit_seconds(matrix: TermMatrix, selector: str, n: int) -> float:
    return seconds(partial(fsel.select, matrix, selector, n_features=n), 3)


def against_l1(corpus: str, n: int, selectors: tuple[str, ...]) -> None:
    matrix = fsel.vectorize(fsel.load(corpus), "paper")
    l1 = fit_seconds(matrix, "l1", n)
    for selector in selectors:
        own = fit_seconds(matrix, selector, n)
        what = f"`{selector}`, {n} terms of `{corpus}` ({len(matrix.classes)} classes)"
        ratio(what, own, "the L1 search", l1)


def mrmr_against_skfeature(n: int = 30) -> None:
    """The package takes a dense matrix and loops in Python, so it gets a small corpus's commoner terms."""
    matrix = fsel.vectorize(fsel.load("scipy-docs"), "paper", min_df=10)
    present = (matrix.X.toarray() > 0).astype(int)
    theirs: list[np.ndarray] = []
    # Its `MRMR.mrmr` makes this call, and then turns the order of the picks into something else.
    mrmr = partial(LCSI.lcsi, present, matrix.codes, gamma=0, function_name="MRMR", n_selected_features=n)
    peer = seconds(lambda: theirs.append(mrmr()[0]))
    ratio(
        f"`mrmr`, {n} of `scipy-docs`' {len(matrix.terms):,} commoner terms",
        fit_seconds(matrix, "mrmr", n),
        "skfeature",
        peer,
    )
    ours = fsel.select(matrix, "mrmr", n_features=n)
    same = sum(own == matrix.terms[column] for own, column in zip(ours, theirs[0], strict=True))
    print(f"\nThe two choose the same term at {same} of {n} steps.")


if __name__ == "__main__":
    with threadpool_limits(1):
        against_l1("banking77", 170, ("residual",))
        against_l1("clinc150", 170, ("residual",))
        against_l1("20ng-bydate", 305, ("residual", "mrmr", "cmim"))
        mrmr_against_skfeature()
