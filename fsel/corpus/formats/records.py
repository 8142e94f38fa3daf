"""JSON and JSON Lines: records with named, typed fields."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from fsel.corpus import limits
from fsel.corpus.decoding import decode, unfenced
from fsel.corpus.detect.grid import split_header, to_table
from fsel.corpus.detect.strays import Row
from fsel.corpus.detect.tools import label_studio_record
from fsel.corpus.labels import Cell, joined, label_key
from fsel.corpus.read_log import ReadLog
from fsel.corpus.roles import LABEL_NAMES, SPLIT, known_name, split_named
from fsel.corpus.table import Table, cell_text, typed_cell, unused_name
from fsel.errors import InputError
from fsel.wording import counted, quoted

_GAP = re.compile(r"(?:\s|,|//[^\n]*)*+")  # what may stand between the values of JSON Lines
_SHAPES = 'Use a list of records, such as [{"text": "…", "label": "…"}], or one record a line.'


def read_json(data: bytes, log: ReadLog) -> Table:
    text = unfenced(decode(data, log))
    _check_records(text)
    lines, values = [], []
    for line, value in _values(text):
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
            return table_of_records(named, lines, log)
        cells = ([_mended(joined(cell_text(cell))) for cell in value] for value in values)
        rows = [Row(line, row) for line, row in zip(lines, cells, strict=True)]
        return to_table(*split_header(rows, log))
    for line, value in zip(lines, values, strict=True):
        if not isinstance(value, dict):
            raise InputError(f"The value in {log.places([line])} is not a record. {_SHAPES}")
    return table_of_records(values, lines, log)


def _check_records(text: str) -> None:
    """Refuse a JSON text that has too many records.

    They are counted without keeping any, since a record takes ten times as much memory as its text.
    """
    if text.count("{") + text.count("[") <= limits.MAX_DOCUMENTS:
        return
    limits.check_documents(text.count("\n{"))

    def check_lists(record: dict[str, Any]) -> None:
        for value in record.values():
            if type(value) is list:
                limits.check_documents(len(value))

    for _, whole in islice(_values(text, check_lists), 1):
        limits.check_documents(len(whole) if isinstance(whole, list) else 0)


def _values(text: str, on_record: Callable[[dict[str, Any]], Any] | None = None) -> Iterator[tuple[int, Any]]:
    """Yield each top-level JSON value, after the number of the line in which it starts."""
    decoder, position, line = json.JSONDecoder(object_hook=on_record, strict=False), 0, 1
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        line += gap[0].count("\n")
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except InputError:
            raise
        except json.JSONDecodeError as error:
            # A record that is cut off shows only where the next one begins.
            where = (
                f"the record that starts in line {line}" if position and line < error.lineno else "it there"
            )
            raise InputError(
                f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}. Correct {where}."
            ) from None
        except (RecursionError, ValueError):
            raise InputError(
                f"The JSON in line {line} is nested too deeply, or has an endless number. {_SHAPES}"
            ) from None
        yield line, value
        line += text.count("\n", gap.end(), position)


def _records_in(value: Any, log: ReadLog) -> list[Any]:
    """Find the records of a whole JSON document, in any of the layouts that pandas and web services write."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not value:
        raise InputError(f"The JSON holds no records. {_SHAPES}")
    if not log.is_labelled and _is_one_record(value, log):
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    lists = {name: part for name, part in value.items() if isinstance(part, list) and part}
    if groups := {name: part for name, part in lists.items() if isinstance(part[0], dict | list)}:
        return _joined_groups(groups, log)
    if lists and not log.is_labelled and _are_columns(lists, log):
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


def _is_one_record(value: dict[str, Any], log: ReadLog) -> bool:
    """Tell a document, which may have lists of its own such as tags, from a wrapper round a list of documents."""
    texts = {name for name, part in value.items() if isinstance(part, str)}
    is_a_line = not {"jsonl", "ndjson"}.isdisjoint(log.name.lower().split(".")[1:])
    return bool(texts & {"text", *log.text_names} or (texts and is_a_line))


def _are_columns(lists: dict[str, list[Any]], log: ReadLog) -> bool:
    """Tell columns, which have one length, from lists of texts under the names of their classes."""
    has_known_name = any(known_name(name) or name in log.text_names for name in lists)
    are_all_texts = all(any(len(str(item).split()) > 2 for item in part[:20]) for part in lists.values())
    are_classes = len(lists) > 1 and are_all_texts and not has_known_name
    return len({len(part) for part in lists.values()}) == 1 and not are_classes


def _joined_groups(groups: dict[str, list[Any]], log: ReadLog) -> list[Any]:
    """Join lists of like records, such as "train" and "test", into one list.

    If no field is named like a label, and the lists are not splits, each list is a class.
    """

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
    """Turn named lists of values into records.

    Lists of one length are columns if one of them repeats, as labels do. Otherwise each list is a class's texts.
    """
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


def table_of_records(records: list[dict[str, Any]], places: Sequence[int], log: ReadLog) -> Table:
    """Give a column to each field of some records, however deeply it is nested."""
    if not records:
        raise InputError(f"{log.name} holds no records. {_SHAPES}")
    if log.is_labelled:
        records = [_with_lists_opened(label_studio_record(record, log)) for record in records]
    flat = [flat_record(record, cell_text if log.is_labelled else typed_cell) for record in records]
    uses = Counter(name for record in flat for name in record)
    names = _common_fields(uses, len(flat), log) if log.is_labelled else list(uses)
    limits.check_cells(len(names) * len(flat), blank=sum(len(flat) - uses[name] for name in names))
    return Table.named(names, ([record.get(name, "") for record in flat] for name in names), places)


def _common_fields(uses: Counter[str], n_records: int, log: ReadLog) -> list[str]:
    """Return the fields that get a column: all, unless that makes too many blank cells. Then the rarest go."""
    least = 1
    while sum(n_records - count for count in uses.values() if count >= least) > limits.MAX_BLANK_CELLS:
        least *= 2
    if rare := [name for name, count in uses.items() if count < least]:
        log.notes.append(f"Left out {counted(len(rare), 'field')} that fewer than {least:,} records have.")
    return [name for name, count in uses.items() if count >= least]


def _with_lists_opened(value: Any) -> Any:
    """Turn each list of records into one record of lists, or into a map if each is a label with its score.

    >>> _with_lists_opened({"tags": [{"name": "a"}, {"name": "b"}], "cats": [{"label": "c", "score": 0.9}]})
    {'tags': {'name': ['a', 'b']}, 'cats': {'c': 0.9}}
    """
    if isinstance(value, dict):
        if value.keys() == {"choices"}:  # Label Studio's short export wraps several answers, but not one
            return value["choices"]
        return {
            name: part if isinstance(part, str) else _with_lists_opened(part) for name, part in value.items()
        }
    if not isinstance(value, list) or not value or not all(isinstance(item, dict) for item in value):
        return value
    if all(item.keys() in ({"label", "score"}, {"label", "value"}) for item in value):
        return {str(item["label"]): item.get("score", item.get("value")) for item in value}
    lists: dict[str, list[str]] = {}
    for item in value:
        for name, cell in flat_fields({"": _with_lists_opened(item)}):
            lists.setdefault(name.removeprefix("."), []).extend([cell] if isinstance(cell, str) else cell)
    return lists


def flat_record(record: dict[str, Any], as_cell: Callable[[Any], Cell] = cell_text) -> dict[str, Cell]:
    """Give every nested value a name of its own.

    >>> flat_record({"a.b": 1, "a": {"b": 2}})
    {'a.b': '1', 'a.b (2)': '2'}
    """
    flat: dict[str, Cell] = {}
    for name, cell in flat_fields(record, as_cell=as_cell):
        flat[unused_name(name, flat)] = cell
    return flat


def flat_fields(
    record: dict[str, Any], prefix: str = "", as_cell: Callable[[Any], Cell] = cell_text
) -> Iterator[tuple[str, Cell]]:
    """Yield the name and the cell of each field. A nested field gets a dotted name, such as "a.b"."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from flat_fields(value, f"{prefix}{name}.", as_cell)
        else:
            cell = as_cell(value)
            # An escape such as \ud83d without its other half is valid JSON, but can't be shown or saved.
            yield prefix + name, _mended(cell) if isinstance(cell, str) else [_mended(item) for item in cell]


def _mended(text: str) -> str:
    if text.isascii():
        return text
    mended = text.encode(errors="replace").decode()
    return text if mended == text else mended
