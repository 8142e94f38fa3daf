"""JSON, JSON Lines and Parquet: records with named, typed fields."""

import json
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from fsel.corpus import limits
from fsel.corpus.model import Corpus
from fsel.corpus.readers.columns import Table, cell_text, known_name, table_corpus
from fsel.corpus.readers.decoding import decode
from fsel.corpus.readers.delimited import unfenced
from fsel.corpus.readers.grid import Row, split_header, to_table
from fsel.corpus.readers.labels import Cell
from fsel.corpus.readers.report import Report
from fsel.errors import InputError

_GAP = re.compile(r"(?:\s|,|//[^\n]*)*+")  # what may stand between the values of JSON Lines
_SHAPES = 'Use a list of records, such as [{"text": "…", "label": "…"}], or one record a line.'


def read_json(data: bytes, report: Report) -> Corpus:
    lines, values = [], []
    for line, value in _values(unfenced(decode(data, report))):
        lines.append(line)
        values.append(value)
        limits.check_documents(len(values))
    if not values:
        raise InputError(f"{report.name} is empty. {_SHAPES}")
    if len(values) == 1:
        report.unit, values = "record", _records_in(values[0])
        lines = list(range(1, len(values) + 1))
    if values and all(isinstance(value, list) for value in values):
        rows = [
            Row(line, [str(cell_text(cell)) for cell in value])
            for line, value in zip(lines, values, strict=True)
        ]
        return table_corpus(to_table(*split_header(rows, report)), report)
    for line, value in zip(lines, values, strict=True):
        if not isinstance(value, dict):
            raise InputError(f"The value in {report.places([line])} is not a record. {_SHAPES}")
    return table_corpus(_table(values, lines, report), report)


def read_parquet(data: bytes, report: Report) -> Corpus:
    import pyarrow as pa
    from pyarrow import parquet

    report.unit = "row"
    try:
        source = parquet.ParquetFile(BytesIO(data))
        about = source.metadata
        limits.check_documents(about.num_rows)
        limits.check_unpacked_size(
            sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        )
        # Repeated values are stored once, so the declared size is no bound: measure while reading.
        batches, size = [], 0
        for batch in source.iter_batches(256):
            limits.check_unpacked_size(size := size + batch.nbytes)
            batches.append(batch)
        table = pa.Table.from_batches(batches, source.schema_arrow).flatten()
        columns = [[cell_text(value) for value in column.to_pylist()] for column in table.columns]
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(
            f"{report.name} can't be read as Parquet: it is damaged or cut short. Export it again."
        ) from error
    if not table.num_rows:
        raise InputError(f"{report.name} has no rows.")
    return table_corpus(Table.named(table.column_names, columns, range(1, table.num_rows + 1)), report)


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line."""
    decoder, position, line = json.JSONDecoder(strict=False), 0, 1
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        line += gap[0].count("\n")
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise InputError(
                f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}. Correct it there."
            ) from None
        except (RecursionError, ValueError):
            raise InputError(
                f"The JSON in line {line} is nested too deeply, or has an endless number. {_SHAPES}"
            ) from None
        yield line, value
        line += text.count("\n", gap.end(), position)


def _records_in(value: Any) -> list[Any]:
    """The records of a whole JSON document, in any of the layouts that pandas and web services write."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not value:
        raise InputError(f"The JSON holds no records. {_SHAPES}")
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    if nested := [part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)]:
        same = [part for part in nested if part[0].keys() == max(nested, key=len)[0].keys()]
        return [record for part in same for record in part]  # such as "train" and "test"
    by_column = any(map(known_name, value))
    if all(isinstance(part, list) for part in parts):
        if not by_column:
            return [{"label": label, "text": text} for label, texts in value.items() for text in texts]
        if len(set(map(len, parts))) > 1:
            raise InputError("The JSON's columns differ in length, so its texts and labels can't be matched.")
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if all(isinstance(part, dict) for part in parts) and len(parts) > 1:
        if not by_column and not all(key.isdigit() for key in parts[0]):
            return parts
        rows = dict.fromkeys(key for part in parts for key in part)
        return [{name: part.get(row) for name, part in value.items()} for row in rows]
    inner = [part for part in parts if isinstance(part, dict)]
    return _records_in(inner[0]) if len(inner) == 1 and not by_column else [value]


def _table(records: list[dict[str, Any]], places: Sequence[int], report: Report) -> Table:
    if not records:
        raise InputError(f"{report.name} holds no records. {_SHAPES}")
    flat = [dict(_fields(record)) for record in records]
    names = dict.fromkeys(name for record in flat for name in record)
    if len(names) * len(flat) > limits.MAX_CLASS_TERM_CELLS:
        raise InputError(
            f"The records have {len(names):,} different fields between them, too many for a table. {_SHAPES}"
        )
    return Table.named(names, ([record.get(name, "") for record in flat] for name in names), places)


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Cell]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{name}.")
        else:
            cell = cell_text(value)
            # An escape such as \ud83d without its other half is valid JSON, but can't be shown or saved.
            yield prefix + name, _mended(cell) if isinstance(cell, str) else [_mended(item) for item in cell]


def _mended(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
