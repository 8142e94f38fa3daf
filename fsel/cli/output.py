"""Results on standard output, progress and notes on standard error."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TextIO

from fsel import progress
from fsel.wording import shortened

if TYPE_CHECKING:
    import pandas as pd


@contextmanager
def showing_progress(what: str) -> Iterator[None]:
    """One line that updates on a terminal, and a line every tenth in a log."""
    on_terminal = sys.stderr.isatty()
    shown = -1

    def show(share: float) -> None:
        nonlocal shown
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


def print_notes(notes: Iterable[str], stream: TextIO | None = None) -> None:
    """Long lists of rows are cut here. --json has them whole."""
    for note in notes:
        print(f"Note: {shortened(note, 400)}", file=stream or sys.stderr)


def print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    """Rows for JSON, which has no NaN."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


def print_table(table: "pd.DataFrame") -> None:
    if not table.empty:
        print(table.to_string(index=False, na_rep="", float_format="{:.3f}".format), end="\n\n")
