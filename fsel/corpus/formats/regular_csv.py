"""The quick way through a CSV file that has no fault. Arrow reads it several times as fast as the `csv` module."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fsel.corpus import limits
from fsel.corpus.decoding import DecodedLines
from fsel.corpus.detect.strays import Row
from fsel.corpus.reading import EDGE
from fsel.threads import in_threads

_STRETCH = 1 << 22  # bytes
_MOST_COLUMNS = 200  # Arrow is slow to set up a column


def regular_rows(lines: DecodedLines, separator: str, skips_spaces: bool = False) -> list[Row] | None:
    """Read all the records that are not blank, exactly as the `csv` module would.

    Return None unless they have equally many cells, and every quotation mark stands where the standard has it.
    """
    import pyarrow as pa

    if not separator.isascii():
        return None
    is_regular = _regular_records(separator, skips_spaces).fullmatch

    def read(stretch: bytes) -> tuple[list[Any], Any]:
        columns = _columns(stretch, separator) if is_regular(stretch) else []
        return columns, 1 + np.sum([_line_ends(column) for column in columns], axis=0)

    rows: list[Row] = []
    next_line = 1
    for columns, n_lines in in_threads(read, _whole_records(lines.in_utf_8(_STRETCH))):
        if not columns:
            return None
        places = next_line + np.cumsum(n_lines) - n_lines
        next_line += int(n_lines.sum())
        records = map(list, zip(*(column.to_pylist() for column in columns), strict=True))
        rows += filter(Row.is_filled, map(Row, places.tolist(), records))
        limits.check_documents(len(rows) - EDGE)
    pa.default_memory_pool().release_unused()  # what the threads have used
    return rows


def _regular_records(separator: str, skips_spaces: bool) -> re.Pattern[bytes]:
    """Make the pattern for records that Arrow and the `csv` module read alike.

    Arrow would take "a"b for ab, where the module reports a fault. It can't skip the spaces that open a cell.
    And it would drop a byte-order mark from the start of any stretch.
    """
    edge = rf"{re.escape(separator)}\n"
    quoted = rf'(?<![^{edge}])"[^"]*+(?:""[^"]*+)*+"(?![^{edge}])'
    unquoted = rf'(?! )(?:[^"{edge}]++|[{edge}](?! ))*+' if skips_spaces else '[^"]*+'
    return re.compile(f"(?!\ufeff){unquoted}(?:{quoted}{unquoted})*+".encode())


def _whole_records(stretches: Iterable[bytes]) -> Iterator[bytes]:
    """Cut stretches of whole lines anew, so that each ends where a record does: outside any quotation."""
    rest = b""
    for stretch in stretches:
        data = rest + stretch
        end, n_marks = len(data), np.count_nonzero(np.frombuffer(data, np.uint8) == ord('"'))
        while n_marks % 2:  # go back to the start of the line in which the last mark stands
            line_start = data.rfind(b"\n", 0, data.rfind(b'"', 0, end)) + 1
            end, n_marks = line_start, n_marks - data.count(b'"', line_start, end)
        if len(rest) > 4 * _STRETCH:  # the mark may never be closed, and the caller will turn this down
            end = len(data)
        rest = data[end:]
        if end:
            yield data[:end]
    if rest:
        yield rest


def _columns(records: bytes, separator: str) -> list[Any]:
    """Read some records as Arrow's arrays of texts. There are none if they are uneven, or are not valid UTF-8."""
    import pyarrow as pa
    from pyarrow import csv

    try:
        table = csv.read_csv(
            pa.py_buffer(records),
            read_options=csv.ReadOptions(
                use_threads=False, block_size=len(records), autogenerate_column_names=True
            ),
            parse_options=csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            convert_options=csv.ConvertOptions(
                column_types={f"f{i}": pa.string() for i in range(_MOST_COLUMNS)}
            ),
        )
    except pa.ArrowInvalid:
        return []
    if not 2 <= table.num_columns <= _MOST_COLUMNS:
        return []
    return [column.chunk(0) for column in table.combine_chunks().columns]


def _line_ends(cells: Any) -> np.ndarray:
    """Count the line ends in each text of an array. Arrow's own count takes ten times as long."""
    _, offsets, content = cells.buffers()
    places = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n"))
    return np.diff(np.searchsorted(places, np.frombuffer(offsets, np.int32, len(cells) + 1)))
