"""Work on several cores within one process. Arrow, NumPy and SciPy let go of Python's lock, so threads will do."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_THREADS = 4  # each holds an item's data, and a part of the work does need the lock


def in_threads(work: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
    """Yield the result of some work on each item, in order. Only a few items are taken ahead of their turn.

    There are no more threads than Arrow has, which OMP_NUM_THREADS sets. A single item needs none.
    """
    import pyarrow as pa

    rest = iter(items)
    first = list(islice(rest, 2))
    n_threads = min(pa.cpu_count(), _MOST_THREADS)
    if n_threads == 1 or len(first) == 1:
        yield from map(work, chain(first, rest))
        return
    with ThreadPoolExecutor(n_threads) as pool:
        under_way: deque[Future[T]] = deque()
        for item in chain(first, rest):
            under_way.append(pool.submit(work, item))
            if len(under_way) > 2 * n_threads:
                yield under_way.popleft().result()
        for future in under_way:
            yield future.result()
