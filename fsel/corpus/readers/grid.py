"""From rows of cells, as in a CSV file or a sheet, to a table with named columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from statistics import median

from fsel.corpus.readers.columns import Table
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.roles import is_number, known_name
from fsel.errors import InputError

_TOP = 30  # rows among which the header is looked for
_SAMPLE = 500
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Row:
    __slots__ = ("cells", "place")
    place: int
    cells: list[str]


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def split_header(rows: list[Row], log: ReadLog) -> tuple[list[str] | None, list[Row]]:
    """The column names, if the table has any, and its data rows. Blank rows and titles are passed over."""
    options = log.options
    rows = [row for row in rows if row.place > (options.skip_rows or 0) and any(map(str.strip, row.cells))]
    if not rows:
        where = " below the skipped rows" if options.skip_rows else ""
        needs = "It needs a text and a label column." if log.is_labelled else "It has no rows to label."
        raise InputError(f"{log.name} is empty{where}. {needs}")
    start = _table_start(rows, log) if options.skip_rows is None else 0
    if start:
        log.notes.append(f"Skipped {log.places([row.place for row in rows[:start]])} above the table.")
    log.decide("skip_rows", rows[start].place - 1)
    rows = rows[start:]
    has_header = options.header
    if has_header is None:
        has_header = _is_header(rows) if log.is_labelled else _is_header_without_labels(rows, log)
    log.decide("header", has_header, (True, False))
    if not has_header:
        return None, rows
    header = rows[0].cells
    if not log.is_labelled and len(rows) > 1:  # every row is given back, even one that repeats the header
        return header, rows[1:]
    if repeats := [row.place for row in rows[1:] if row.cells == header]:
        log.notes.append(f"Left out {log.places(repeats)}, where the header is repeated.")
    if len(rows) == 1:
        raise InputError(f"{log.name} has a header but no rows of data.")
    return header, [row for row in rows[1:] if row.cells != header]


def to_table(header: list[str] | None, rows: list[Row]) -> Table:
    columns = list(zip_longest(*(row.cells for row in rows), fillvalue=""))
    names = list(header or [])
    columns += [("",) * len(rows)] * (len(names) - len(columns))
    return Table.named(names + [""] * (len(columns) - len(names)), columns, [row.place for row in rows])


def _table_start(rows: list[Row], log: ReadLog) -> int:
    """The first row with known column names, or else the first that is about as full as the rest."""
    usual = Counter(filled(row.cells) for row in rows[:_SAMPLE] if filled(row.cells) > 1).most_common(1)
    least = max(2, usual[0][0] / 2) if usual else 1
    top = [i for i, row in enumerate(rows[:_TOP]) if filled(row.cells) >= least and not _is_comment(row)]
    if (
        usual and not log.is_labelled
    ):  # notes such as "Exported,today" may stand above a header of unknown names
        full = next((i for i in top if filled(rows[i].cells) >= usual[0][0]), 0)
        top = [i for i in top if i >= full] if _is_header_without_labels(rows[full:], log) else top
    # A header can only sit below a few other full rows, such as a row of group names.
    short = [i for i in top[:6] if i == top[0] or all(len(cell.split()) <= 4 for cell in rows[i].cells)]
    named = max(short, key=lambda i: _known_names(rows[i:]), default=0)
    return named if _known_names(rows[named:]) else next(iter(top), 0)


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ") and filled(row.cells) < 3 and not any(map(known_name, row.cells))


def _below(rows: list[Row], column: int) -> list[str]:
    return [row.cells[column].strip() for row in islice(rows, 1, _SAMPLE) if column < len(row.cells)]


def _known_names(rows: list[Row]) -> int:
    """How many cells of the first row name a text or a label column. One that recurs below is a label itself."""
    cells = rows[0].cells
    names = [i for i, cell in enumerate(cells) if known_name(cell)]
    repeats = sum(row.cells == cells for row in islice(rows, 1, _SAMPLE))
    return sum(_below(rows, i).count(cells[i].strip()) <= repeats for i in names[:20])


def _is_header(rows: list[Row]) -> bool:
    """A header has known names, or else is unlike the rows below in every column that shows a pattern."""
    numbered = [str(i) for i in range(len(rows[0].cells))]  # as pandas names columns
    if _known_names(rows) or (rows[0].cells == numbered and not all(map(is_number, rows[-1].cells))):
        return True
    unlike = []
    for column, cell in enumerate(cell.strip() for cell in rows[0].cells[:50]):
        below = [value for value in _below(rows, column) if value]
        if not cell or not below:
            continue
        if all(map(is_number, below)):
            unlike.append(not is_number(cell))
        elif len(set(below)) <= max(2, len(below) / 2):
            unlike.append(
                not any(row.cells[column : column + 1] == [rows[0].cells[column]] for row in rows[1:])
            )
        elif len(cell.split()) > 4 and len(below) < 12:  # among few rows, a label may well occur once
            unlike.append(False)
    return bool(unlike) and sum(unlike) > len(unlike) / 2


def _is_header_without_labels(rows: list[Row], log: ReadLog) -> bool:
    """There is less to go by: an expected name, short names above longer texts, or words above dates or IDs."""
    cells = [cell.strip() for cell in rows[0].cells[:50]]
    if {log.expected_column, log.options.text_column} & set(cells) or (len(cells) > 1 and _is_header(rows)):
        return True
    columns = [list(filter(None, _below(rows, column))) for column in range(len(cells))]
    are_names = all(re.fullmatch(r"([^\W\d][\w.-]*( \w+)?)?", cell) for cell in cells)
    has_texts = any(below and median(len(cell.split()) for cell in below) >= 4 for below in columns)
    heads_digits = any(
        cell and below and not _DIGIT.search(cell) and all(map(_DIGIT.search, below))
        for cell, below in zip(cells, columns, strict=True)
    )
    return bool(_known_names(rows)) or (are_names and has_texts) or (len(cells) > 1 and heads_digits)
