"""Tables as HTML, for a notebook and for the report. Every cell is escaped."""

from collections.abc import Iterable, Sequence
from html import escape

MOST_ROWS = 12


def html_table(caption: str, headings: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    head = "".join(f"<th>{escape(str(heading))}</th>" for heading in headings)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row) + "</tr>" for row in rows
    )
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    return f"<table>{title}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def small_table(caption: str, headings: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    """Return an HTML table of the first rows, and then one row that says how many are left out."""
    if len(rows) > MOST_ROWS:
        rest = [f"and {len(rows) - MOST_ROWS + 1:,} more", *[""] * (len(headings) - 1)]
        rows = [*rows[: MOST_ROWS - 1], rest]
    # Jupyter would typeset whatever stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{html_table(caption, headings, rows)}</div>'
