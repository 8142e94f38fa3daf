"""What else differs between periods, and so may be the real cause of a word's rise or fall."""

from dataclasses import dataclass

import numpy as np

from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.groupings import NO_DATE, PERIODS, Grouping, crossed
from fsel.analysis.keywords.statistics import Tables, plain_z
from fsel.corpus.roles import name_words

LEAST_CHANGE = 0.2  # in a value's share of the documents
BEYOND_CHANCE = 4.5  # standard deviations. It is high, since this is the largest of many changes
FEWEST_DOCUMENTS = 30  # in a period
_UNITS_OF_TIME = {"hour", "day", "weekday", "week", "month", "quarter", "season", "year"}


@dataclass(frozen=True)
class Drift:
    """A value of another column, with its share in the period that has least of it and in the one that has most."""

    column: str
    value: str
    low: float
    low_period: str
    high: float
    high_period: str


def drifts(keywords: Keywords) -> list[Drift]:
    """List the columns whose values differ much between the periods, the largest change first."""
    if keywords.grouping.kind != PERIODS:
        return []
    others = [other for other in keywords.others if other.kind != PERIODS and not _is_about_time(other.title)]
    changes = [_largest_change(keywords, other) for other in others]
    return sorted(filter(None, changes), key=lambda drift: drift.low - drift.high)


def _is_about_time(column: str) -> bool:
    return not _UNITS_OF_TIME.isdisjoint(name_words(column))


def _largest_change(keywords: Keywords, other: Grouping) -> Drift | None:
    names = np.array(keywords.grouping.names, object)
    both = crossed(keywords.grouping, other, keywords.rows)
    is_compared = (both.sum(axis=1) >= FEWEST_DOCUMENTS) & (names != NO_DATE)
    if is_compared.sum() < 2:
        return None
    both, names = both[is_compared], names[is_compared]
    sizes, values = both.sum(axis=1), np.arange(both.shape[1])
    shares = both / sizes[:, None]

    # Of periods with the same share, such as none at all, the largest is the best evidence.
    largest_first = np.argsort(-sizes, kind="stable")
    low, high = (
        largest_first[shares[largest_first].argmin(axis=0)],
        largest_first[shares[largest_first].argmax(axis=0)],
    )
    z = plain_z(Tables.of(both[high, values], sizes[high], both[low, values], sizes[low]))
    change = np.where(z >= BEYOND_CHANCE, shares[high, values] - shares[low, values], 0)
    value = int(change.argmax())
    if change[value] < LEAST_CHANGE:
        return None
    least, most = low[value], high[value]
    return Drift(
        other.title, other.names[value], shares[least, value], names[least], shares[most, value], names[most]
    )
