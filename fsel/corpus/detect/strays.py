"""Rows at a table's edges that are no documents. The rows in its middle show what a document looks like."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from fsel.corpus.detect.tools import ORANGE_TYPES
from fsel.corpus.labels import label_key
from fsel.corpus.reading import EDGE
from fsel.corpus.roles import Column

_FEWEST, _SAMPLE, _COLUMNS = 4, 500, 50
_DIGIT = re.compile(r"\d")
_TOTAL = re.compile(
    r"((grand |sub)?total(s|e)?|sum|summe|gesamt\w*|totaal|count)\b[\s\w:=(),.]{0,20}", re.IGNORECASE
)
_TYPES = {*ORANGE_TYPES, "str", "int", "integer", "float", "number", "numeric", "date", "category", "nominal"}
_BRACKETED = re.compile(r"[{\[(<].*[}\])>]")


@dataclass(slots=True)
class Row:
    place: int
    cells: list[str]

    def is_filled(self) -> bool:
        return any(map(str.lstrip, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


@dataclass(frozen=True)
class Body:
    """The rows below a table's header. Those in the middle show what a document looks like."""

    rows: list[Row]

    @cached_property
    def columns(self) -> list[Column]:
        """The columns of the table's middle rows. There are none if there are too few rows to tell."""
        margin = min(EDGE, len(self.rows) // 3)
        middle = self.rows[margin : len(self.rows) - min(margin, 3) : len(self.rows) // _SAMPLE | 1]
        if len(middle) < _FEWEST:
            return []
        width = min(_COLUMNS, max(len(row.cells) for row in middle))
        return [Column.of("", (row.cell(i) for row in middle)) for i in range(width)]

    @property
    def has_classes(self) -> bool:
        """Whether some column could be the label."""
        return any(map(self._has_classes, range(len(self.columns))))

    def has_a_class(self, row: Row, of_words: bool = False) -> bool:
        """Tell whether a row shares a value with another row, in a column that could be the label."""
        return any(
            self._has_classes(i) and not (of_words and column.numeric) and self._recurs(row, i)
            for i, column in enumerate(self.columns)
            if row.cell(i)
        )

    def is_stray(self, row: Row) -> bool:
        """Tell whether a row is no document: it has no class, and two signs of being, say, a heading or a total."""
        cells = {i: cell for i in range(len(self.columns)) if (cell := row.cell(i))}
        is_total = any(_TOTAL.fullmatch(cell) and len(cell.split()) <= 3 for cell in cells.values())
        if not cells or self.has_a_class(row, of_words=is_total):
            return False
        has_new_value = any(_has_few_values(self.columns[i]) and not self._recurs(row, i) for i in cells)
        describes_types = all(cell.lower() in _TYPES or _BRACKETED.fullmatch(cell) for cell in cells.values())
        misfits = sum(_is_misfit(cell, self.columns[i]) for i, cell in cells.items())
        return is_total + has_new_value + describes_types + misfits >= 2

    def _has_classes(self, column: int) -> bool:
        """Tell whether a column has few values, of which at least two repeat. A constant column does not.

        Repeats are counted all over the table, since the middle of a sorted table may have one class only.
        """
        if not _has_few_values(self.columns[column]):
            return False
        uses = Counter(row.cell(column) for row in self.rows[:: len(self.rows) // _SAMPLE | 1])
        return sum(count > 1 for value, count in uses.items() if value) > 1

    def _recurs(self, row: Row, column: int) -> bool:
        cell = row.cell(column)
        if self.columns[column].cells.count(cell) > 2:  # which saves looking through every row
            return True
        others = {other.cell(column) for other in self.rows if other.cells != row.cells}
        return label_key(cell) in map(label_key, others)


def _has_few_values(column: Column) -> bool:
    return column.distinct <= 0.6 * len(column.cells) and column.words < 4


def _is_misfit(cell: str, column: Column) -> bool:
    """Tell whether a cell is out of place in its column.

    That is a word or two among texts, words among numbers or dates, or a question among short values.
    """
    if len(column.cells) < _FEWEST:
        return False
    if column.words >= 4:
        return len(cell.split()) < min(3, *(len(text.split()) for text in column.cells))
    lacks_digits = all(map(_DIGIT.search, column.cells)) and not _DIGIT.search(cell)
    return lacks_digits or (_has_few_values(column) and cell.endswith(("?", ":")))
