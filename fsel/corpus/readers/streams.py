"""CSV and JSON Lines files of any size, as one small table after another. No row is left out."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from io import StringIO
from itertools import islice, repeat
from typing import Any, TextIO

from fsel.corpus import limits
from fsel.corpus.readers.delimited import parse
from fsel.corpus.readers.grid import filled, split_header
from fsel.corpus.readers.labels import Cell
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.records import flat_fields
from fsel.corpus.readers.roles import known_name
from fsel.corpus.readers.separators import SEPARATORS, dialect, find_separator, usual_quoting
from fsel.corpus.readers.strays import Row
from fsel.corpus.readers.table import Table
from fsel.errors import InputError

BATCH_ROWS = 10_000
BATCH_CHARACTERS = 4_000_000
_START = 300_000  # characters from which the layout is told
NO_SEPARATOR = "none"  # as an option: a text a line
_ONE_COLUMN = "\x1f"  # a separator that no text has
_FENCE = "```"
_MOST_FIELDS = 2_000


def delimited_tables(text: TextIO, log: ReadLog) -> Iterator[Table]:
    start = _whole_records(text)
    is_fenced = start.lstrip().startswith(_FENCE)  # as it comes from a chat or a README
    csv.field_size_limit(limits.MAX_FILE_BYTES)
    separator = _ONE_COLUMN
    if log.options.separator != NO_SEPARATOR:
        start, separator = find_separator(start, log)
        if log.options.separator is None and _is_one_column(start, separator, log):
            separator = _ONE_COLUMN
    shown = NO_SEPARATOR if separator == _ONE_COLUMN else separator
    log.decide("separator", shown, dict.fromkeys([NO_SEPARATOR, *SEPARATORS, shown]))
    header, first_rows = split_header(_first_rows(start, separator, log), log)
    width = len(header) if header else max(len(row.cells) for row in first_rows)
    first_line = log.decisions["skip_rows"].value + 1

    text.seek(0)
    quoting = log.decisions["quoting"].value
    options = dialect(start, separator, quoting, strict=_is_strictly_quoted(start, separator, quoting))
    lines: Iterable[str] = islice(text, first_line - 1, None)
    if is_fenced:
        lines = (line for line in lines if line.strip() != _FENCE)
    rows = _rows(lines, first_line, width, options)
    if header:
        next(rows)
    names = header or [f"column {number}" for number in range(1, width + 1)]
    yield from _tables(names, rows, log)


def _whole_records(text: TextIO) -> str:
    """The start of the file, up to a line end that is outside quotation marks."""
    lines = text.readlines(_START)
    if text.read(1):
        marks = sum(line.count('"') for line in lines)
        while marks % 2 and len(lines) > 2:
            marks -= lines.pop().count('"')
    return "".join(lines).replace("\r\n", "\n").replace("\r", "\n")


def _is_one_column(start: str, separator: str, log: ReadLog) -> bool:
    """A text a line, whose commas are its own. A table has a header that names its text, or even rows."""
    options = dialect(start, separator, usual_quoting(start, separator), strict=False)
    rows = [cells for cells in islice(csv.reader(StringIO(start), **options), 300) if filled(cells)]
    for cells in rows[:30]:
        are_short = all(len(cell.split()) <= 3 for cell in cells)
        if any(cell.strip() in log.text_names or (are_short and known_name(cell)) for cell in cells):
            return len(cells) == 1
    widths = [len(cells) for cells in rows]
    usual = max(set(widths), key=widths.count, default=1)
    is_prose = log.name.lower().endswith(".txt") and separator != "\t"
    if usual > 1 and not is_prose:
        below_any_title = widths[widths.index(usual) :]
        if below_any_title.count(usual) >= max(0.9 * len(below_any_title), 0.5 * len(widths)):
            return False
    if max(widths, default=1) > 1:
        log.notes.append(
            f"Read as one text a line. If it is a table, set the separator, perhaps to {separator!r}."
        )
    return True


def _first_rows(start: str, separator: str, log: ReadLog) -> list[Row]:
    if (
        separator == _ONE_COLUMN
        and not log.options.quoting
        and not _is_strictly_quoted(start, separator, "double")
    ):
        return parse(start, separator, replace(log, options=replace(log.options, quoting="none")))
    return parse(start, separator, log)


def _is_strictly_quoted(start: str, separator: str, quoting: str) -> bool:
    try:
        list(csv.reader(StringIO(start), **dialect(start, separator, quoting, strict=True)))
    except csv.Error:
        return False
    return True


def _rows(lines: Iterable[str], first_line: int, width: int, options: dict[str, Any]) -> Iterator[list[str]]:
    """All of the same width. In a file of one column, an empty line is a blank text, unless nothing follows it."""
    reader = csv.reader(lines, **options)
    lines_read = empty_lines = 0
    try:
        for cells in reader:
            if cells and empty_lines:
                yield from repeat([""], empty_lines)
                empty_lines = 0
            if len(cells) == width:
                yield cells
            elif len(cells) < 2 and not filled(cells):
                empty_lines += width == 1
            elif not filled(cells[width:]):
                yield (cells + [""] * width)[:width]
            else:
                raise InputError(
                    f"Line {first_line + lines_read} has {len(cells)} fields where the table has {width}. Put "
                    f"quotation marks around a text that contains {options['delimiter']!r}, or set the separator."
                )
            lines_read = reader.line_num
    except csv.Error:
        raise InputError(
            f"A quotation mark that opens in line {first_line + lines_read} is not closed where its field ends. "
            'Close it, double the marks inside the text (""), or set the quoting to none.'
        ) from None


def _tables(names: list[str], rows: Iterator[Sequence[Cell]], log: ReadLog) -> Iterator[Table]:
    """Cells are gathered in one list, as a list for each row would keep Python's garbage collector busy."""
    log.unit = "row"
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


def json_line_fields(text: TextIO) -> list[str] | None:
    """The fields of all the records, if the file has several, one to a line."""
    names: dict[str, Any] = {}
    count = 0
    for line in filter(str.strip, text):
        try:
            record = json.loads(line, strict=False)
            names |= flat_fields(record)
        except (ValueError, AttributeError, RecursionError):
            return None
        count += 1
        if len(names) > _MOST_FIELDS:
            raise InputError(
                f"The records have over {_MOST_FIELDS:,} different fields, too many for a table."
            )
    return list(names) if count > 1 else None


def json_line_tables(text: TextIO, names: list[str], log: ReadLog) -> Iterator[Table]:
    text.seek(0)
    records = (dict(flat_fields(json.loads(line, strict=False))) for line in filter(str.strip, text))
    return _tables(names, ([record.get(name, "") for name in names] for record in records), log)
