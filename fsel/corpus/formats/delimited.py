"""CSV, TSV and their relatives. This one reader serves a corpus and a file to be labelled.

A file to be labelled is read twice, and never more than a sample of it is held: once to tell its layout, and once for
its rows. A corpus is held whole anyway, so one with no fault is read only once.
"""

from collections.abc import Iterable, Iterator
from typing import IO

from fsel import progress
from fsel.corpus.decoding import DecodedLines
from fsel.corpus.detect.grid import find_frame, to_table
from fsel.corpus.detect.lines import Lines
from fsel.corpus.detect.separators import find_separator
from fsel.corpus.detect.strays import Row
from fsel.corpus.formats.quoting import find_records
from fsel.corpus.formats.spills import Spills
from fsel.corpus.read_log import ReadLog
from fsel.corpus.table import Table


def read_delimited(stream: IO[bytes], log: ReadLog) -> Table:
    """Read a whole file as one table."""
    with progress.part(0, 7, 10):
        header, rows = delimited_rows(stream, log)
    with progress.part(7, 1, 10):  # the rest is for finding the columns
        table = to_table(
            header if any(header) else None, list(map(_stripped, rows) if log.is_labelled else rows)
        )
    return _without_unused_columns(table) if log.is_labelled else table


def delimited_rows(stream: IO[bytes], log: ReadLog) -> tuple[list[str], Iterator[Row]]:
    """Give the column names, which may be blank, and the rows one by one. No row has more cells than names."""
    lines = Lines(DecodedLines(stream, log))
    records = find_records(lines, find_separator(lines, log), log)
    frame = find_frame(records.survey.sample, log)
    spills = Spills(frame.header, frame.body, records.separator, log)
    rows = frame.documents(records.filled() if log.is_labelled else records, log)
    if not log.is_labelled:
        rows = _with_blank_rows(rows, spills.room)
    return frame.header or [""] * spills.room, spills.rejoined(rows)


def _stripped(row: Row) -> Row:
    """Strip a row's cells in place. If that were left for later, every long text would be in memory twice."""
    row.cells[:] = map(str.strip, row.cells)
    return row


def _with_blank_rows(rows: Iterable[Row], width: int) -> Iterator[Row]:
    """Keep the blank rows, so that the labels can be pasted beside the file's own rows.

    Those that nothing follows are no rows. Nor is an empty line, unless the file has one column.
    """
    blank_lines: list[int] = []
    for row in rows:
        if row.is_filled():
            if blank_lines:
                yield from (Row(line, [""]) for line in blank_lines)
                blank_lines = []
            yield row
        elif width == 1 or len(row.cells) > 1:
            blank_lines.append(row.place)


def _without_unused_columns(table: Table) -> Table:
    """Drop the last columns while they have no name and no value, as when every line ends in a separator."""
    names = list(table.columns)
    width = len(names)
    while width > 2 and not table.header[width - 1].strip() and not any(table.columns[names[width - 1]]):
        width -= 1
    return Table({name: table.columns[name] for name in names[:width]}, table.places, table.header[:width])
