"""Ways to put a corpus's documents into groups: by their label, or by any other column."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fsel.corpus import limits
from fsel.corpus.amounts import read_amounts
from fsel.corpus.corpus import Corpus
from fsel.corpus.dates import looks_like_dates
from fsel.corpus.labels import label_key
from fsel.corpus.periods import cut_into_periods
from fsel.corpus.roles import Column
from fsel.corpus.table import matching_column
from fsel.errors import InputError
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted

BLANK, NO_DATE, NO_NUMBER = "(blank)", "(no date)", "(no number)"
VALUES, PERIODS, RANGES = "values", "periods", "ranges"
MOST_NUMBERS = 12  # a column with more different numbers is cut into ranges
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
        return Grouping(None, label_title(corpus), matrix.classes, matrix.codes)
    cells = matrix.cells(by)
    column = matching_column(by, corpus.columns) or by

    if _holds_dates(column, cells):
        kind, rest = PERIODS, NO_DATE
        names, codes = cut_into_periods(column, _with_digits(cells), date_order)
    elif _holds_amounts(column, cells) and len(set(cells)) > MOST_NUMBERS:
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
        if len(distinct) > 1 and (repeats or _holds_dates(name, cells) or _holds_amounts(name, cells)):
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


def label_title(corpus: Corpus) -> str:
    """Give the name of the label's column. A corpus that was no table has none."""
    return str(corpus.decided("label_column") or "label")


def _is_the_label_column(name: str, corpus: Corpus) -> bool:
    return not matching_column(name, corpus.columns) and bool(matching_column(name, [label_title(corpus)]))


def _with_digits(cells: list[str]) -> list[str]:
    """Make the cells blank that can be no date and no amount, such as "n/a"."""
    kept = {cell: cell if any(map(str.isdecimal, cell)) else "" for cell in set(cells)}
    return [kept[cell] for cell in cells]


def _sample_with_digits(cells: list[str]) -> list[str]:
    """Sample the filled cells, and keep those with a digit. Keep none unless they are most of the sample."""
    filled = [cell for cell in cells if cell]
    sample = filled[:: len(filled) // 50 + 1]
    with_digits = [cell for cell in _with_digits(sample) if cell]
    return with_digits if 2 * len(with_digits) > len(sample) else []


def _holds_dates(column: str, cells: list[str]) -> bool:
    """Tell whether a column holds dates. Small numbers under a name such as "month" or "time" are just numbers."""
    sample = _sample_with_digits(cells)
    return bool(sample) and looks_like_dates(column, sample) and not any(len(cell) < 4 for cell in sample)


def _holds_amounts(column: str, cells: list[str]) -> bool:
    """Tell whether a column holds numbers that are amounts, and not IDs."""
    sample = _sample_with_digits(cells)
    return (
        bool(sample)
        and not np.isnan(read_amounts(sample)).any()
        and not Column.of(column, sample).is_named(["id"])
    )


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
