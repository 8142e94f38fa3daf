"""Cutting a column of dates into periods, such as days or months."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from fsel.corpus.dates import read_dates, stand_for_themselves
from fsel.errors import InputError
from fsel.wording import quoted

MOST_PERIODS = 16
FEWEST_DOCUMENTS = 30  # in an average period


def _day(time: pd.Timestamp) -> str:
    return f"{time.day} {time:%b %Y}"


# From the shortest to the longest: pandas's name for a period, and how to name one by its start.
_PERIODS: dict[str, Callable[[pd.Timestamp], str]] = {
    "h": lambda start: f"{_day(start)}, {start:%H}:00",
    "D": _day,
    "W": lambda start: f"Week of {_day(start)}",
    "M": lambda start: f"{start:%b %Y}",
    "Q": lambda start: f"Q{start.quarter} {start.year}",
    "Y": lambda start: str(start.year),
}


def cut_into_periods(
    column: str, cells: Sequence[str], date_order: str | None
) -> tuple[list[str], np.ndarray]:
    """Cut dates into the shortest periods of which there are not too many.

    Return the names of the periods that have a document, in order, and each cell's period, or −1 for a blank.

    >>> names, periods = cut_into_periods("sent", ["2025-01-31", "", "2025-03-02", "2025-01-05"], None)
    >>> names, periods.tolist()
    (['Jan 2025', 'Mar 2025'], [0, -1, 1, 0])
    """
    times = read_times(column, cells, date_order)
    most = np.clip(len(cells) // FEWEST_DOCUMENTS, 2, MOST_PERIODS)
    lengths = list(_PERIODS)
    for length in lengths[lengths.index(_precision(times)) :]:
        codes, periods = pd.factorize(times.to_period(length), sort=True)
        if len(periods) <= most:
            break
    if len(periods) <= MOST_PERIODS:
        return [_PERIODS[length](period.start_time) for period in periods], codes
    codes, decades = pd.factorize(times.year // 10, sort=True)
    return [f"{decade:.0f}0s" for decade in decades], codes


def _precision(times: pd.DatetimeIndex) -> str:
    """Tell whether dates are given to the year, the month, the day, or more finely. No period is shorter than that."""
    given = times.dropna()
    return next((length for length in "YMD" if (given.to_period(length).to_timestamp() == given).all()), "h")


def read_times(column: str, cells: Sequence[str], date_order: str | None) -> pd.DatetimeIndex:
    """Read dates. What a plain number counts is told by its size."""
    numbers = pd.Series(read_dates(column, cells, date_order))
    largest = numbers.max()
    try:
        if not stand_for_themselves(cells) or 1e8 <= largest < 1e11:
            return pd.DatetimeIndex(pd.to_datetime(numbers, unit="s"))
        if largest >= 1e11:
            return pd.DatetimeIndex(pd.to_datetime(numbers, unit="ms"))
        if 1e4 <= largest < 1e5:  # a spreadsheet's day number
            return pd.DatetimeIndex(pd.to_datetime(numbers, unit="D", origin="1899-12-30"))
        layout = "%Y" if largest < 1e4 else "%Y%m" if largest < 1e6 else "%Y%m%d"
        return pd.DatetimeIndex(pd.to_datetime(numbers.astype("Int64").astype("string"), format=layout))
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(
            f"The numbers in the column {quoted([column])} are no dates. Write them like 2025-04-03."
        ) from error
