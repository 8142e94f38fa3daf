"""From a table with named columns to a corpus: of texts, or as a document-term matrix."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from fsel.corpus import limits
from fsel.corpus.model import FIRST_ROWS, Corpus
from fsel.corpus.readers.labels import Cell, Weights, joined, label_key, matrix_corpus, text_corpus
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.roles import SPLIT, Column, is_number, label_column, text_column
from fsel.errors import InputError
from fsel.wording import quoted, shortened

_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SAMPLE = 2_000
_COLUMNS_SHOWN, _CELL_SHOWN = 12, 300


@dataclass(frozen=True)
class Table:
    columns: dict[str, Sequence[Cell]]
    places: Sequence[object]
    header: list[str]  # the names as they were written

    @classmethod
    def named(
        cls, names: Iterable[str], columns: Iterable[Sequence[Cell]], places: Sequence[object]
    ) -> "Table":
        """A blank name becomes "column 3", and a repeated one "text (3)"."""
        header = list(names)
        table: dict[str, Sequence[Cell]] = {}
        for number, (name, column) in enumerate(zip(header, columns, strict=True), 1):
            name = name.strip() or f"column {number}"
            table[f"{name} ({number})" if name in table else name] = column
        return cls(table, places, header)

    def profile(self, name: str) -> Column:
        """From cells all over the column."""
        cells = self.columns[name][:: max(1, len(self.places) // _SAMPLE)]
        filled = [text for cell in cells if (text := joined(cell).strip())]
        return Column(name, filled, len(filled) / max(1, len(cells)))


def cell_text(value: Any) -> Cell:
    """A typed value, from a sheet, JSON or Parquet, as it would stand in a CSV file."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # NaN differs from itself
        return ""
    if isinstance(value, list | tuple):
        return [joined(cell_text(item)) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def table_corpus(table: Table, log: ReadLog) -> Corpus:
    text, label = choose_columns(table, log)
    if text is None:
        return _weights_corpus(table, label, log)
    if any(isinstance(cell, list) for cell in table.columns[text]):
        log.notes.append(f"{quoted([text])} holds lists, and the items of each were joined into one text.")
    texts = [joined(cell) for cell in table.columns[text]]
    others = {name: cells for name, cells in table.columns.items() if name not in (text, label)}
    return text_corpus(texts, table.columns[label], table.places, others, log)


def choose_columns(table: Table, log: ReadLog) -> tuple[str | None, str]:
    """The text column, or None for a document-term matrix, and the label column."""
    limits.check_documents(len(table.places))
    text, label = (find_column(table, name) for name in (log.options.text_column, log.options.label_column))
    if text is not None and text == label:
        raise InputError(f"{quoted([text])} can't be both the text and the label column. Choose two columns.")
    if len(table.columns) < 2:
        raise InputError(
            f"Only one column was found, {quoted(table.columns)}. A text and a label column are needed; "
            "if the file has both, set its separator."
        )
    columns = [table.profile(name) for name in table.columns if name not in (text, label)]
    if text is None and (found := text_column(columns)):
        text = found.name
        columns.remove(found)
        if rivals := [c.name for c in columns if c.words * c.filled > max(4, found.words * found.filled / 2)]:
            log.notes.append(f"Took {quoted([text])} as the text column. {quoted(rivals)} could be it too.")
    if label is None:
        label = label_column(columns, among_counts=text is None).name
        rivals = [c.name for c in columns if c.repeats and c.name not in (label, SPLIT)]
        if rivals and text is not None and label_key(label) not in ("label", "labels", "class"):
            log.notes.append(f"Took {quoted([label])} as the label column. {quoted(rivals)} could be it too.")
    choices = list(table.columns)[:200]
    log.decide("text_column", text, choices)
    log.decide("label_column", label, dict.fromkeys([*choices, label]))
    log.first_rows = {
        name: [shortened(joined(cell), _CELL_SHOWN) for cell in cells[:FIRST_ROWS]]
        for place, (name, cells) in enumerate(table.columns.items())
        if place < _COLUMNS_SHOWN or name in (text, label)
    }
    return text, label


def find_column(table: Table, name: str | None) -> str | None:
    if name is None or name in table.columns:
        return name
    if alike := [known for known in table.columns if label_key(known) == label_key(name)]:
        return alike[0]
    raise InputError(f"There is no column {quoted([name])}. The columns are {quoted(table.columns, 20)}.")


def _weights_corpus(table: Table, label: str, log: ReadLog) -> Corpus:
    counts, skipped = {}, []
    for name, cells in table.columns.items():
        column = table.profile(name)
        if name == label or (not column.cells and name.startswith("column ")):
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
    return matrix_corpus(Weights(X, list(counts), table.columns[label], table.places, others), log)


def weights_of(counts: dict[str, list[str]], places: Sequence[object], log: ReadLog) -> csr_matrix:
    """Columns of numbers as a sparse matrix."""
    value, rows, weights = _numbers(counts, places, log), [], []
    for cells in counts.values():
        values = np.array([value[cell] for cell in cells])
        rows.append(np.flatnonzero(values))
        weights.append(values[rows[-1]])
    ends = np.cumsum([0, *map(len, rows)])
    parts = np.concatenate(weights), np.concatenate(rows), ends
    return csc_matrix(parts, (len(places), len(counts))).tocsr()


def _numbers(columns: dict[str, list[str]], places: Sequence[object], log: ReadLog) -> dict[str, float]:
    """The value of each distinct cell. A blank is 0.

    1,200 and 1.200 could be thousands, so they count as decimals only beside a clear one such as 0,5 or 0.5.
    """
    cells = set().union(*columns.values()) - {""}
    numbers = set(filter(is_number, cells))
    doubtful = set(filter(_THOUSANDS.fullmatch, numbers))
    marks = {mark for cell in numbers - doubtful for mark in ".," if mark in cell}
    if bad := (cells - numbers) | {cell for cell in doubtful if cell[-4] not in marks}:
        name, row = next(
            (name, row) for name, own in columns.items() for row, cell in enumerate(own) if cell in bad
        )
        raise InputError(
            f"{quoted([columns[name][row]])} in {log.places([places[row]])}, "
            f"column {quoted([name])}, is not "
            "clearly a number. Write it like 1234 or 1.5, "
            "or name the text column if this is no document-term matrix."
        )
    return {cell: float(cell.replace(",", ".")) for cell in numbers} | {"": 0.0}
