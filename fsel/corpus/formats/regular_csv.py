"""The quick way through a CSV file that has no fault. Arrow reads it several times as fast as the `csv` module."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fsel.corpus import limits
from fsel.corpus.decoding import DecodedLines
from fsel.corpus.detect.strays import Row
from fsel.threads import in_threads

_STRETCH_TIMES_WIDTH = 1 << 23  # bytes. Arrow sets a whole stretch's room aside for each column
_MOST_COLUMNS = 200
_LONGEST_RECORD = 1 << 24


def regular_rows(lines: DecodedLines, separator: str, width: int, skips_spaces: bool) -> list[Row] | None:
    """Read all the records that are not blank, exactly as the `csv` module would.

    Return None unless each has ``width`` cells, and every quotation mark stands where the standard has it.
    A file that may be over the limit on documents is left to the other way too, which refuses it in little memory.
    """
    if not separator.isascii() or not 2 <= width <= _MOST_COLUMNS:
        return None
    is_regular = _regular_records(separator, skips_spaces).fullmatch

    def read(stretch: bytes) -> tuple[list[Any], Any, int]:
        columns = _columns(stretch, separator, width) if is_regular(stretch) else []
        return columns, 1 + np.sum([_line_ends(column) for column in columns], axis=0), len(stretch)

    rows: list[Row] = []
    next_line, bytes_read = 1, 0
    stretches = _whole_records(lines.in_utf_8(_STRETCH_TIMES_WIDTH // width))
    for columns, n_lines, n_bytes in in_threads(read, stretches):
        if not columns:
            return None
        bytes_read += n_bytes
        expected_rows = (len(rows) + len(n_lines)) * max(1, (lines.size or 0) / bytes_read)
        if expected_rows > limits.MAX_DOCUMENTS:
            return None
        places = next_line + np.cumsum(n_lines) - n_lines
        next_line += int(n_lines.sum())
        records = map(list, zip(*(column.to_pylist() for column in columns), strict=True))
        rows += filter(Row.is_filled, map(Row, places.tolist(), records))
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
        if len(rest) > _LONGEST_RECORD:  # the mark may never be closed, and the caller will turn this down
            end = len(data)
        rest = data[end:]
        if end:
            yield data[:end]
    if rest:
        yield rest


def _columns(records: bytes, separator: str, width: int) -> list[Any]:
    """Read some records as Arrow's arrays of texts. There are none if they are uneven, or are not valid UTF-8."""
    import pyarrow as pa
    from pyarrow import csv

    names = list(map(str, range(width)))
    try:
        table = csv.read_csv(
            pa.py_buffer(records),
            memory_pool=pa.system_memory_pool(),  # Arrow's own reserves a gigabyte, and holds on to what it has used
            read_options=csv.ReadOptions(use_threads=False, block_size=len(records), column_names=names),
            parse_options=csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            convert_options=csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return []
    return [column.chunk(0) for column in table.combine_chunks().columns]


def _line_ends(cells: Any) -> np.ndarray:
    """Count the line ends in each text of an array. Arrow's own count takes ten times as long."""
    _, offsets, content = cells.buffers()
    places = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n"))
    return np.diff(np.searchsorted(places, np.frombuffer(offsets, np.int32, len(cells) + 1)))
