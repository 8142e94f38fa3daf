"""What divides the lines of a text file into cells."""

import csv
import re
from collections import Counter
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from fsel.corpus import limits
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.roles import Column, known_name
from fsel.corpus.readers.strays import Row
from fsel.corpus.readers.text import unfenced
from fsel.errors import InputError

SEPARATORS = ("\t", ";", "|", ",")  # on a tie the earlier wins, as it is less likely to be part of a text
_RARE = (":::", "::", "@", "~", "^", "#", "=>", ": ", " ")
_SPELT_OUT = {"tab": "\t", "\\t": "\t", "space": " "}
_DIALECTS: dict[str, dict[str, Any]] = {
    "double": {},
    "single": {"quotechar": "'"},
    "backslash": {"escapechar": "\\", "doublequote": False},
    "none": {"quoting": csv.QUOTE_NONE},
}
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_CODE = re.compile(r"[^,;|\t]*[\d:_+-][^,;|\t]*|[A-Z]{2,}")  # unlike the word that a sentence opens with
_WORDS = re.compile(r" [^\W\d]+ [^\W\d]")
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 300, 1_000_000


class Fit(NamedTuple):
    """How well a separator does, the weightiest first."""

    has_known_names: bool
    evenness: float  # the share of rows with the usual number of cells
    fits_first_row: bool
    has_repeats: bool  # in some column

    @property
    def is_even(self) -> bool:
        return self.has_known_names or self.evenness >= 0.9


def find_separator(text: str, log: ReadLog) -> tuple[str, str]:
    """The text with a code fence or Excel's ``sep=`` line blanked out, and its separator."""
    csv.field_size_limit(limits.MAX_FILE_BYTES)  # the default refuses a document of 131,072 characters
    text = unfenced(text)
    separator = _SPELT_OUT.get(log.options.separator or "", log.options.separator)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or _likeliest(text, log)
    if len(separator) > (10 if log.is_labelled else 1) or separator in '"\n\r\\':
        raise InputError(
            f"The separator must be a character such as ; or @, or tab, or space, not {separator!r}."
        )
    log.decide("separator", separator, dict.fromkeys([*reversed(SEPARATORS), " ", separator]))
    return text, separator


def _likeliest(text: str, log: ReadLog) -> str:
    fits = {separator: fit(text, separator) for separator in SEPARATORS}
    usual = max(fits, key=fits.__getitem__)
    if fits[usual].is_even or not log.is_labelled:
        return usual
    for separator in _RARE:
        labels = _edge_labels(text, separator)[1]
        if labels and (separator != " " or all(map(_CODE.fullmatch, labels.cells[1:]))):
            return separator
        if len(separator) == 1 and separator != " ":
            own = fit(text, separator)
            if own.is_even and own.has_repeats:
                return separator
    return usual


def dialect(text: str, separator: str, quoting: str, strict: bool) -> dict[str, Any]:
    """The arguments of `csv.reader` for a file that starts with ``text``."""
    padded = text.count(separator + " ", 0, 5000) >= 0.9 * text.count(separator, 0, 5000) and separator != " "
    escapes = {"escapechar": "\\"} if quoting == "single" and "\\'" in text else {}  # as Weka writes them
    return {
        "delimiter": separator,
        "strict": strict,
        "skipinitialspace": padded,
        **_DIALECTS[quoting],
        **escapes,
    }


def usual_quoting(text: str, separator: str) -> str:
    """Single marks are also apostrophes, so it takes a clear sign that they quote."""
    sample = text[:_SAMPLE_CHARACTERS]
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
    """How many lines have a field that starts with the mark, and one that ends with it."""
    inside = f"[^{re.escape(separator)}]"
    opening, closing = re.compile(f"(?<!{inside}) ?{mark}"), re.compile(f"{mark}(?!{inside})")
    starts = ((line, opening.search(line)) for line in text.split("\n"))
    return sum(bool(start and closing.search(line, start.end())) for line, start in starts)


def fit(text: str, separator: str) -> Fit:
    rows = _first_rows(text[:_SAMPLE_CHARACTERS], separator, usual_quoting(text, separator))
    width, evenness = _evenness(rows)
    limits.check_columns(width)
    named = any(sum(map(known_name, cells[:200])) > 1 for cells in rows[:30])
    columns = zip(*(cells for cells in rows if len(cells) == width), strict=True)
    repeats = any(2 <= len(set(own)) <= len(own) * 0.6 and len(own[0].split()) < 4 for own in columns)
    return Fit(named, round(evenness, 1), bool(rows) and len(rows[0]) == width, repeats)


def _first_rows(sample: str, separator: str, quoting: str) -> list[list[str]]:
    reader = csv.reader(StringIO(sample), **dialect(sample, separator, quoting, strict=False))
    return list(islice(filter(None, reader), _SAMPLE_ROWS))


def _evenness(rows: list[list[str]]) -> tuple[int, float]:
    """The usual number of cells, and the share of the rows that have it."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return width, count / max(1, len(rows))


def unquoted_rows(text: str, separator: str) -> list[Row] | None:
    """For a rare separator, which the texts may have too. None if the file is an ordinary table.

    Where a label opens or ends every line, only the separator beside it divides the line.
    """
    if separator in SEPARATORS:
        return None
    side, labels = _edge_labels(text, separator)
    has_sentences = separator == " " and ' "' not in text[:5000] and _WORDS.search(text[-300:])
    if len(separator) == 1 and not has_sentences and (not labels or fit(text, separator).evenness == 1):
        return None
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    limits.check_documents(len(lines) - 1)
    is_even = separator != " " and len({line.count(separator) for _, line in lines}) == 1
    most = -1 if is_even else 1
    split = str.rsplit if side == -1 else str.split
    gap = None if separator == " " else separator  # any kind of space
    return [Row(number, split(line, gap, most)) for number, line in lines]


def _edge_labels(text: str, separator: str) -> tuple[int, Column | None]:
    """0 and the labels that open nearly every line, or -1 and those that end it, if either is so."""
    if separator not in text[:_SAMPLE_CHARACTERS]:
        return 0, None
    starts = range(0, len(text), max(20_000, len(text) // 20))  # the lines may be sorted by label
    stretches = [text[start : start + 20_000].split("\n")[bool(start) : -1] for start in starts]
    rows = [line.strip().split(separator) for lines in stretches for line in lines if line.strip()]
    for side in (0, -1):
        labels = Column.of("", (cells[side] if len(cells) > 1 else "" for cells in rows))
        are_names = all(len(cell) <= 60 and any(map(str.isalnum, cell)) for cell in labels.cells)
        if labels.filled >= 0.85 and labels.repeats and are_names and labels.words < 4:
            return side, labels
    return 0, None
