"""A column of dates as numbers that sort by time. A date that can be read in two ways is never guessed."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from fsel.errors import InputError, check_choice
from fsel.wording import quoted

DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}

_IN_DIGITS = re.compile(r"(?<![\d:])(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})(?!\d)")
_TIME_WITH_DOTS = re.compile(r"^,? +\d\d?\.\d\d(\.\d\d)?(?!\d)")  # as in 24-02-2015 11.35
_MONTHS = "january february march april may june july august september october november december"
_NUMBER_OF_MONTH = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
_MONTH = rf"(?<![a-z])(?P<m>{'|'.join(_NUMBER_OF_MONTH)})(?![a-z])"
_DAY, _YEAR, _GAP = r"(?<![\d:])(?P<d>\d\d?)", r"(?P<y>\d{4}|\d\d(?![\d:]))", r"[-/., ]{0,2}"
_DAY_AND_MONTH_IN_WORDS = [
    re.compile(rf"{first}{_GAP}{second}{_GAP}{_YEAR}:?", re.IGNORECASE)
    for first, second in ((_DAY, _MONTH), (_MONTH, rf"{_DAY}(?!\d)"))
]
_IN_WORDS = re.compile(rf"{_MONTH}.*\d\d", re.IGNORECASE)
_TIME_ZONE_BY_NAME = re.compile(r" [A-Z]{1,2}[SD]T\b")  # PDT and its like stand for no one offset
_HAS_YEAR = re.compile(r"\d{4}")  # or the parser would take this year
_TIME_NAME = re.compile("date|time|year|month|created|day|epoch", re.IGNORECASE)
_NUMBER = re.compile(r"\d+|\d{5,}\.\d+")  # a year, a spreadsheet's day number, or seconds since 1970
_YEAR_FIRST = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])?")
_MONTH_AND_YEAR = re.compile(r"(\d{1,2})[-/.](\d{4})|(\d{4})[-/.](\d{1,2})")


class AmbiguousDates(InputError):
    """The error for dates that can be read in more than one order.

    ``question`` is for the user, and ``answers`` has what the date in it would be under each order.
    """

    question: str
    answers: dict[str, str]


def looks_like_dates(column: str, cells: Sequence[str]) -> bool:
    """Tell from a quick look at some cells whether a column holds dates, so that a menu can offer it.

    Plain numbers count as dates only under a column name such as "year".
    """
    if all(_NUMBER.fullmatch(cell) or _MONTH_AND_YEAR.fullmatch(cell) for cell in cells):
        return bool(_TIME_NAME.search(column))
    dates = [cell for cell in cells if len(cell) < 45 and (_IN_DIGITS.search(cell) or _IN_WORDS.search(cell))]
    return 2 * len(dates) > len(cells)


def read_dates(column: str, cells: Sequence[str], order: str | None = None) -> np.ndarray:
    """Return each cell's seconds since 1970, or NaN for a blank. Plain numbers, such as years, stand for themselves."""
    import pandas as pd

    distinct = [cell for cell in dict.fromkeys(cells) if cell]
    if stand_for_themselves(distinct):
        return np.array([float(cell or "nan") for cell in cells])
    if all(map(_NUMBER.fullmatch, distinct)):
        width = max(map(len, distinct))
        padded = [cell and cell.zfill(width) for cell in cells]
        return read_dates(column, [cell and f"{cell[:2]}/{cell[2:4]}/{cell[4:]}" for cell in padded], order)
    order = check_choice("date order", order, DATE_ORDERS) if order else _only_order(column, distinct)
    written = pd.Series([_year_first(cell, order) for cell in distinct], dtype=object)
    times = pd.to_datetime(written, format="mixed", utc=True, errors="coerce")
    if times.isna().any():
        cell = distinct[times.isna().argmax()]
        how = f" with the {DATE_ORDERS[order]}" if _IN_DIGITS.search(cell) else ""
        raise InputError(
            f"{quoted([cell])} in the column {quoted([column])} is not a date{how} (document "
            f"{list(cells).index(cell) + 1}). Write it like 2025-04-03, or leave it blank."
        )
    seconds = dict(
        zip(distinct, (times - pd.Timestamp(0, unit="s", tz="UTC")).dt.total_seconds(), strict=True)
    )
    return np.array([seconds.get(cell, np.nan) for cell in cells])


def stand_for_themselves(cells: Sequence[str]) -> bool:
    """Tell whether dates are plain numbers that sort by time. Years do, and a date such as 23072025 doesn't."""
    distinct = set(cells) - {""}
    if not all(map(_NUMBER.fullmatch, distinct)):
        return False
    width = max(map(len, distinct), default=0)
    return width not in (6, 8) or "." in "".join(distinct) or all(map(_YEAR_FIRST.fullmatch, distinct))


def _only_order(column: str, cells: list[str]) -> str:
    """Find the order of day, month and year under which the most cells are dates.

    If several orders are as good, and they disagree about a date, raise `AmbiguousDates` to ask the user.
    """
    matches = [match for cell in cells if not _in_words(cell) and (match := _IN_DIGITS.search(cell))]
    matches = list({match[0]: match for match in matches}.values())
    readings = {order: [_day(match, order) for match in matches] for order in DATE_ORDERS}
    fewest_failures = min(days.count(None) for days in readings.values())
    best = {order: days for order, days in readings.items() if days.count(None) == fewest_failures}
    for match, *days in zip(matches, *best.values(), strict=True):
        if None not in days and len(set(days)) > 1:
            raise _ambiguous(column, match[0], dict(zip(best, days, strict=True)))
    return next(iter(best))


def _in_words(cell: str) -> re.Match[str] | None:
    """Find a whole date whose month is a word, such as 13/Mar/22."""
    return next(filter(None, (pattern.search(cell) for pattern in _DAY_AND_MONTH_IN_WORDS)), None)


def _day(match: re.Match[str], order: str) -> date | None:
    parts = dict(zip("ymd" if len(match[1]) == 4 else order, match.group(1, 3, 4), strict=True))
    return _date(parts["y"], int(parts["m"]), parts["d"])


def _date(written_year: str, month: int, day: str) -> date | None:
    year = int(written_year)
    if len(written_year) == 2:
        year += 2000 if year < 69 else 1900  # as POSIX has it
    try:
        return date(year, month, int(day)) if year >= 1000 else None
    except ValueError:
        return None


def _year_first(cell: str, order: str) -> str | None:
    """Rewrite a date so that a parser can read it in one way only. Return None if the cell is no date."""
    if month := _MONTH_AND_YEAR.fullmatch(cell):
        number = int(month[1] or month[4])
        return f"{month[2] or month[3]}-{number:02}-01" if 1 <= number <= 12 else None
    cell = _TIME_ZONE_BY_NAME.sub("", cell)
    if match := _in_words(cell):
        is_year_first = order == "ymd" and len(match["y"]) == 2 and match.start("d") < match.start("m")
        year, day_of_month = match.group("d", "y") if is_year_first else match.group("y", "d")
        day = _date(year, _NUMBER_OF_MONTH[match["m"].lower()], day_of_month)
    elif match := _IN_DIGITS.search(cell):
        day = _day(match, order)
    else:
        return cell if _HAS_YEAR.search(cell) else None
    time_of_day = _TIME_WITH_DOTS.sub(lambda time: time[0].replace(".", ":"), cell[match.end() :])
    gap = " " if match[0].endswith(":") else ""  # as in a web server's 13/Mar/2022:09:10:00
    return f"{cell[: match.start()]}{day.isoformat()}{gap}{time_of_day}" if day else None


def _ambiguous(column: str, written: str, days: dict[str, date]) -> AmbiguousDates:
    answers = {order: f"{day.day} {day:%B %Y}" for order, day in days.items()}
    question = f"Is {quoted([written])} in the column {quoted([column])} {' or '.join(answers.values())}?"
    options = " or ".join(f"{order} ({DATE_ORDERS[order]})" for order in answers)
    error = AmbiguousDates(f"{question} Set the date order (date_order, --date-order) to {options}.")
    error.question, error.answers = question, answers
    return error
