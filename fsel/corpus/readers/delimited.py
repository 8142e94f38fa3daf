"""CSV, TSV and their relatives."""

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from fsel import progress
from fsel.corpus import limits
from fsel.corpus.readers.grid import split_header, to_table
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.separators import dialect, find_separator, unquoted_rows, usual_quoting
from fsel.corpus.readers.spills import rejoined
from fsel.corpus.readers.strays import EDGE, Row
from fsel.corpus.readers.table import Table
from fsel.corpus.readers.text import decode
from fsel.corpus.reading import QUOTING
from fsel.errors import InputError

_STRETCH = 1_000_000  # characters


class _QuoteError(Exception):
    """Carries the line on which the broken record starts."""


def read_delimited(data: bytes, log: ReadLog) -> Table:
    text, separator = find_separator(decode(data, log), log)
    rows = unquoted_rows(text, separator)
    header, rows = split_header(parse(text, separator, log) if rows is None else rows, log)
    return to_table(*rejoined(header, rows, separator, log))


def _lines(text: str) -> Iterator[str]:
    """A stretch at a time, since a `StringIO` takes four bytes for each character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _STRETCH) + 1 or len(text)
        yield from StringIO(text[start:end])
        progress.report(0.8 * end / len(text))  # the rest is for finding the columns
        start = end


def _check_records(text: str, separator: str, quoting: str) -> None:
    """Count them without keeping any, if there are lines enough to be too many."""
    if text.count("\n") > limits.MAX_DOCUMENTS:
        reader = csv.reader(_lines(text), **dialect(text, separator, quoting, strict=False))
        filled = (cells for cells in reader if any(map(str.strip, cells)))
        limits.check_documents(sum(1 for _ in islice(filled, limits.MAX_DOCUMENTS + EDGE + 1)) - EDGE)


def _records(text: str, separator: str, quoting: str, strict: bool = True) -> Iterator[Row]:
    _check_records(text, separator, quoting)
    reader = csv.reader(_lines(text), **dialect(text, separator, quoting, strict))
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise _QuoteError(line) from None


def parse(text: str, separator: str, log: ReadLog) -> list[Row]:
    """The rows under the first quoting that works. Another than the standard one must give an even table."""
    chosen = log.options.quoting
    if not chosen and usual_quoting(text, separator) == "single":
        with suppress(_QuoteError):
            log.decide("quoting", "single", QUOTING)
            if not _swallowing_line(text, rows := list(_records(text, separator, "single")), separator):
                return rows
    log.decide("quoting", chosen or "double", QUOTING)
    rows = []
    try:
        rows = list(_records(text, separator, chosen or "double"))
        if chosen or not (line := _swallowing_line(text, rows, separator)):
            return rows
    except _QuoteError as error:
        line = error.args[0]
    alternatives = ["backslash", "double", "none"] if '\\"' in text else ["double", "none"]
    for quoting in [] if chosen else alternatives:
        try:
            other = list(_records(text, separator, quoting, strict=quoting != "double"))
        except _QuoteError:
            continue
        # Read leniently, "He said "no" twice" is harmless as long as no record runs over a line end.
        even = len({len(row.cells) for row in other if len(row.cells) > 1}) <= 1
        if even and (quoting != "double" or not any("\n" in cell for row in other for cell in row.cells)):
            log.decide("quoting", quoting, QUOTING)
            return other
    remedy = 'Close it, double the marks inside the text (""), or set the quoting'
    if rows:
        raise InputError(
            f"A quotation mark that opens in line {line} takes in later lines that look like rows "
            "of their own. "
            f"{remedy}: double if they are one text, else none."
        )
    raise InputError(
        f"A quotation mark that opens in line {line} is not closed where its field ends. {remedy} to none."
    )


def _swallowing_line(text: str, rows: list[Row], separator: str) -> int | None:
    """Where a stray quote made one record of several: most of its lines have a label in the label's place."""
    spanning = {row.place: row for row in rows if "\n" in "".join(row.cells)}
    plain = [row.cells for row in rows if row.place not in spanning][:2000]
    if not spanning or not plain:
        return None
    width, lines = len(plain[-1]), text.split("\n")
    seen = Counter((i, cell) for cells in plain for i, cell in enumerate(cells) if cell.strip())
    for place, row in spanning.items():
        count = 1 + sum(cell.count("\n") for cell in row.cells)
        if any(lines[place - 1 + i].count(separator) != width - 1 for i in (0, count - 1)):
            continue  # the quick test that nearly every real text of several lines fails
        others = [i for i, cell in enumerate(row.cells) if "\n" not in cell]
        fields = (line.split(separator) for line in lines[place - 1 : place - 1 + count])
        beside = [
            [(i, cells[i]) for i in others if i < width and cells[i].strip()]
            for cells in fields
            if len(cells) == width
        ]
        own = Counter(pair for pairs in beside for pair in pairs)
        # By column, since a real text's first line has the cells to its left, and its last line those to its right.
        labelled = Counter(i for pairs in beside for i, cell in pairs if seen[i, cell] + own[i, cell] > 1)
        if max(labelled.values(), default=0) >= max(2, count / 2):
            return place
    return None
