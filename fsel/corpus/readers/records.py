"""JSON, JSON Lines and Parquet: records with named, typed fields."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any

from fsel.corpus import limits
from fsel.corpus.readers.columns import Table, cell_text
from fsel.corpus.readers.delimited import unfenced
from fsel.corpus.readers.grid import Row, split_header, to_table
from fsel.corpus.readers.labels import Cell, joined, label_key
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.roles import LABEL_NAMES, SPLIT, known_name, split_named
from fsel.corpus.readers.text import decode
from fsel.errors import InputError
from fsel.wording import quoted

_GAP = re.compile(r"(?:\s|,|//[^\n]*)*+")  # what may stand between the values of JSON Lines
_SHAPES = 'Use a list of records, such as [{"text": "…", "label": "…"}], or one record a line.'


def read_json(data: bytes, log: ReadLog) -> Table:
    lines, values = [], []
    for line, value in _values(unfenced(decode(data, log))):
        lines.append(line)
        values.append(value)
        limits.check_documents(len(values))
    if not values:
        raise InputError(f"{log.name} is empty. {_SHAPES}")
    if len(values) == 1:
        log.unit, values = "record", _records_in(values[0], log)
        lines = list(range(1, len(values) + 1))
    if not log.is_labelled and all(isinstance(value, str | None) for value in values):
        values = [{"text": value} for value in values]
    if values and all(isinstance(value, list) for value in values):
        if any(isinstance(cell, list | dict) for value in values for cell in value):
            named = [{f"column {i}": cell for i, cell in enumerate(value, 1)} for value in values]
            return _table(named, lines, log)
        cells = ([_mended(joined(cell_text(cell))) for cell in value] for value in values)
        rows = [Row(line, row) for line, row in zip(lines, cells, strict=True)]
        return to_table(*split_header(rows, log))
    for line, value in zip(lines, values, strict=True):
        if not isinstance(value, dict):
            raise InputError(f"The value in {log.places([line])} is not a record. {_SHAPES}")
    return _table(values, lines, log)


def read_parquet(data: bytes, log: ReadLog) -> Table:
    import pyarrow as pa

    with open_parquet(BytesIO(data), log) as source:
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
        return arrow_table(pa.Table.from_batches(batches, source.schema_arrow), 1)


@contextmanager
def open_parquet(stream: IO[bytes], log: ReadLog) -> Iterator[Any]:
    import pyarrow as pa
    from pyarrow import parquet

    log.unit = "row"
    try:
        source = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        if not source.metadata.num_rows:
            raise InputError(f"{log.name} has no rows.")
        yield source
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(
            f"{log.name} can't be read as Parquet: it is damaged or cut short. Export it again."
        ) from error


def arrow_table(table: Any, first_row: int) -> Table:
    table = table.flatten()
    columns = [[cell_text(value) for value in column.to_pylist()] for column in table.columns]
    return Table.named(table.column_names, columns, range(first_row, first_row + table.num_rows))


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


def _records_in(value: Any, log: ReadLog) -> list[Any]:
    """The records of a whole JSON document, in any of the layouts that pandas and web services write."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not value:
        raise InputError(f"The JSON holds no records. {_SHAPES}")
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    lists = {name: part for name, part in value.items() if isinstance(part, list) and part}
    if groups := {name: part for name, part in lists.items() if isinstance(part[0], dict | list)}:
        return _joined_groups(groups, log)
    if lists and not log.is_labelled and len({len(part) for part in lists.values()}) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if len(lists) > 1:
        return _columns_or_classes(lists, log)
    inner = [part for part in value.values() if isinstance(part, dict)]
    if len(inner) == len(value) > 1 and len({frozenset(part) for part in inner}) == 1:
        if any(map(known_name, inner[0])) or (not any(map(known_name, value)) and len(inner) > len(inner[0])):
            return inner
        return [{name: part[row] for name, part in value.items()} for row in inner[0]]
    if len(inner) == len(value) > 5:  # records by their IDs, not all with the same fields
        return inner
    wraps = inner and not any(map(known_name, value))
    return _records_in(max(inner, key=lambda part: len(str(part))), log) if wraps else [value]


def _joined_groups(groups: dict[str, list[Any]], log: ReadLog) -> list[Any]:
    """Lists of like records, such as "train" and "test". Without a field like a label, the lists are classes."""

    def shape(records: list[Any]) -> set[Any]:
        return set(records[0]) if isinstance(records[0], dict) else {len(records[0])}

    fields = shape(max(groups.values(), key=len))
    alike = {
        name: records for name, records in groups.items() if 2 * len(shape(records) & fields) > len(fields)
    }
    if others := [name for name in groups if name not in alike]:
        log.notes.append(f"Read the records in {quoted(alike)}, not those in {quoted(others)}.")
    unlabelled = not any(label_key(str(name)) in LABEL_NAMES for name in fields)
    are_splits = all(map(split_named, alike))

    def with_list_name(record: Any, name: str) -> Any:
        if not isinstance(record, dict) or len(alike) == 1:
            return record
        if are_splits:
            return record | {SPLIT: record.get(SPLIT, name)}
        return record | {"label": name} if unlabelled else record

    return [with_list_name(record, name) for name, records in alike.items() for record in records]


def _columns_or_classes(lists: dict[str, list[Any]], log: ReadLog) -> list[dict[str, Any]]:
    """Lists of one length are columns if one of them repeats, as labels do. Otherwise each is a class's texts."""
    longest = max(map(len, lists.values()))
    columns = {name: part for name, part in lists.items() if len(part) == longest}
    repeating = [
        len(set(map(str, part))) <= longest * 0.6 and len(str(part[0]).split()) < 4
        for part in columns.values()
    ]
    if len(columns) > 1 and any(repeating):
        if others := [name for name in lists if name not in columns]:
            log.notes.append(f"Left out {quoted(others)}, of another length than the other columns.")
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if any(label_key(name) in LABEL_NAMES for name in lists):
        raise InputError(
            "The JSON's texts and labels differ in number, or no label repeats. Check its lists."
        )
    return [{"label": label, "text": text} for label, texts in lists.items() for text in texts]


def _table(records: list[dict[str, Any]], places: Sequence[int], log: ReadLog) -> Table:
    if not records:
        raise InputError(f"{log.name} holds no records. {_SHAPES}")
    flat = [dict(flat_fields(record)) for record in records]
    names = dict.fromkeys(name for record in flat for name in record)
    if len(names) * len(flat) > limits.MAX_CLASS_TERM_CELLS:
        raise InputError(
            f"The records have {len(names):,} different fields between them, too many for a table. {_SHAPES}"
        )
    return Table.named(names, ([record.get(name, "") for record in flat] for name in names), places)


def flat_fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Cell]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from flat_fields(value, f"{prefix}{name}.")
        else:
            cell = cell_text(value)
            # An escape such as \ud83d without its other half is valid JSON, but can't be shown or saved.
            yield prefix + name, _mended(cell) if isinstance(cell, str) else [_mended(item) for item in cell]


def _mended(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
