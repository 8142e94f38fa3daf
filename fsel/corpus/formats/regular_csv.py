"""The quick way through a CSV file that has no fault. Arrow reads it several times as fast as the `csv` module."""

import re
from collections.abc import Iterator

import numpy as np

from fsel.corpus import limits
from fsel.corpus.decoding import DecodedLines
from fsel.corpus.detect.strays import Row
from fsel.corpus.reading import EDGE

_STRETCH = 1 << 22  # characters
_MOST_COLUMNS = 200  # Arrow is slow to set up a column


def regular_rows(lines: DecodedLines, separator: str) -> list[Row] | None:
    """Read all the records, exactly as the `csv` module would, but for the blank ones.

    Return None unless they have equally many cells, and every quotation mark stands where the standard has it.
    """
    if not separator.isascii():
        return None
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow import csv

    # Arrow would take "a"b for ab, where the csv module reports a fault.
    inside = rf"[^{re.escape(separator)}\n]"
    is_well_quoted = re.compile(
        rf'(?:[^"]*+(?<!{inside})"[^"]*+(?:""[^"]*+)*+"(?!{inside}))*+[^"]*+'
    ).fullmatch
    parsing = csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False)
    as_texts = csv.ConvertOptions(column_types={f"f{i}": pa.string() for i in range(_MOST_COLUMNS)})

    rows: list[Row] = []
    next_line = 1
    for stretch in _whole_records(lines):
        if not is_well_quoted(stretch) or stretch.startswith("\ufeff"):
            return None
        data = stretch.encode(errors="surrogatepass")
        reading = csv.ReadOptions(use_threads=False, block_size=len(data) + 1, autogenerate_column_names=True)
        try:
            table = csv.read_csv(
                pa.py_buffer(data), read_options=reading, parse_options=parsing, convert_options=as_texts
            )
        except pa.ArrowInvalid:
            return None
        if not 2 <= table.num_columns <= _MOST_COLUMNS:
            return None
        n_lines = 1 + np.sum(
            [pc.count_substring(column, "\n").to_numpy() for column in table.columns], axis=0
        )
        places = next_line + np.cumsum(n_lines) - n_lines
        next_line += int(n_lines.sum())
        records = zip(places.tolist(), *(column.to_pylist() for column in table.columns), strict=True)
        rows += [Row(place, cells) for place, *cells in records if any(map(str.strip, cells))]
        limits.check_documents(len(rows) - EDGE)
    return rows


def _whole_records(lines: DecodedLines) -> Iterator[str]:
    """Yield stretches of a file that end where a record does, which is at a line end outside any quotation."""
    rest = ""
    for stretch in lines.stretches(_STRETCH):
        text = rest + stretch
        end, n_marks = len(text), text.count('"')
        while n_marks % 2:  # back to the start of the line in which the last mark stands
            line_start = text.rfind("\n", 0, text.rfind('"', 0, end)) + 1
            end, n_marks = line_start, n_marks - text.count('"', line_start, end)
        if len(rest) > 4 * _STRETCH:  # a mark that is never closed, which the caller will turn down
            end = len(text)
        rest = text[end:]
        if end:
            yield text[:end]
    if rest:
        yield rest
