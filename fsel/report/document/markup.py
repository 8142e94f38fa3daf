"""The pieces that the report is built from. Each escapes the text that it is given."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from fsel.notebook import html_table


def paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>' if style else f"<p>{escape(text)}</p>"


def bullets(items: Iterable[str]) -> str:
    listed = "".join(f"<li>{escape(item)}</li>" for item in items)
    return f"<ul>{listed}</ul>" if listed else ""


def table(rows: pd.DataFrame) -> str:
    return html_table("", rows.columns, rows.itertuples(index=False))


def section(title: str, *parts: str) -> str:
    return f"<section><h2>{escape(title)}</h2>{''.join(parts)}</section>\n"
