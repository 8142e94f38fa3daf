"""A list of words, as people paste it or save it."""

import csv
import re

from fsel.corpus.decoding import decode, unfenced
from fsel.corpus.formats.sheets import read_workbook
from fsel.corpus.labels import joined
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError

MOST_WORDS, MOST_BYTES, LONGEST_WORD = 1_000, 1_000_000, 100
_HEADINGS = {"word", "words", "term", "terms", "keyword", "keywords"}
_TITLE_ROWS = 4  # that may stand above a table's headings
_NO_LIST = f"An entry has over {LONGEST_WORD} characters. Put commas or line ends between the words."
_SEPARATOR = re.compile(r"[,;\t|，、；]")
_BULLET = re.compile(r"^(\d+[.)]|[-•*])\s+")
_AROUND = " \"'“”‘’«»[]\ufeff\u200b"


def read_word_file(name: str, data: bytes) -> tuple[str, ...]:
    """Read a list from a text file or an Excel workbook."""
    if len(data) > MOST_BYTES:
        raise InputError(f"{name} is over {MOST_BYTES // 10**6} MB, which is too large for a list of words.")
    log = ReadLog(name, ReadOptions(header=False, skip_rows=0), is_labelled=False)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        columns = read_workbook(data, log).columns.values()
        text = "\n".join("\t".join(map(joined, row)) for row in zip(*columns, strict=True))
    else:
        text = decode(data, log)
    if not (words := read_words(text)):
        raise InputError(f"{name} has no words. Put one on each line.")
    return words


def read_words(text: str) -> tuple[str, ...]:
    r"""Read words from lines, or from between commas. Of a table, take the column that is headed "term" or the like.

    >>> read_words("late, on hold\n2. bag*"), read_words("late rude"), read_words("score,term\n0.5,late")
    (('late', 'on hold', 'bag*'), ('late', 'rude'), ('late',))
    """
    lines = [
        line for line in unfenced(text).splitlines() if line.strip() and not line.startswith(("# ", "sep="))
    ]
    # In a table with tabs or semicolons, a comma may be a decimal mark.
    delimiter = next((sign for sign in "\t;" if lines[1:] and all(sign in line for line in lines)), ",")
    if delimiter == ",":
        lines = [_SEPARATOR.sub(",", line) for line in lines]
    try:
        records = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
        rows = [list(map(_tidied, record)) for record in records]
    except csv.Error as error:
        raise InputError(_NO_LIST) from error
    cells = _headed_column(rows) or [cell for row in rows for cell in row]
    if len(cells) == 1:
        cells = [_tidied(word) for word in cells[0].split()]
    words = tuple(dict.fromkeys(filter(None, cells)))
    if len(words) > MOST_WORDS:
        raise InputError(f"A list may have up to {MOST_WORDS:,} words, and this one has {len(words):,}.")
    if any(len(word) > LONGEST_WORD for word in words):
        raise InputError(_NO_LIST)
    return words


def _headed_column(rows: list[list[str]]) -> list[str]:
    """Give the cells under a heading such as "term", or none if the rows are no table with one."""
    for number, row in enumerate(rows[: _TITLE_ROWS + 1]):
        places = [place for place, cell in enumerate(row) if cell.lower() in _HEADINGS]
        is_table = (number == 0 or len(row) > 1) and all(len(later) == len(row) for later in rows[number:])
        if places and is_table:
            return [later[places[0]] for later in rows[number + 1 :]]
    return []


def _tidied(cell: str) -> str:
    return _BULLET.sub("", " ".join(cell.split())).strip(_AROUND)
