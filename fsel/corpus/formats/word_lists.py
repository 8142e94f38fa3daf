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
    if any(len(line) > MOST_WORDS * LONGEST_WORD for line in lines):
        raise InputError(f"A list may have up to {MOST_WORDS:,} words, and this text is far longer.")
    rows = [
        [_tidied(cell) for cell in next(csv.reader([_SEPARATOR.sub(",", line)], skipinitialspace=True))]
        for line in lines
    ]
    cells = [cell for row in rows for cell in row]
    if len(rows) > 1 and (
        headed := [place for place, cell in enumerate(rows[0]) if cell.lower() in _HEADINGS]
    ):
        cells = [row[headed[0]] for row in rows[1:] if headed[0] < len(row)]
    elif len(cells) == 1:
        cells = [_tidied(word) for word in cells[0].split()]
    words = tuple(dict.fromkeys(filter(None, cells)))
    if len(words) > MOST_WORDS:
        raise InputError(f"A list may have up to {MOST_WORDS:,} words, and this one has {len(words):,}.")
    if any(len(word) > LONGEST_WORD for word in words):
        raise InputError(
            f"An entry has over {LONGEST_WORD} characters. Put commas or line ends between the words."
        )
    return words


def _tidied(cell: str) -> str:
    return _BULLET.sub("", " ".join(cell.split())).strip(_AROUND)
