"""How far long work has come. The work reports, and whoever started it may listen.

A listener may raise an exception, which ends the work at its next report.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[float], None]  # takes the share done, from 0 to 1

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(share: float) -> None:
    """Tell the listener, if there is one, what share of the work is done."""
    if listener := _listener.get():
        listener(min(share, 1.0))


def has_listener() -> bool:
    return _listener.get() is not None


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send the block's reports of progress to ``listener``, or to nobody if it is None."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def part(done: float, size: float, total: float) -> AbstractContextManager[None]:
    """Mark a block as one stage of the work, which takes ``size`` of ``total`` and has ``done`` behind it.

    >>> with listening(print), part(2, 1, 4):
    ...     report(0.5)
    0.5
    0.625
    """
    report(done / total)
    outer = _listener.get()
    if outer is None:
        return listening(None)
    return listening(lambda share: outer((done + share * size) / total))
