"""What every chapter builds its frames from.

A frame is one step of the story: a sentence (``say``), perhaps a ``headline``, and what the browser shows with it.

- ``view`` is "matrix" unless it says "messages", "sides", "map", "real-map", "live" or "summary".
- ``row``, ``column``, ``candidates`` and ``winner`` are lit in the matrix, and ``lines`` in the algorithm.
- ``selected`` are the terms that a ``selector`` has so far, and ``uncovered`` the documents with none of them.
- ``example`` is the matrix to show, if it is not the visitor's own.
- ``quiz`` is a frame to show first, with ``answers`` for each term that the visitor may click.
"""

import re
from collections.abc import Iterable
from typing import Any

from fsel.lesson.analysis import Analysis
from fsel.lesson.example import MOST_DOCUMENTS, MOST_TERMS
from fsel.wording import counted, listed, quoted

Frame = dict[str, Any]


def selection(analysis: Analysis, selector: str, terms: list[int]) -> Frame:
    """Start a frame that shows a selector's terms, and the documents that have none of them."""
    return {"selector": selector, "selected": list(terms), "uncovered": analysis.empty(terms)}


def term_name(analysis: Analysis, column: int) -> str:
    """Write a term for a sentence. A word is quoted, and a symbol such as w1 is not."""
    term = analysis.example.terms[column]
    return term if re.fullmatch(r"[a-z]\d*", term) else quoted([term])


def term_names(analysis: Analysis, columns: Iterable[int]) -> str:
    return listed((term_name(analysis, column) for column in columns), MOST_TERMS) or "no term"


def document_names(rows: Iterable[int]) -> str:
    return listed((f"D{row + 1}" for row in rows), MOST_DOCUMENTS)


def leaves_empty(analysis: Analysis, terms: list[int]) -> str:
    """Say which documents some terms leave empty, in words that follow a selector's name."""
    if empty := analysis.empty(terms):
        return f"leaves {counted(len(empty), 'document')} empty ({document_names(empty)})"
    return "leaves no document empty"
