"""Labelled rows as CSV, Excel, Parquet or JSON Lines, written a batch at a time.

Each writer takes the batches and a stream, and returns how many cells it gave an apostrophe. Only CSV needs any.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from decimal import Decimal
from math import isfinite
from typing import IO, Any

from fsel.corpus.table import TypedCell
from fsel.csv_files import write_csv_rows
from fsel.errors import InputError
from fsel.model.labelling import ADDED, Labelled

CSV, EXCEL = ".csv", ".xlsx"
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS, _EXCEL_DIGITS = 1_048_575, 16_384, 32_767, 15
# XML has no control characters, so a workbook writes them as _x0007_. A text that looks like that is escaped too.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_csv(batches: Iterable[Labelled], stream: IO[bytes]) -> int:
    """Write the rows as CSV, in UTF-8 with the byte order mark that Excel needs."""
    made_inert = 0
    for number, batch in enumerate(batches):
        if number == 0:
            stream.write(codecs.BOM_UTF8)
            made_inert += write_csv_rows([[name] for name in batch.header], stream)
        made_inert += write_csv_rows(batch.columns, stream)
    return made_inert


def write_json_lines(batches: Iterable[Labelled], stream: IO[bytes]) -> int:
    for batch in batches:
        for row in _rows(batch, _json_value):
            line = json.dumps(dict(zip(batch.names, row, strict=True)), ensure_ascii=False, default=str)
            stream.write(f"{line}\n".encode(errors="replace"))
    return 0


def write_parquet(batches: Iterable[Labelled], stream: IO[bytes]) -> int:
    """Give a Parquet file its own columns back. Those of any other file are text."""
    import pyarrow as pa
    from pyarrow import parquet

    with ExitStack() as stack:
        writer = None
        for batch in batches:
            file_columns = batch.arrays or [
                pa.array(cells, pa.string()) for cells in batch.columns[: -len(ADDED)]
            ]
            kinds = pa.string(), pa.float64(), pa.string()
            added = [pa.array(values, kind) for values, kind in zip(_added(batch), kinds, strict=True)]
            table = pa.table([*file_columns, *added], batch.names)
            writer = writer or stack.enter_context(parquet.ParquetWriter(stream, table.schema))
            writer.write_table(table)
    return 0


def write_excel(batches: Iterable[Labelled], stream: IO[bytes]) -> int:
    with writing_sheet("Labelled rows", stream) as (sheet, as_cell):
        n_rows = 0
        for batch in batches:
            if n_rows == 0:
                sheet.append([as_cell(name) for name in batch.header])
            n_rows += len(batch.confidence)
            if reason := why_not_excel(n_rows, len(batch.header), longest_cell(batch)):
                raise InputError(f"{reason} Write CSV, Parquet or JSON Lines instead.")
            for row in _rows(batch, as_cell):
                sheet.append(row)
    return 0


@contextmanager
def writing_sheet(title: str, stream: IO[bytes]) -> Iterator[tuple[Any, Callable[[str], Any]]]:
    """Give a sheet to append rows to, and the function that makes a cell of a text. It is saved in the end."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def as_cell(text: str) -> Any:
        if isinstance(text, TypedCell) and _fits_excel(text.value):
            return text.value
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
        cell.data_type = "s"  # or it would be taken for a formula if it starts with =
        return cell if text else None

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    try:
        yield sheet, as_cell
    finally:
        sheet.close()
    book.save(stream)


WRITERS: dict[str, Callable[[Iterable[Labelled], IO[bytes]], int]] = {
    CSV: write_csv,
    EXCEL: write_excel,
    ".parquet": write_parquet,
    ".jsonl": write_json_lines,
}


def longest_cell(batch: Labelled) -> int:
    return max(max(map(len, cells)) for cells in batch.columns)


def why_not_excel(n_rows: int, n_columns: int, n_characters: int) -> str:
    """Name the limit of a sheet that a table is over, or give "" if it fits."""
    sizes = [
        (n_rows, _EXCEL_ROWS, "rows below its header"),
        (n_columns, _EXCEL_COLUMNS, "columns"),
        (n_characters, _EXCEL_CHARACTERS, "characters in a cell"),
    ]
    reasons = (f"An Excel sheet holds at most {most:,} {what}." for size, most, what in sizes if size > most)
    return next(reasons, "")


def _rows(batch: Labelled, as_value: Callable[[str], Any]) -> Iterator[tuple[Any, ...]]:
    """Give each row's values, where ``as_value`` makes one from a text."""
    labels, confidence, words = _added(batch)
    file_columns = [map(as_value, cells) for cells in batch.columns[: -len(ADDED)]]
    labels = [label and as_value(label) for label in labels]
    return zip(*file_columns, labels, confidence, map(as_value, words), strict=True)


def _added(batch: Labelled) -> tuple[list[Any], list[Any], list[Any]]:
    """Give the added columns, with the confidence as a number. A blank text has no label and no confidence."""
    labels, confidence, words = batch.columns[-len(ADDED) :]
    return [label or None for label in labels], [float(c) if c else None for c in confidence], list(words)


def _json_value(text: str) -> Any:
    if not isinstance(text, TypedCell):
        return text
    is_infinite = isinstance(text.value, float) and not isfinite(text.value)
    return str(text) if is_infinite or isinstance(text.value, date) else text.value


def _fits_excel(value: Any) -> bool:
    """Tell whether a sheet can hold a value as it is. A long number would lose its last digits."""
    if isinstance(value, date):
        return value.year >= 1900 and getattr(value, "tzinfo", None) is None
    if isinstance(value, int | Decimal):
        return len(Decimal(value).as_tuple().digits) <= _EXCEL_DIGITS
    return isinstance(value, float) and isfinite(value)
