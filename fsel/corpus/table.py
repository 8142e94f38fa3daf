"""The table of cells that every format is read into."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any

from fsel.corpus import limits
from fsel.corpus.labels import Cell, joined, label_key
from fsel.corpus.roles import Column
from fsel.errors import InputError
from fsel.wording import quoted

_SAMPLE = 2_000


@dataclass(frozen=True)
class Table:
    """Named columns of cells, with each row's place in its file."""

    columns: dict[str, Sequence[Cell]]
    places: Sequence[object]
    header: list[str]  # the names as they were written
    arrays: Sequence[Any] = field(
        default=(), compare=False
    )  # of a Parquet file to be labelled: its own columns

    @classmethod
    def named(
        cls, names: Iterable[str], columns: Iterable[Sequence[Cell]], places: Sequence[object]
    ) -> "Table":
        """Build a table with a unique name for each column.

        A blank name becomes "column 3", and a repeated one "text (3)".
        """
        header = list(names)
        limits.check_columns(len(header))
        table: dict[str, Sequence[Cell]] = {}
        for number, (name, column) in enumerate(zip(header, columns, strict=True), 1):
            name = name.strip() or f"column {number}"
            table[unused_name(name, table)] = column
        return cls(table, places, header)

    def rows(self, which: slice) -> "Table":
        columns = {name: cells[which] for name, cells in self.columns.items()}
        return Table(columns, self.places[which], self.header)

    def take(self, rows: Sequence[int]) -> "Table":
        columns = {name: [cells[row] for row in rows] for name, cells in self.columns.items()}
        return Table(dict(columns), [self.places[row] for row in rows], self.header)

    def without(self, name: str) -> "Table":
        columns = {other: cells for other, cells in self.columns.items() if other != name}
        return Table(columns, self.places, list(columns))

    def sample(self) -> "Table":
        """Return evenly spaced rows from all over the table. The step is odd, since classes often take turns."""
        return self.rows(slice(None, None, len(self.places) // _SAMPLE | 1))

    def profile(self, name: str) -> Column:
        """Return a column as a `Column`, which says what its cells are like."""
        return Column.of(name, map(joined, self.columns[name]))

    def find(self, name: str) -> str:
        """Return the name of the column that a user means, or raise an error if there is none."""
        return find_column(name, self.columns)

    def find_all(self, names: Sequence[str]) -> list[str]:
        """Return the names of the columns that a user means. Several may be typed as one, with commas between."""
        if len(names) == 1 and label_key(names[0]) not in map(label_key, self.columns):
            names = [name.strip() for name in names[0].split(",")]
        return list(dict.fromkeys(map(self.find, names)))

    def texts(self, names: Sequence[str]) -> list[str]:
        """Return each row's text: its cells in the named columns, on a line each."""
        if len(names) == 1:
            return [cell if isinstance(cell, str) else joined(cell) for cell in self.columns[names[0]]]
        rows = zip(*(self.columns[name] for name in names), strict=True)
        return ["\n".join(text for cell in row if (text := joined(cell).strip())) for row in rows]


def cell_text(value: Any) -> Cell:
    """Write a typed value from a sheet, JSON or Parquet as it would stand in a CSV file. A list stays a list."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # NaN differs from itself
        return ""
    if isinstance(value, list | tuple):
        return [joined(cell_text(item)) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


class TypedCell(str):
    """A cell that keeps its typed value, such as a number, beside its text.

    It is used in a file to be labelled, so that a format with types can be given the value back.
    """

    value: Any

    def __new__(cls, text: str, value: Any = None) -> "TypedCell":
        cell = super().__new__(cls, text)
        cell.value = value
        return cell


MISSING = TypedCell("")


def typed_cell(value: Any) -> Cell:
    """Give what `cell_text` gives, but keep the value with its text. A list of other than texts is written as JSON."""
    if isinstance(value, list | tuple | dict):
        if not isinstance(value, dict) and all(isinstance(item, str) for item in value):
            return list(value)
        return TypedCell(json.dumps(value, ensure_ascii=False, default=str), value)
    text = joined(cell_text(value))
    if isinstance(value, str | bytes):
        return text
    return TypedCell(text, value) if text else MISSING


def matching_column(name: str, names: Collection[str]) -> str | None:
    """Return the one of ``names`` that a user means, whatever its case and spacing, or None if none matches."""
    if name in names:
        return name
    return next((column for column in names if label_key(column) == label_key(name)), None)


def find_column(name: str, names: Collection[str]) -> str:
    """Return the one of ``names`` that a user means, or raise an error that lists them."""
    column = matching_column(name, names)
    if column is None:
        raise InputError(f"There is no column {quoted([name])}. The columns are {quoted(names, 20)}.")
    return column


def unused_name(name: str, earlier: Collection[str]) -> str:
    """Return a name that no earlier column has, by adding the column's number if need be.

    >>> unused_name("text", ["id", "text"])
    'text (3)'
    """
    while name in earlier:
        name = f"{name} ({len(earlier) + 1})"
    return name
