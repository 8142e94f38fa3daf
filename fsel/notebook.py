"""Tables as HTML, for a notebook. Every cell is escaped."""

from collections.abc import Sequence
from html import escape

MOST_ROWS = 12


def small_table(caption: str, headings: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    """Write the first rows as an HTML table, and then a row that says how many are left out."""
    if len(rows) > MOST_ROWS:
        rest = [f"and {len(rows) - MOST_ROWS + 1:,} more", *[""] * (len(headings) - 1)]
        rows = [*rows[: MOST_ROWS - 1], rest]
    head = "".join(f"<th>{escape(str(heading))}</th>" for heading in headings)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row) + "</tr>" for row in rows
    )
    table = f"<table><caption>{escape(caption)}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    # Jupyter would typeset whatever stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'
