"""What divides the lines of a text file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from fsel.corpus import limits
from fsel.corpus.detect.lines import Lines
from fsel.corpus.read_log import ReadLog
from fsel.corpus.roles import Column, known_name
from fsel.errors import InputError

SEPARATORS = ("\t", ";", "|", ",")  # on a tie the earlier wins, as it is less likely to be part of a text
NO_SEPARATOR = "none"  # a text a line, in a file to be labelled
_RARE = (":::", "::", "@", "~", "^", "#", "=>", ": ", " ")
_SPELT_OUT = {"tab": "\t", "\\t": "\t", "space": " "}
_DIALECTS: dict[str, dict[str, Any]] = {
    "double": {},
    "single": {"quotechar": "'"},
    "backslash": {"escapechar": "\\", "doublequote": False},
    "none": {"quoting": csv.QUOTE_NONE},
}
_CODE = re.compile(r"[^,;|\t]*[\d:_+-][^,;|\t]*|[A-Z]{2,}")  # unlike the word that a sentence opens with
_WORDS = re.compile(r" [^\W\d]+ [^\W\d]")
_SAMPLE_ROWS, _SAMPLE_LINES = 300, 4_000


class Fit(NamedTuple):
    """The signs of how well a separator divides a file, with the weightiest first."""

    has_known_names: bool
    evenness: float  # the share of rows with the usual number of cells
    fits_first_row: bool
    has_repeats: bool  # in some column

    @property
    def is_even(self) -> bool:
        return self.has_known_names or self.evenness >= 0.9


def find_separator(lines: Lines, log: ReadLog) -> str:
    """Give the separator that was asked for, or that the file declares, or else the likeliest."""
    csv.field_size_limit(limits.MAX_FILE_BYTES)  # the default refuses a document of 131,072 characters
    asked = _SPELT_OUT.get(log.options.separator or "", log.options.separator)
    separator = asked or lines.declared_separator or _likeliest(lines, log)
    if len(separator) > 10 or separator in '"\n\r\\':
        raise InputError(
            f"The separator must be a character such as ; or @, or tab, or space, not {separator!r}."
        )
    choices = [*reversed(SEPARATORS), " "] if log.is_labelled else [NO_SEPARATOR, *SEPARATORS]
    log.decide("separator", separator, dict.fromkeys([*choices, separator]))
    return separator


def _likeliest(lines: Lines, log: ReadLog) -> str:
    fits = {separator: fit(lines.start, separator) for separator in SEPARATORS}
    usual = max(fits, key=fits.__getitem__)
    if not fits[usual].is_even and (rare := _rare_separator(lines)):
        return rare
    if not log.is_labelled and _is_a_text_a_line(lines.start, usual, log):
        return NO_SEPARATOR
    return usual


def _rare_separator(lines: Lines) -> str | None:
    for separator in _RARE:
        labels = _edge_labels(lines, separator)[1]
        if labels and (separator != " " or all(map(_CODE.fullmatch, labels.cells[1:]))):
            return separator
        if len(separator) == 1 and separator != " ":
            separator_fit = fit(lines.start, separator)
            if separator_fit.is_even and separator_fit.has_repeats:
                return separator
    return None


def _is_a_text_a_line(start: str, separator: str, log: ReadLog) -> bool:
    """Tell texts whose commas are their own from a table. A stray quotation mark may hide a table's rows."""
    readings = [
        _first_rows(start, separator, quoting) for quoting in (usual_quoting(start, separator), "none")
    ]
    for cells in readings[0][:30]:
        are_short = all(len(cell.split()) <= 3 for cell in cells)
        if any(cell.strip() in log.text_names or (are_short and known_name(cell)) for cell in cells):
            return len(cells) == 1
    is_prose = log.name.lower().endswith(".txt") and separator == ","
    if any(_is_a_table(rows, is_prose) for rows in readings):
        return False
    if any(len(cells) > 1 for cells in readings[0]):
        log.doubt(
            "separator",
            f"Read as one text a line. If it is a table, set the separator, perhaps to {separator!r}.",
        )
    return True


def _is_a_table(rows: list[list[str]], is_prose: bool) -> bool:
    """Tell whether rows are a table: one with a column of labels, or with even rows.

    In prose, even rows are not enough, since sentences may well have one comma each.
    """
    rows = [cells for cells in rows if any(map(str.strip, cells))]
    width, evenness = _evenness(rows)
    if is_prose:
        return evenness >= 0.9 and _has_repeats(rows, width)
    divided = [cells for cells in rows if len(cells) > 1]
    narrowest = min(map(len, divided), default=0)
    # Where texts have spilled, the labels still line up from one end of the rows.
    ends = [cells[:narrowest] + cells[-narrowest:] for cells in divided]
    if len(divided) >= 0.8 * len(rows) and _has_repeats(ends, 2 * narrowest):
        return True
    if evenness < 0.5:
        return False
    widths = [len(cells) for cells in rows]
    return widths.count(width) >= 0.9 * len(widths[widths.index(width) :])  # which is below any title


def dialect(text: str, separator: str, quoting: str, strict: bool) -> dict[str, Any]:
    """Return the arguments of `csv.reader` for a file that starts with ``text``."""
    padded = text.count(separator + " ", 0, 5000) >= 0.9 * text.count(separator, 0, 5000) and separator != " "
    escapes = {"escapechar": "\\"} if quoting == "single" and "\\'" in text else {}  # as Weka writes them
    return {
        "delimiter": separator,
        "strict": strict,
        "skipinitialspace": padded,
        **_DIALECTS[quoting],
        **escapes,
    }


def usual_quoting(sample: str, separator: str) -> str:
    """Guess whether a file quotes its fields with "single" or "double" marks.

    Single marks are also apostrophes, so it takes a clear sign that they quote.
    """
    start = sample[:50_000]
    single, double = (_quoted_fields(start, separator, mark) for mark in "'\"")
    if single <= double:
        return "double"
    by_single, by_double = (_first_rows(sample, separator, quoting) for quoting in ("single", "double"))
    is_more_even = _evenness(by_single)[1] > _evenness(by_double)[1]
    is_in_most = 2 * single >= start.count("\n")
    doubles_apostrophes = re.search(r"\w''\w", start) and not re.search(r"\w'\w", start)
    return "single" if is_more_even or is_in_most or doubles_apostrophes else "double"


def _quoted_fields(text: str, separator: str, mark: str) -> int:
    """Count the lines that have a field that starts with the mark, and one that ends with it."""
    inside = f"[^{re.escape(separator)}]"
    opening, closing = re.compile(f"(?<!{inside}) ?{mark}"), re.compile(f"{mark}(?!{inside})")
    starts = ((line, opening.search(line)) for line in text.split("\n"))
    return sum(bool(start and closing.search(line, start.end())) for line, start in starts)


def fit(text: str, separator: str) -> Fit:
    """Measure how well a separator divides the first rows of a text."""
    rows = _first_rows(text, separator, usual_quoting(text, separator))
    width, evenness = _evenness(rows)
    limits.check_columns(width)
    named = any(sum(map(known_name, cells[:200])) > 1 for cells in rows[:30])
    return Fit(named, round(evenness, 1), bool(rows) and len(rows[0]) == width, _has_repeats(rows, width))


def _has_repeats(rows: list[list[str]], width: int) -> bool:
    columns = zip(*(cells for cells in rows if len(cells) == width), strict=True)
    return any(
        2 <= len(set(column)) <= len(column) * 0.6 and len(column[0].split()) < 4 for column in columns
    )


def _first_rows(sample: str, separator: str, quoting: str) -> list[list[str]]:
    reader = csv.reader(StringIO(sample), **dialect(sample, separator, quoting, strict=False))
    return list(islice(filter(None, reader), _SAMPLE_ROWS))


def _evenness(rows: list[list[str]]) -> tuple[int, float]:
    """Return the usual number of cells in a row, and the share of the rows that have it."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return width, count / max(1, len(rows))


def line_splitter(lines: Lines, separator: str) -> Callable[[str], list[str]] | None:
    """Make a function that divides a line at a rare separator, which the texts may have too.

    Return None for an ordinary table, which needs no such function.

    Where a label opens or ends every line, only the separator beside it divides the line.
    """
    if separator in SEPARATORS:
        return None
    side, labels = _edge_labels(lines, separator)
    ending = " ".join(lines.sample[-30:])[-300:]
    has_sentences = separator == " " and ' "' not in lines.start[:5000] and _WORDS.search(ending)
    if (
        len(separator) == 1
        and not has_sentences
        and (not labels or fit(lines.start, separator).evenness == 1)
    ):
        return None
    is_even = separator != " " and len({line.count(separator) for line in lines.sample}) == 1
    most = -1 if is_even else 1
    split = str.rsplit if side == -1 else str.split
    gap = None if separator == " " else separator  # any kind of space
    return lambda line: split(line.strip(), gap, most)


def _edge_labels(lines: Lines, separator: str) -> tuple[int, Column | None]:
    """Give 0 and the labels that open nearly every line, or -1 and those that end it, if either is so."""
    if separator not in lines.start:
        return 0, None
    rows = [line.split(separator) for line in lines.sample[:: len(lines.sample) // _SAMPLE_LINES | 1]]
    for side in (0, -1):
        labels = Column.of("", (cells[side] if len(cells) > 1 else "" for cells in rows))
        are_names = all(len(cell) <= 60 and any(map(str.isalnum, cell)) for cell in labels.cells)
        if labels.filled >= 0.85 and labels.repeats and are_names and labels.words < 4:
            return side, labels
    return 0, None
