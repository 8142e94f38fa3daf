"""The question about dates that can be read in two ways, and its answer as a chip."""

from functools import partial

import streamlit as st

from fsel.corpus.dates import DATE_ORDERS, AmbiguousDates
from fsel.ui import bar, state, text


def ask(ambiguity: AmbiguousDates) -> None:
    text.answer(ambiguity.question)
    with st.container(horizontal=True):
        for order, answer in ambiguity.answers.items():
            st.button(
                f"{answer} ({DATE_ORDERS[order]})", on_click=partial(state.visitor().change, date_order=order)
            )


def chip() -> None:
    """Draw the order of day and month that was chosen, if one was."""
    if order := state.spec()["date_order"]:
        bar.chip(f"Dates: {DATE_ORDERS[order]}", partial(state.visitor().change, date_order=None))
