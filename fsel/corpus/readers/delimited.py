"""CSV, TSV and their relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import islice
from typing import Any

from fsel import progress
from fsel.corpus import limits
from fsel.corpus.readers.columns import Table, choose_columns
from fsel.corpus.readers.grid import Row, filled, split_header, to_table
from fsel.corpus.readers.labels import joined, label_key
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.roles import known_name
from fsel.corpus.readers.text import decode
from fsel.corpus.reading import QUOTING
from fsel.errors import InputError
from fsel.wording import counted

SEPARATORS = ("\t", ";", "|", ",")  # on a tie the earlier wins, as it is less likely to be part of a text
_DIALECTS: dict[str, dict[str, Any]] = {
    "double": {},
    "backslash": {"escapechar": "\\", "doublequote": False},
    "none": {"quoting": csv.QUOTE_NONE},
}
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*(\n.*\n)```\s*\Z", re.DOTALL)
_SAMPLE = 300


class _QuoteError(Exception):
    """Carries the line on which the broken record starts."""


def unfenced(text: str) -> str:
    """Without the code fence that comes along from a chat or a README. Line numbers stay."""
    return _FENCE.sub(r"\1\2", text)


def read_delimited(data: bytes, log: ReadLog) -> Table:
    text, separator = find_separator(decode(data, log), log)
    header, rows = split_header(parse(text, separator, log), log)
    return to_table(*_rejoin(header, rows, separator, log))


def find_separator(text: str, log: ReadLog) -> tuple[str, str]:
    """The text with a code fence or Excel's ``sep=`` line blanked out, and its separator."""
    csv.field_size_limit(limits.MAX_FILE_BYTES)  # the default refuses a document of 131,072 characters
    text = unfenced(text)
    separator = {"tab": "\t", "\\t": "\t"}.get(log.options.separator or "", log.options.separator)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or max(SEPARATORS, key=lambda candidate: _fit(text[:1_000_000], candidate))
    if len(separator) != 1 or separator in '"\n\r\\':
        raise InputError(f"The separator must be one character, or tab, not {separator!r}.")
    log.decide("separator", separator, dict.fromkeys([*reversed(SEPARATORS), separator]))
    return text, separator


def dialect(text: str, separator: str, quoting: str, strict: bool) -> dict[str, Any]:
    """The arguments of `csv.reader` for a file that starts with ``text``."""
    padded = text.count(separator + " ", 0, 5000) >= 0.9 * text.count(separator, 0, 5000) and separator != " "
    return {"delimiter": separator, "strict": strict, "skipinitialspace": padded, **_DIALECTS[quoting]}


def _records(text: str, separator: str, quoting: str, strict: bool = True) -> Iterator[Row]:
    stream = StringIO(text)
    reader = csv.reader(stream, **dialect(text, separator, quoting, strict))
    line = 1
    try:
        for count, cells in enumerate(reader):
            if cells:
                yield Row(line, cells)
            line = reader.line_num + 1
            if count % 4_096 == 4_095:
                limits.check_documents(count - 1)
                progress.report(0.8 * stream.tell() / len(text))  # the rest is for finding the columns
    except csv.Error:
        raise _QuoteError(line) from None


def _fit(sample: str, separator: str) -> tuple[bool, float, bool, bool]:
    """Whether a separator brings out known column names, then how evenly it divides the rows and the first row,
    then whether it gives a column whose values repeat."""
    rows = [row.cells for row in islice(_records(sample, separator, "double", strict=False), _SAMPLE)]
    width, count = next(iter(Counter(len(cells) for cells in rows if len(cells) > 1).most_common(1)), (0, 0))
    named = any(sum(map(known_name, cells)) > 1 for cells in rows[:30])
    columns = zip(*(cells for cells in rows if len(cells) == width), strict=True)
    repeats = any(2 <= len(set(column)) <= count * 0.6 and len(column[0].split()) < 4 for column in columns)
    return named, round(count / max(1, len(rows)), 1), bool(rows) and len(rows[0]) == width, repeats


def parse(text: str, separator: str, log: ReadLog) -> list[Row]:
    """The rows under the first quoting that works. Another than the standard one must give an even table."""
    chosen = log.options.quoting
    log.decide("quoting", chosen or "double", QUOTING)
    rows: list[Row] = []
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
    spanning = {row.place: row for row in rows if any("\n" in cell for cell in row.cells)}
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
        if sum(any(seen[pair] + own[pair] > 1 for pair in pairs) for pairs in beside) >= max(2, count / 2):
            return place
    return None


def _rejoin(
    header: list[str] | None, rows: list[Row], separator: str, log: ReadLog
) -> tuple[list[str] | None, list[Row]]:
    """Put back together the texts that an unquoted separator cut up.

    That is done only where the row's label then matches one of the sound rows'.
    """
    width = _width(header, rows)
    cut = {row.place: row for row in rows if len(row.cells) > width and filled(row.cells[width:])}
    sound = [
        row if len(row.cells) <= width else Row(row.place, row.cells[:width])
        for row in rows
        if row.place not in cut
    ]
    header = header and header[:width]
    if not cut:
        return header, sound
    table = to_table(header, sound or [Row(0, [])])
    text, label = choose_columns(table, replace(log, notes=[]))
    names, known = list(table.columns), {label_key(joined(cell)) for cell in set(table.columns[label])}
    for row in cut.values():
        cells = row.cells[: max(i for i, cell in enumerate(row.cells) if cell.strip()) + 1]
        start = names.index(text) if text else 0
        end = start + len(cells) - width + 1
        cells[start:end] = [separator.join(cells[start:end])]
        label_stays = names.index(label) < start == width - 1
        if text is None or not (label_stays or label_key(cells[names.index(label)]) in known):
            raise InputError(
                f"Line {row.place} has {len(row.cells)} fields where the table has {width}. "
                "Put quotation marks "
                f"around a text that contains {separator!r}, "
                "or check the separator and the choice of columns."
            )
        sound.append(Row(row.place, cells))
    log.notes.append(
        f"In {counted(len(cut), 'row')} the text spilled into extra columns, and was joined up again: "
        f"{log.places(list(cut))}."
    )
    return header, sorted(sound, key=lambda row: row.place)


def _width(header: list[str] | None, rows: list[Row]) -> int:
    """The table's real width: up to the last column that has a name, or that most rows fill."""
    lengths = sorted(
        max((i + 1 for i, cell in enumerate(row.cells) if cell.strip()), default=0) for row in rows[:2000]
    )
    if header is None:
        return max(2, Counter(lengths).most_common(1)[0][0])
    named = max((i + 1 for i, name in enumerate(header) if name.strip()), default=0)
    return min(len(header), max(named, lengths[len(lengths) // 2]))
