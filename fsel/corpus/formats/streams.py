"""Files of any size to be labelled, as one small table after another."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any

from fsel.corpus.formats.delimited import delimited_rows
from fsel.corpus.formats.records import flat_record
from fsel.corpus.labels import Cell
from fsel.corpus.read_log import ReadLog
from fsel.corpus.table import MISSING, Table, typed_cell
from fsel.errors import InputError

BATCH_ROWS = 10_000
BATCH_CHARACTERS = 4_000_000
_MOST_FIELDS = 2_000


def delimited_tables(stream: IO[bytes], log: ReadLog) -> Iterator[Table]:
    """Read a delimited file of any size as one small table after another."""
    header, rows = delimited_rows(stream, log)
    width = len(header)
    names = header if log.decisions["header"].value else [f"column {i}" for i in range(1, width + 1)]
    row_cells = (row.cells for row in rows)
    return _tables(
        names, (cells if len(cells) == width else cells + [""] * (width - len(cells)) for cells in row_cells)
    )


def _tables(names: list[str], rows: Iterator[Sequence[Cell]]) -> Iterator[Table]:
    """Yield the rows in batches, each as a table.

    A batch's cells are gathered in one list, as a list for each row would keep Python's garbage collector busy.
    """
    width, first_row = len(names), 1
    while True:
        cells: list[Cell] = []
        size = 0
        for row in islice(rows, BATCH_ROWS):
            cells += row
            size += sum(map(len, row), width)
            if size > BATCH_CHARACTERS:
                break
        if not cells:
            return
        places = range(first_row, first_row + len(cells) // width)
        yield Table.named(names, (cells[column::width] for column in range(width)), places)
        first_row = places.stop


def json_line_fields(lines: Iterable[str]) -> list[str] | None:
    """Return the field names of all the records, or None unless the file has several records, one to a line."""
    names: dict[str, Any] = {}
    count = 0
    for line in filter(str.strip, lines):
        try:
            record = json.loads(line, strict=False)
            names |= flat_record(record)
        except (ValueError, AttributeError, RecursionError):
            return None
        count += 1
        if len(names) > _MOST_FIELDS:
            raise InputError(
                f"The records have over {_MOST_FIELDS:,} different fields, too many for a table."
            )
    return list(names) if count > 1 else None


def json_line_tables(lines: Iterable[str], names: list[str], log: ReadLog) -> Iterator[Table]:
    """Read JSON Lines of any size as one small table after another, with a column for each of ``names``."""
    log.unit = "row"
    values = (json.loads(line, strict=False) for line in filter(str.strip, lines))
    records = (flat_record(value, typed_cell) for value in values)
    return _tables(names, ([record.get(name, MISSING) for name in names] for record in records))
