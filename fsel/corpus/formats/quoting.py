"""From lines to records. A text in quotation marks may have separators and line ends of its own."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from typing import Any

from fsel.corpus import limits
from fsel.corpus.detect.lines import Lines
from fsel.corpus.detect.sampling import sample_of
from fsel.corpus.detect.separators import NO_SEPARATOR, dialect, line_splitter, usual_quoting
from fsel.corpus.detect.strays import Row
from fsel.corpus.formats.regular_csv import regular_rows
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import EDGE, QUOTING
from fsel.errors import InputError

_IN_NO_TEXT = "\x1f"  # as a separator, it gives one column
_FIRST_ROWS = 2_000
_REMEDY = 'Close it, double the marks inside the text (""), or set the quoting'


class _QuoteError(InputError):
    def __init__(self, line: int) -> None:
        super().__init__(
            f"A quotation mark that opens in line {line} is not closed where its field ends. {_REMEDY} to none."
        )


@dataclass(frozen=True)
class Survey:
    """The findings of one pass over all the records of a file."""

    sample: list[Row]
    spans_lines: bool  # some record does
    is_even: bool  # all the records with several cells have equally many
    swallowing_line: int | None  # where a stray quotation mark has made one record of several


@dataclass(frozen=True, eq=False)
class Records:
    """A file's records under one way of reading it, blank ones too. They can be read again and again."""

    lines: Lines
    separator: str
    read: Callable[[Lines], Iterator[Row]]
    log: ReadLog

    def __iter__(self) -> Iterator[Row]:
        return self.read(self.lines)

    def filled(self) -> Iterator[Row]:
        return filter(Row.is_filled, self)

    @cached_property
    def survey(self) -> Survey:
        """The findings of one pass over the records.

        Making it raises an error at a broken quotation, and at too many documents for a corpus.
        """
        is_swallowing = _swallowing_test(self.filled(), self.separator)
        widths: set[int] = set()
        spanning: dict[bool, int] = {}  # the first such line, by whether it swallows others

        def watched() -> Iterator[Row]:
            for number, row in enumerate(self.filled(), 1):
                widths.add(len(row.cells))
                if _spans_lines(row):
                    spanning.setdefault(is_swallowing(row), row.place)
                if number > limits.MAX_DOCUMENTS and self.log.is_labelled:
                    limits.check_documents(number - EDGE)
                yield row

        sample = sample_of(watched(), lambda row: sum(map(len, row.cells)))
        return Survey(sample, bool(spanning), len(widths - {1}) <= 1, spanning.get(True))


def find_records(lines: Lines, separator: str, log: ReadLog) -> Records:
    """Read the lines under the quoting that was asked for, or else under the first that works."""
    is_a_text_a_line = separator == NO_SEPARATOR and not log.is_labelled
    if is_a_text_a_line:
        separator = _IN_NO_TEXT
    elif split := line_splitter(lines, separator):
        return Records(lines, separator, lambda file_lines: map(Row, count(1), map(split, file_lines)), log)

    def under(quoting: str, strict: bool = True) -> Records:
        log.decide("quoting", quoting, QUOTING)
        options = dialect(lines.start, separator, quoting, strict)
        is_standard = log.is_labelled and quoting == "double" and strict and not lines.emptied
        if is_standard and (rows := _quickly_parsed(lines, options)):
            return Records(lines, separator, lambda _: iter(rows), log)
        return Records(lines, separator, lambda file_lines: _parse(file_lines, options), log)

    if log.options.quoting:
        return under(log.options.quoting)
    if is_a_text_a_line:
        return _of_one_column(under, log)
    return _of_a_table(under, lines, separator)


def _of_a_table(under: Callable[..., Records], lines: Lines, separator: str) -> Records:
    """Read a table's records under the first quoting that works.

    The fallbacks, which are tried when the standard quoting fails, must give an even table.
    """
    if usual_quoting(lines.start, separator) == "single":
        with suppress(_QuoteError):
            if not (records := under("single")).survey.swallowing_line:
                return records
    try:
        if not (line := (records := under("double")).survey.swallowing_line):
            return records
        problem = InputError(
            f"A quotation mark that opens in line {line} takes in later lines that look like rows of their "
            f"own. {_REMEDY}: double if they are one text, else none."
        )
    except _QuoteError as error:
        problem = error

    with suppress(_QuoteError):
        if any('\\"' in line for line in lines) and (records := under("backslash")).survey.is_even:
            return records
    with suppress(_QuoteError):
        # Read leniently, "He said "no" twice" is harmless as long as no record runs over a line end.
        records = under("double", strict=False)
        if records.survey.is_even and not records.survey.spans_lines:
            return records
    with suppress(_QuoteError):
        if (records := under("none")).survey.is_even:
            return records
    under("double", strict=False)  # which records the decision that the message speaks of
    raise problem


def _of_one_column(under: Callable[..., Records], log: ReadLog) -> Records:
    """Read the records of a file that has one column.

    A CSV file of one column quotes its texts. In any other file, a line is a text and its quotes are its own.
    """
    if not {"csv", "tsv"}.isdisjoint(log.name.lower().split(".")[1:]):
        with suppress(_QuoteError):
            records = under("double")
            if not records.survey.spans_lines:
                return records
            if not log.options.separator:
                log.doubt(
                    "quoting",
                    "Some texts run over several lines, in quotes. If each line is a text, set the quoting to none.",
                )
                return records
    return under("none")


def _quickly_parsed(lines: Lines, options: dict[str, Any]) -> list[Row] | None:
    """Give the records that `_parse` would, if the file has no fault and all are as wide as the first."""
    leniently: dict[str, Any] = options | {"strict": False}
    first = next(csv.reader(lines, **leniently), [])
    return regular_rows(lines.decoded, options["delimiter"], len(first), options["skipinitialspace"])


def _parse(lines: Iterable[str], options: dict[str, Any]) -> Iterator[Row]:
    reader, line = csv.reader(lines, **options), 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise _QuoteError(line) from None


def _spans_lines(row: Row) -> bool:
    return "\n" in "".join(row.cells)


def _swallowing_test(rows: Iterable[Row], separator: str) -> Callable[[Row], bool]:
    """Make the test for a record that is really several: most of its lines have a label in the label's place."""
    plain = [row.cells for row in islice(rows, _FIRST_ROWS) if not _spans_lines(row)]
    width = len(plain[-1]) if plain else 0
    seen = Counter((i, cell) for cells in plain for i, cell in enumerate(cells) if cell.strip())

    def is_swallowing(row: Row) -> bool:
        record = separator.join(row.cells)
        if record.count(separator, 0, record.index("\n")) != width - 1:
            return False  # the two quick tests that nearly every real text of several lines fails
        if record.count(separator, record.rindex("\n")) != width - 1:
            return False
        lines = record.replace("\r\n", "\n").split("\n")
        others = [i for i, cell in enumerate(row.cells[:width]) if "\n" not in cell]
        fields = [cells for cells in (line.split(separator) for line in lines) if len(cells) == width]
        beside = [(i, cells[i]) for cells in fields for i in others if cells[i].strip()]
        seen_here = Counter(beside)
        # By column, since a real text's first line has the cells to its left, and its last line those to its right.
        labelled = Counter(i for i, cell in beside if seen[i, cell] + seen_here[i, cell] > 1)
        return max(labelled.values(), default=0) >= max(2, len(lines) / 2)

    return is_swallowing
