"""Keeping only the rows where a column has some values, or lies in a range."""

from collections import Counter
from typing import Any

import numpy as np
import streamlit as st

from fsel.corpus.amounts import read_amounts
from fsel.corpus.column_kinds import MOST_NUMBERS, holds_amounts, holds_dates
from fsel.corpus.conditions import Condition, read_condition, times_as_written
from fsel.corpus.corpus import Corpus
from fsel.corpus.dates import AmbiguousDates
from fsel.errors import InputError
from fsel.ui import messages, state, text
from fsel.ui.views.corpus.editing import check, corpus_with
from fsel.wording import counted, shortened

MOST_COLUMNS, MOST_VALUES = 200, 2_000  # in a menu. A link or a flag can name any other
_CLOSING = "rows-menu-closes"


def menu() -> Any:
    """Draw the button that opens the form. It closes once a filter is set."""
    if st.session_state.pop(_CLOSING, False):
        st.session_state["rows-menu"] = False
    return st.popover("Rows", key="rows-menu", on_change="rerun")


def form(whole: Corpus) -> None:
    """Draw the form. Its filter takes the place of any earlier one on the same column."""
    if not whole.columns:
        text.caption(f"{whole.name} has no column to filter by, besides its text and its label.")
        return
    effect = st.container()  # an open menu would cover whatever is under it
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        column = st.selectbox("Column", list(whole.columns)[:MOST_COLUMNS], key="filter-column", width=170)
        conditions = _conditions_on(column, whole.columns[column])
        is_clicked = st.button("Keep these rows", type="primary")
    others = [typed for typed in state.spec()["where"] if not _is_on(column, typed)]
    where = (*others, *map(str, conditions))
    with effect:
        text.caption(_effect(whole, where) if conditions else "Choose the rows to keep. A test set follows.")
    if is_clicked and conditions:  # not in a callback, which would miss a limit that was typed just before
        st.session_state[_CLOSING] = True
        with messages.telling_errors():
            check(whole, where=where)
            state.visitor().change(where=where)
        st.rerun()


def _is_on(column: str, typed: str) -> bool:
    try:
        return read_condition(typed, [column]) is not None
    except InputError:  # it came with a link
        return False


def _effect(whole: Corpus, where: tuple[str, ...]) -> str:
    try:
        n_kept = len(corpus_with(whole, where=where).labels)
    except AmbiguousDates:
        return "You will be asked which number is the day."
    except InputError as error:
        return str(error)
    return f"That keeps {n_kept:,} of {counted(len(whole.labels), 'document')}."


def _conditions_on(column: str, cells: list[str]) -> list[Condition]:
    """Draw the boxes that suit a column, and give the conditions that they hold."""
    counts = Counter(cells)
    if holds_dates(column, cells):
        return _range(column, _first_and_last_day(column, list(counts)))
    if len(counts) > MOST_NUMBERS and holds_amounts(column, cells):
        numbers = read_amounts(list(counts))
        return _range(column, [f"{end:.10g}" for end in (np.nanmin(numbers), np.nanmax(numbers))])
    return [Condition(column, "=", value) for value in _values(column, counts)]


def _values(column: str, counts: Counter[str]) -> list[str]:
    return st.multiselect(
        "Values",
        [value for value, _ in counts.most_common(MOST_VALUES)],
        format_func=lambda value: f"{shortened(value, 60) or 'blank'} ({counts[value]:,})",
        key=f"filter-values-{column}",
        select_all=False,
        wrap=False,  # or the button would move from under a click
    )


def _range(column: str, ends: list[str]) -> list[Condition]:
    """Draw a box for each end of a range. While it is empty, it shows where the column ends."""
    labels = {">=": "From", "<=": "Up to and including"}
    limits = {
        sign: st.text_input(
            label, placeholder=end, key=f"filter-{label}-{column}", autocomplete="off"
        ).strip()
        for (sign, label), end in zip(labels.items(), ends, strict=True)
    }
    return [Condition(column, sign, limit) for sign, limit in limits.items() if limit]


def _first_and_last_day(column: str, cells: list[str]) -> list[str]:
    try:
        times = times_as_written(column, cells, state.spec()["date_order"])
    except InputError:
        return ["year-month-day"] * 2
    return [f"{time:%Y-%m-%d}" for time in (times.min(), times.max())]
