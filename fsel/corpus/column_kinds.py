"""Telling from a sample of its cells whether a column holds dates or amounts."""

from collections.abc import Sequence

import numpy as np

from fsel.corpus.amounts import read_amounts
from fsel.corpus.dates import looks_like_dates
from fsel.corpus.roles import Column

MOST_NUMBERS = 12  # a column with more different numbers is taken by ranges, and not value by value


def with_digits(cells: Sequence[str]) -> list[str]:
    """Make the cells blank that can be no date and no amount, such as "n/a"."""
    kept = {cell: cell if any(map(str.isdecimal, cell)) else "" for cell in set(cells)}
    return [kept[cell] for cell in cells]


def _sample_with_digits(cells: Sequence[str]) -> list[str]:
    """Sample the filled cells, and keep those with a digit. Keep none unless they are most of the sample."""
    filled = [cell for cell in cells if cell]
    sample = filled[:: len(filled) // 50 + 1]
    kept = [cell for cell in with_digits(sample) if cell]
    return kept if 2 * len(kept) > len(sample) else []


def holds_dates(column: str, cells: Sequence[str]) -> bool:
    """Tell whether a column holds dates. Small numbers under a name such as "month" or "time" are just numbers."""
    sample = _sample_with_digits(cells)
    return bool(sample) and looks_like_dates(column, sample) and not any(len(cell) < 4 for cell in sample)


def holds_amounts(column: str, cells: Sequence[str]) -> bool:
    """Tell whether a column holds numbers that are amounts, and not IDs."""
    sample = _sample_with_digits(cells)
    return (
        bool(sample)
        and not np.isnan(read_amounts(sample)).any()
        and not Column.of(column, sample).is_named(["id"])
    )
