"""From rows of cells, as in a CSV file or a sheet, to a table with named columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from math import inf
from statistics import median

from fsel.corpus import limits
from fsel.corpus.detect.strays import Body, Row
from fsel.corpus.detect.tools import are_orange_rows, declare_orange_flags, without_orange_prefixes
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import EDGE, ReadOptions
from fsel.corpus.roles import is_number, known_name
from fsel.corpus.table import Table
from fsel.errors import InputError
from fsel.settings import settings_of

_SAMPLE = 500
_MOST_STRAYS = 4  # at either end
_DIGIT = re.compile(r"\d")


def filled(cells: Sequence[str]) -> int:
    """Count the cells that are not blank."""
    return sum(bool(cell.strip()) for cell in cells)


@dataclass(frozen=True)
class TableBounds:
    """The header of a table, and where its data lie among the rows of a file."""

    header: list[str] | None
    written_header: list[str] | None  # which later rows may repeat
    body: list[Row]  # the documents among the rows that detection looked at
    first_place: int
    last_place: float

    def documents(self, rows: Iterable[Row], log: ReadLog) -> Iterator[Row]:
        """Yield the rows that are documents. Those outside the frame, and the header's repeats, are passed over."""
        repeats = []
        for row in rows:
            if self.first_place <= row.place <= self.last_place:
                if row.cells == self.written_header:
                    repeats.append(row.place)
                else:
                    yield row
        if repeats:
            log.notes.append(f"Left out {log.places(repeats)}, where the header is repeated.")


def split_header(rows: list[Row], log: ReadLog) -> tuple[list[str] | None, list[Row]]:
    """Give the column names, if the table has any, and its data rows. Rows that are no documents are passed over."""
    rows = list(filter(Row.is_filled, rows))
    frame = find_frame(rows, log)
    return frame.header, list(frame.documents(rows, log))


def find_frame(rows: list[Row], log: ReadLog) -> TableBounds:
    """Find the header and the edges of a table from its filled rows, or from a sample that has both their ends.

    Class labels help to tell documents from notes, even in a file to be labelled that happens to have some.
    """
    options = log.options
    rows = [row for row in rows if row.place > (options.skip_rows or 0)]
    if not rows:
        where = " below the skipped rows" if options.skip_rows else ""
        needs = "It needs a text and a label column." if log.is_labelled else "It has no rows to label."
        raise InputError(f"{log.name} is empty{where}. {needs}")
    is_one_column = not log.is_labelled and all(len(row.cells) == 1 for row in rows)
    has_classes = log.is_labelled or (not is_one_column and Body(rows).has_classes)

    # The Orange toolkit writes two more rows under its header.
    orange = _orange_start(rows) if not is_one_column and options.header is not False else None
    start = orange or 0
    if orange is None and options.skip_rows is None:
        start = _column_start(rows, log) if is_one_column else _table_start(rows, has_classes, log)
    if start:
        skipped = log.places([row.place for row in rows[:start]])
        log.doubt("skip_rows", f"Skipped {skipped} above the table.{_how_to_keep('skip_rows', log)}")
    log.decide("skip_rows", rows[start].place - 1)
    rows = rows[start:]

    has_header = orange is not None or options.header
    if has_header is None and is_one_column:
        has_header = _names_the_text(rows[0], log)
        if not has_header and len(rows[0].cell(0).split()) <= 3:
            log.doubt(
                "header",
                f"Took {log.places([rows[0].place])} as a text. "
                "If it is the column's name, turn on “Header row” (--header).",
            )
    elif has_header is None:
        has_header = _is_header(rows) if log.is_labelled else _is_header_without_labels(rows, log)
    log.decide("header", has_header, (True, False))
    header = rows[0].cells if has_header else None
    header_rows = rows[: int(has_header)]
    repeated = None if is_one_column else header
    body = [row for row in rows[len(header_rows) :] if row.cells != repeated]

    guessed_above = guessed_below = 0
    if has_classes:
        middle = Body(body)
        guessed_above = _strays_at_start(body[:_MOST_STRAYS], middle) if header else 0
        guessed_below = _strays_at_start(body[-_MOST_STRAYS:][::-1], middle)
    if header and orange is not None and options.extra_header_rows != 0:
        declare_orange_flags(header, rows[2].cells, log)
        guessed_above = 2
    above = _left_out(body, "extra_header_rows", guessed_above, "more of the header", log)
    below = _left_out(body[len(above) :][::-1], "total_rows", guessed_below, "totals or notes", log)[::-1]
    body = body[len(above) : len(body) - len(below)]
    if not body:
        raise InputError(f"{log.name} has a header but no rows of data.")
    first_place = max((row.place + 1 for row in header_rows + above), default=rows[0].place)
    last_place = below[0].place - 1 if below else inf
    if header and log.is_labelled:
        header = without_orange_prefixes(header, log)
    return TableBounds(header, repeated, body, first_place, last_place)


def _orange_start(rows: list[Row]) -> int | None:
    starts = range(min(EDGE, len(rows) - 2))
    return next((i for i in starts if are_orange_rows(rows[i + 1].cells, rows[i + 2].cells)), None)


def _left_out(rows: list[Row], option: str, guess: int, what: str, log: ReadLog) -> list[Row]:
    """Take as many of the first rows as an option says are no documents, or else as many as were guessed."""
    asked = getattr(log.options, option)
    left_out = rows[: guess if asked is None else asked]
    log.decide(option, len(left_out))
    if left_out:
        places = log.places(sorted(row.place for row in left_out))
        log.doubt(option, f"Left out {places}, as {what}.{_how_to_keep(option, log)}")
    return left_out


def _how_to_keep(option: str, log: ReadLog) -> str:
    """Say how to overrule a guess about rows. What was asked for needs no such advice."""
    if getattr(log.options, option) is not None:
        return ""
    return f" To change that, set “{settings_of(ReadOptions)[option].label}” (--{option.replace('_', '-')})."


def _strays_at_start(rows: list[Row], body: Body) -> int:
    """Count the rows up to the last stray one that comes before any document."""
    classless = takewhile(lambda row: body.is_stray(row) or not body.has_a_class(row), rows)
    return max((number for number, row in enumerate(classless, 1) if body.is_stray(row)), default=0)


def to_table(header: list[str] | None, rows: list[Row]) -> Table:
    """Turn rows into a table of named columns. Short rows are filled up with blank cells."""
    widths = [len(row.cells) for row in rows]
    limits.check_columns(max(widths))
    names = list(header or [])
    width = max(*widths, len(names))
    limits.check_cells(len(rows) * width, blank=len(rows) * width - sum(widths))
    in_one_list: list[str] = []  # an iterator for each row would keep Python's garbage collector busy
    for row in rows:
        in_one_list += row.cells
        in_one_list += [""] * (width - len(row.cells))
    columns = (in_one_list[column::width] for column in range(width))
    return Table.named(names + [""] * (width - len(names)), columns, [row.place for row in rows])


def _column_start(rows: list[Row], log: ReadLog) -> int:
    """Find the index of the row at which a file of one column starts.

    Any line may be a text, so only a title is skipped: one above a blank line and a known column name.
    """
    below_a_gap = (i for i in range(1, min(4, len(rows))) if _has_gap(rows[i - 1], rows[i]))
    return next((i for i in below_a_gap if _names_the_text(rows[i], log)), 0)


def _names_the_text(row: Row, log: ReadLog) -> bool:
    return row.cell(0) in log.text_names or known_name(row.cell(0))


def _table_start(rows: list[Row], has_classes: bool, log: ReadLog) -> int:
    """Find the index of a table's first row.

    It is the first with known column names, or else the first that is about as full as the rest.
    """
    usual = Counter(filled(row.cells) for row in rows[:_SAMPLE] if filled(row.cells) > 1).most_common(1)
    least = max(2, usual[0][0] / 2) if usual else 1
    top = [i for i, row in enumerate(rows[:EDGE]) if filled(row.cells) >= least and not _is_comment(row)]
    if usual and not has_classes:
        # Notes such as "Exported,today" may stand above a header of unknown names.
        full = next((i for i in top if filled(rows[i].cells) >= usual[0][0]), 0)
        top = [i for i in top if i >= full] if _is_header_without_labels(rows[full:], log) else top
    # A header can only sit below a few other full rows, such as a row of group names.
    short = [i for i in top[:6] if i == top[0] or all(len(cell.split()) <= 4 for cell in rows[i].cells)]
    named = max(short, key=lambda i: _known_names(rows[i:]), default=0)
    start = named if _known_names(rows[named:]) else next(iter(top), 0)
    return _below_any_notes(rows, start) if has_classes else start


def _below_any_notes(rows: list[Row], start: int) -> int:
    """Move a table's start past notes such as "Exported,today", which look like a header too.

    The real header is fuller, or comes after a blank row.
    """
    if _known_names(rows[start : start + _SAMPLE]) > 1:
        return start
    body = Body(rows)
    for i in range(start + 1, min(EDGE, len(rows) - 2)):
        if not body.columns or body.has_a_class(rows[i - 1]) or body.has_a_class(rows[i]):
            break
        is_fuller = filled(rows[i].cells) > max(filled(row.cells) for row in rows[start:i])
        is_set_apart = _has_gap(rows[i - 1], rows[i]) and not _has_gap(rows[i + 1], rows[i + 2])
        below = rows[i : i + _SAMPLE]
        if _known_names(below) > 1 or (
            (is_set_apart or is_fuller) and _is_heading(rows[i]) and _is_header(below)
        ):
            start = i
    return start


def _has_gap(row: Row, following: Row) -> bool:
    return following.place > row.place + 1 + sum(cell.count("\n") for cell in row.cells)


def _is_heading(row: Row) -> bool:
    return filled(row.cells) > 1 and not any(is_number(cell.strip()) for cell in row.cells)


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ") and filled(row.cells) < 3 and not any(map(known_name, row.cells))


def _below(rows: list[Row], column: int) -> list[str]:
    return [row.cells[column].strip() for row in islice(rows, 1, _SAMPLE) if column < len(row.cells)]


def _known_names(rows: list[Row]) -> int:
    """Count the first row's cells that name a text or a label column. One that recurs below is a label itself."""
    cells = rows[0].cells
    names = [i for i, cell in enumerate(cells) if known_name(cell)]
    repeats = sum(row.cells == cells for row in islice(rows, 1, _SAMPLE))
    return sum(_below(rows, i).count(cells[i].strip()) <= repeats for i in names[:20])


def _is_header(rows: list[Row]) -> bool:
    """Tell whether the first row is a header.

    A header has known names, or else is unlike the rows below in most of the columns that show a pattern.
    """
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
    """Tell whether the first row is a header, in a file with no labels to go by.

    The further signs are an expected name, short names above longer texts, or words above dates or IDs.
    """
    cells = [cell.strip() for cell in rows[0].cells[:50]]
    if log.text_names & set(cells) or _is_header(rows):
        return True
    columns = [list(filter(None, _below(rows, column))) for column in range(len(cells))]
    if any(cell in below for cell, below in zip(cells, columns, strict=True)):
        return False
    are_names = all(re.fullmatch(r"([^\W\d][\w.-]*( \w+)?)?", cell) for cell in cells)
    has_texts = any(below and median(len(cell.split()) for cell in below) >= 4 for below in columns)
    heads_digits = any(
        cell and below and not _DIGIT.search(cell) and all(map(_DIGIT.search, below))
        for cell, below in zip(cells, columns, strict=True)
    )
    return (are_names and has_texts) or heads_digits
