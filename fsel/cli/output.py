"""Results on standard output, progress and notes on standard error."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

from fsel import progress
from fsel.wording import shortened

if TYPE_CHECKING:
    import pandas as pd

    from fsel.study.computation import Computation

T = TypeVar("T")


@contextmanager
def showing_progress(what: str, quiet_seconds: float = 0) -> Iterator[None]:
    """Show the progress of the work inside: on one line in a terminal, and at every tenth in a log."""
    on_terminal = sys.stderr.isatty()
    shown, started = -1, time.monotonic()

    def show(share: float) -> None:
        nonlocal shown
        if time.monotonic() - started < quiet_seconds:
            return
        percent = int(100 * share) if on_terminal else 10 * int(10 * share)
        if percent != shown:
            print(f"{what}: {percent}%", end=" \r" if on_terminal else "\n", file=sys.stderr, flush=True)
        shown = percent

    try:
        with progress.listening(show):
            yield
    finally:
        if on_terminal and shown >= 0:
            print(file=sys.stderr)


def with_progress(computation: "Computation[T]", executor: Executor | None = None) -> T:
    """Run a computation to its end, and show its progress unless it is over in a moment."""
    with showing_progress(computation.title, quiet_seconds=1):
        return computation.result(executor)


def print_notes(notes: Iterable[str], stream: TextIO | None = None) -> None:
    """Print notes, with any long list of rows cut short. --json has them whole."""
    for note in notes:
        print(f"Note: {shortened(note, 400)}", file=stream or sys.stderr)


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    """Turn a table into rows for JSON, which has no NaN."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


def print_table(table: "pd.DataFrame") -> None:
    if not table.empty:
        print(table.to_string(index=False, na_rep="", float_format="{:.3f}".format), end="\n\n")
