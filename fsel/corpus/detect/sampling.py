"""The part of a file from which its layout is told, however large the file is."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from fsel.corpus.reading import EDGE

T = TypeVar("T")

FIRST, LAST = 2_000, 2 * EDGE
MOST, MOST_CHARACTERS = 20_000, 30_000_000


def sample_of(items: Iterable[T], characters: Callable[[T], int]) -> list[T]:
    """Take the first items, the last ones, and evenly spaced ones between. A small file is taken whole."""
    rest = iter(items)
    first = list(islice(rest, FIRST))
    between: list[tuple[int, T]] = []
    last: deque[tuple[int, T]] = deque(maxlen=LAST)
    step, size = 1, 0
    for numbered in enumerate(rest):
        last.append(numbered)
        if numbered[0] % step:
            continue
        between.append(numbered)
        size += characters(numbered[1])
        if len(between) > MOST or size > MOST_CHARACTERS:
            between, step, size = between[::3], 3 * step, size // 3  # odd, since classes often take turns
    return [*first, *(item for _, item in sorted(dict([*between, *last]).items()))]
