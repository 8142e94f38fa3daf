"""Conditions on a corpus's rows, such as ``airline=United`` or ``agreement>=0.7``. They are data, and never code."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fsel.corpus.amounts import read_amounts
from fsel.corpus.column_kinds import holds_dates, with_digits
from fsel.corpus.corpus import Corpus
from fsel.corpus.labels import label_key
from fsel.corpus.periods import read_times
from fsel.corpus.table import matching_column
from fsel.errors import InputError
from fsel.wording import quoted

_SIGN = re.compile(r"[<>!=]=|[<>=]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([ T]\d\d:\d\d(:\d\d)?)?)?)?")
_TIME_ZONE = re.compile(r"(\d:\d\d(?:\.\d+)?) ?(?:Z|[+-]\d\d:?\d\d)")


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    value: str

    def __str__(self) -> str:
        return self.column + self.sign + (" " if self.value.startswith("=") else "") + self.value


def columns_of(corpus: Corpus) -> dict[str, list[str]]:
    """Give the columns that a condition may be on: the label, and all the others but the text."""
    return {corpus.label_title: corpus.labels} | corpus.columns


def read_condition(text: str, columns: Collection[str]) -> Condition | None:
    """Read a condition, or give None if it is on none of these columns. A column's name may have a sign in it.

    >>> read_condition("Age >=18", ["age"]), read_condition("a=b=c", ["a=b"]).value
    (Condition(column='age', sign='>=', value='18'), 'c')
    """
    signs = list(_SIGN.finditer(text))
    if not signs:
        raise InputError(f"{quoted([text])} is no condition. Write it like airline=United or agreement>=0.7.")
    for sign in signs:
        if column := matching_column(text[: sign.start()].strip(), columns):
            return Condition(column, sign[0].replace("==", "="), text[sign.end() :].strip())
    return None


def check_condition(text: str, corpus: Corpus) -> None:
    """Refuse a condition on a column that the corpus lacks, or on a value that no row has."""
    columns = columns_of(corpus)
    if (condition := read_condition(text, columns)) is None:
        raise InputError(f"The condition {quoted([text])} names no column. They are {quoted(columns, 20)}.")
    cells = columns[condition.column]
    if condition.sign in _COMPARISONS or _is_on_dates(condition, cells):
        return
    present = set(map(label_key, set(cells)))
    if absent := [value for value in _values(condition.value, present) if label_key(value) not in present]:
        if holds_dates(condition.column, cells):
            raise InputError(
                f"{quoted([condition.column])} holds dates. Write one for each condition, like 2025-04-03."
            )
        raise InputError(
            f"No row has {quoted(absent)} under {quoted([condition.column])}. "
            f"It has {quoted(sorted(set(cells)), 12)}."
        )


def rows_that_meet(texts: Sequence[str], corpus: Corpus, date_order: str | None) -> np.ndarray:
    """Mark the rows that meet every condition. Of several with ``=`` on one column, they need meet only one."""
    columns, n_rows = columns_of(corpus), len(corpus.labels)
    keep = np.ones(n_rows, bool)
    has_a_value: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(n_rows, bool))
    for condition in filter(None, (read_condition(text, columns) for text in texts)):
        meets = _meets(condition, columns[condition.column], date_order)
        if condition.sign == "=":
            has_a_value[condition.column] |= meets
        else:
            keep &= meets
    return np.logical_and.reduce([keep, *has_a_value.values()])


def in_words(texts: Sequence[str], corpus: Corpus) -> str:
    """Join some conditions with "and", and those that are alternatives with "or"."""
    alternatives = defaultdict(list)
    for text in texts:
        condition = read_condition(text, columns_of(corpus))
        alternatives[condition.column if condition and condition.sign == "=" else text].append(quoted([text]))
    return ", and ".join(" or ".join(some) for some in alternatives.values())


def times_as_written(column: str, cells: Sequence[str], date_order: str | None) -> pd.DatetimeIndex:
    """Read a column's dates without their time zones, so that a row falls on the day that its cell shows."""
    return read_times(column, [_TIME_ZONE.sub(r"\1", cell) for cell in with_digits(cells)], date_order)


def _meets(condition: Condition, cells: list[str], date_order: str | None) -> np.ndarray:
    if _is_on_dates(condition, cells):
        return _meets_date(condition, times_as_written(condition.column, cells, date_order))
    if condition.sign in _COMPARISONS:
        return _meets_number(condition, cells)
    key_of = {cell: label_key(cell) for cell in set(cells)}
    wanted = set(map(label_key, _values(condition.value, set(key_of.values()))))
    has_it = np.array([key_of[cell] in wanted for cell in cells])
    return has_it if condition.sign == "=" else ~has_it


def _values(written: str, present: Collection[str]) -> list[str]:
    """Take what is written as one value if the column has it. Otherwise commas part several, which may be quoted."""
    if label_key(written) in present:
        return [written]
    if label_key(written.strip("\"'")) in present:
        return [written.strip("\"'")]
    return [part.strip().strip("\"'") for part in written.split(",")]


def _is_on_dates(condition: Condition, cells: list[str]) -> bool:
    return bool(_DATE.fullmatch(condition.value)) and holds_dates(condition.column, cells)


def _meets_date(condition: Condition, times: pd.DatetimeIndex) -> np.ndarray:
    """Compare times with a year, a month, a day or a minute, taken whole. So ``<=`` a day includes its evening."""
    try:
        period = pd.Period(condition.value)
        start, end = period.start_time, period.end_time
    except ValueError as error:
        raise InputError(f"{quoted([condition.value])} is no date. Write it like 2025-04-03.") from error
    if condition.sign in _COMPARISONS:
        return _COMPARISONS[condition.sign](times, start if condition.sign in ("<", ">=") else end)
    is_within = (start <= times) & (times <= end)
    return is_within if condition.sign == "=" else ~is_within


def _meets_number(condition: Condition, cells: list[str]) -> np.ndarray:
    """Compare numbers. A cell that is no number meets no range."""
    numbers, (bound,) = read_amounts(cells), read_amounts([condition.value])
    if holds_dates(condition.column, cells) and (np.isnan(bound) or np.isnan(numbers).all()):
        raise InputError(f"{quoted([condition.column])} holds dates. Write the limit like 2025-04-03.")
    if np.isnan(numbers).all():
        raise InputError(f"{quoted([condition.column])} holds no numbers or dates. Use = or != on it.")
    if np.isnan(bound):
        raise InputError(f"{quoted([condition.value])} is no number. Write it like 0.7.")
    compare: Callable[[np.ndarray, float], np.ndarray] = _COMPARISONS[condition.sign]
    return compare(numbers, bound)
