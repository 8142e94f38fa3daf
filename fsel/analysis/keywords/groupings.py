"""Ways to put a corpus's documents into groups: by their label, or by any other column."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fsel.corpus import limits
from fsel.corpus.amounts import read_amounts
from fsel.corpus.column_kinds import MOST_NUMBERS, holds_amounts, holds_dates, with_digits
from fsel.corpus.corpus import Corpus
from fsel.corpus.labels import label_key
from fsel.corpus.periods import cut_into_periods
from fsel.corpus.table import matching_column
from fsel.errors import InputError
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted

BLANK, NO_DATE, NO_NUMBER = "(blank)", "(no date)", "(no number)"
VALUES, PERIODS, RANGES = "values", "periods", "ranges"
MOST_RANGES = 5
MOST_COLUMNS = 30  # that are offered, and searched for stand-ins


@dataclass(frozen=True, eq=False)
class Grouping:
    """The documents of a matrix in groups. For keywords, each group plays the part of a class."""

    column: str | None  # None for the label
    title: str  # the column's name, or the label's
    names: list[str]
    codes: np.ndarray  # each document's group, as a position in ``names``
    kind: str = VALUES  # periods and ranges are in their own order, before any group that has none


def grouping_of(matrix: TermMatrix, by: str | None, date_order: str | None = None) -> Grouping:
    """Group the documents by their label, or by the column ``by``.

    Dates are cut into periods, and many different numbers into ranges. The cells with no value are one more group.
    """
    corpus = matrix.corpus
    if not isinstance(by, str | None):
        raise InputError(f"by takes the name of one column, not {by!r:.60}.")
    if by is None or _is_the_label_column(by, corpus):
        return Grouping(None, corpus.label_title, matrix.classes, matrix.codes)
    cells = matrix.cells(by)
    column = matching_column(by, corpus.columns) or by

    if holds_dates(column, cells):
        kind, rest = PERIODS, NO_DATE
        names, codes = cut_into_periods(column, with_digits(cells), date_order)
    elif holds_amounts(column, cells) and len(set(cells)) > MOST_NUMBERS:
        kind, rest = RANGES, NO_NUMBER
        names, codes = _ranges(cells)
    else:
        kind, rest = VALUES, BLANK
        names, codes = _values(cells)
    if (codes < 0).any():
        names, codes = [*names, rest], np.where(codes < 0, len(names), codes)

    if len(names) < 2:
        raise InputError(
            f"Every document has {quoted(names)} under {quoted([column])}. Choose another column."
        )
    if len(names) > limits.MAX_CLASSES:
        raise InputError(
            f"The column {quoted([column])} has {len(names):,} different values, and the limit is "
            f"{limits.MAX_CLASSES:,}. Choose a column whose values repeat."
        )
    return Grouping(column, column, names, codes, kind)


def columns_to_group_by(corpus: Corpus) -> list[str]:
    """List the columns that look fit to group by: those of dates, of amounts, or of values that repeat."""
    columns = []
    for name, cells in corpus.columns.items():
        distinct = set(cells)
        repeats = len(distinct) <= min(limits.MAX_CLASSES, len(cells) / 2)
        if len(distinct) > 1 and (repeats or holds_dates(name, cells) or holds_amounts(name, cells)):
            columns.append(name)
        if len(columns) == MOST_COLUMNS:
            break
    return columns


def other_groupings(matrix: TermMatrix, grouping: Grouping, date_order: str | None) -> list[Grouping]:
    """Group the documents in every other way that works, which includes the label if ``grouping`` is by a column."""
    others = []
    for column in (None, *columns_to_group_by(matrix.corpus)):
        if column != grouping.column:
            with suppress(InputError):
                others.append(grouping_of(matrix, column, date_order))
    return others


def crossed(first: Grouping, second: Grouping, rows: np.ndarray) -> np.ndarray:
    """Count some documents by two groupings at once, as the first's groups × the second's."""
    shape = len(first.names), len(second.names)
    cells = np.ravel_multi_index((first.codes[rows], second.codes[rows]), shape)
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def _is_the_label_column(name: str, corpus: Corpus) -> bool:
    return not matching_column(name, corpus.columns) and bool(matching_column(name, [corpus.label_title]))


def _values(cells: list[str]) -> tuple[list[str], np.ndarray]:
    """Give each value a group, under its commonest spelling. Return the names, and each cell's group or −1."""
    spellings: dict[str, str] = {}
    name_of = {
        cell: spellings.setdefault(label_key(cell), cell) for cell, _ in Counter(cells).most_common() if cell
    }
    names = sorted(spellings.values())
    if names and not np.isnan(amounts := read_amounts(names)).any():
        names = [names[place] for place in np.argsort(amounts, kind="stable")]
    code_of_name = {name: code for code, name in enumerate(names)}
    code_of = {cell: code_of_name[name] for cell, name in name_of.items()}
    return names, np.array([code_of.get(cell, -1) for cell in cells])


def _ranges(cells: list[str]) -> tuple[list[str], np.ndarray]:
    """Cut numbers into ranges of about equally many documents. Return the names, and each cell's range or −1."""
    numbers = pd.Series(read_amounts(cells))
    fifths = np.ceil(numbers.rank(pct=True) * MOST_RANGES)  # equal numbers share a rank, and so a range
    codes, _ = pd.factorize(fifths, sort=True)
    ends = zip(numbers.groupby(fifths).idxmin(), numbers.groupby(fifths).idxmax(), strict=True)
    return [cells[low] if low == high else f"{cells[low]} to {cells[high]}" for low, high in ends], codes
