"""The question about dates that can be read in two ways, and its answer as a chip."""

from functools import partial

import streamlit as st

from fsel.corpus.dates import DATE_ORDERS, AmbiguousDates
from fsel.errors import InputError
from fsel.ui import bar, chips, state, text


def ask_or_tell(error: InputError) -> None:
    """Show an error. If it is about the order of day and month, ask for that."""
    if not isinstance(error, AmbiguousDates):
        text.error(str(error))
        return
    text.answer(error.question)
    with st.container(horizontal=True):
        for order, answer in error.answers.items():
            st.button(
                f"{answer} ({DATE_ORDERS[order]})", on_click=partial(state.visitor().change, date_order=order)
            )


def chip() -> None:
    """Draw the order of day and month that was chosen, if one was. With a filter, the bar has it anyway."""
    if state.spec()["date_order"] and not state.spec()["where"]:
        bar.chip(*chips.date_order())
