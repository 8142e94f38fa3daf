"""Results on standard output, progress and notes on standard error."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TextIO

from fsel.wording import shortened

if TYPE_CHECKING:
    import pandas as pd

_last_line = ""


def progress(what: str, share: float) -> None:
    """One line that updates on a terminal, and a line every tenth in a log."""
    global _last_line
    live = sys.stderr.isatty()
    line = f"{what}: {share if live else int(share * 10) / 10:.0%}"
    if line != _last_line:
        print(
            f"\r{line}" if live else line, end="" if live and share < 1 else "\n", file=sys.stderr, flush=True
        )
    _last_line = line


def download_progress(done: int, total: int) -> None:
    progress("Downloading", done / total if total else 0)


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
