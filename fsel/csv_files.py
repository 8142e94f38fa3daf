"""Tables as CSV, in which no text can run as a spreadsheet's formula."""

import re
from collections.abc import Sequence
from operator import ne
from typing import IO, Any

import pandas as pd
import regex

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# A dash alone, or a signed number with any grouping, currency or short unit. It has no operator, call or cell's name.
_CURRENCY = r"(?:\p{Sc}|[A-Z]{3}\b|[A-Z]{1,2}\$\s)"
_NUMBER = r"[.,]?\d[\d.,'’ \xa0\u202f]*+(?:[eE][+-]?\d+)?"
_UNIT = r"(?:[%‰\p{Sc}]|°[CF]?|\p{L}{1,3}\.?)"
_SIGNED_NUMBER = regex.compile(rf" *(?:-+|\+|[+-] ?(?:{_CURRENCY} ?)?{_NUMBER}{_UNIT}?) *")


def inert(cell: Any) -> Any:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula, which keeps it as text."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def csv_bytes(table: pd.DataFrame) -> bytes:
    """Write a table as CSV, in UTF-8 with the byte order mark that Excel needs."""
    return table.map(inert).rename(columns=inert).to_csv(index=False).encode("utf-8-sig")


def write_csv_rows(columns: Sequence[Sequence[str]], stream: IO[bytes]) -> int:
    """Write some columns as rows of CSV, and return how many cells were made `inert`.

    Arrow finds the few cells that may need it, far quicker than a loop.
    """
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow import csv

    written, changed = {}, 0
    for place, column in enumerate(columns):
        cells = pa.array(column, pa.string())
        is_suspect = pc.invert(pc.utf8_is_alnum(pc.utf8_slice_codeunits(cells, 0, 1)))
        suspects = cells.filter(is_suspect).to_pylist()
        safe = list(map(inert, suspects))
        changed += sum(map(ne, safe, suspects))
        written[str(place)] = pc.replace_with_mask(cells, is_suspect, pa.array(safe, pa.string()))
    csv.write_csv(pa.table(written), stream, csv.WriteOptions(include_header=False))
    return changed
