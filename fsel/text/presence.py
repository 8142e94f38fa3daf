"""Telling a table of measurements, which has a value in every cell, from a matrix of counts."""

from scipy.sparse import csr_matrix

NEARLY_FULL = 0.95  # the share of a matrix's cells that are above 0


def why_presence_tells_nothing(X: csr_matrix) -> str:
    """Say why fsel's scores are of no use on ``X``, or give "" if they are of use."""
    cells = X.shape[0] * X.shape[1]
    if not cells or X.nnz < NEARLY_FULL * cells:
        return ""
    every = "every" if X.nnz == cells else "nearly every"
    return (
        f"fsel looks at the presence of a term, and not at its value, but here {every} row has every column. "
        "So it can't tell which columns are useful."
    )
