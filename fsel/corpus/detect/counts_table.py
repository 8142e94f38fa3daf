"""A table with no text, read as a document-term matrix."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from fsel.corpus.corpus import Corpus
from fsel.corpus.detect.label_cells import as_labels
from fsel.corpus.labels import Weights, joined, matrix_corpus
from fsel.corpus.read_log import ReadLog
from fsel.corpus.roles import is_number
from fsel.corpus.table import Table
from fsel.errors import InputError
from fsel.wording import quoted

_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def counts_corpus(table: Table, label: str, log: ReadLog) -> Corpus:
    """Build a corpus from a table whose columns of numbers are the terms."""
    counts, skipped, sample = {}, [], table.sample()
    for name, cells in table.columns.items():
        column = sample.profile(name)
        if name == label or (not column.cells and column.is_unnamed):
            continue
        if column.is_row_id or (column.cells and not column.numeric):
            skipped.append(name)
        else:
            counts[name] = [joined(cell).strip() for cell in cells]
    if not counts:
        raise InputError(f"No text column and no columns of counts were found beside {quoted([label])}.")
    log.notes.append(
        "No column holds text, so this was read as a document-term matrix, "
        f"with its labels in {quoted([label])}."
    )
    if skipped:
        log.notes.append(f"Left out the columns that are not counts: {quoted(skipped)}.")
    X = weights_of(counts, table.places, log)
    others = {name: table.columns[name] for name in skipped}
    return matrix_corpus(Weights(X, list(counts), as_labels(table.columns[label]), table.places, others), log)


def weights_of(counts: dict[str, list[str]], places: Sequence[object], log: ReadLog) -> csr_matrix:
    """Turn columns of written numbers into a sparse matrix."""
    value, rows, weights = _numbers(counts, places, log), [], []
    for cells in counts.values():
        values = np.array([value[cell] for cell in cells])
        rows.append(np.flatnonzero(values))
        weights.append(values[rows[-1]])
    ends = np.cumsum([0, *map(len, rows)])
    parts = np.concatenate(weights), np.concatenate(rows), ends
    return csc_matrix(parts, (len(places), len(counts))).tocsr()


def _numbers(columns: dict[str, list[str]], places: Sequence[object], log: ReadLog) -> dict[str, float]:
    """Map each distinct cell to its value as a number. A blank is 0.

    1,200 and 1.200 could be thousands, so they count as decimals only beside a clear one such as 0,5 or 0.5.
    """
    cells = set().union(*columns.values()) - {""}
    numbers = set(filter(is_number, cells))
    doubtful = set(filter(_THOUSANDS.fullmatch, numbers))
    marks = {mark for cell in numbers - doubtful for mark in ".," if mark in cell}
    if bad := (cells - numbers) | {cell for cell in doubtful if cell[-4] not in marks}:
        name, row = next(
            (name, row) for name, column in columns.items() for row, cell in enumerate(column) if cell in bad
        )
        raise InputError(
            f"{quoted([columns[name][row]])} in {log.places([places[row]])}, "
            f"column {quoted([name])}, is not "
            "clearly a number. Write it like 1234 or 1.5, "
            "or name the text column if this is no document-term matrix."
        )
    return {cell: float(cell.replace(",", ".")) for cell in numbers} | {"": 0.0}
