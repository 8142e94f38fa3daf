"""A recorded run's settings take the place of a visitor's own, who is told so and can bring them back."""

import streamlit as st

from fsel.study.spec import SETTINGS, Spec
from fsel.ui import state, text
from fsel.wording import listed, quoted

_WORD_LISTS = {
    "banned": "the ban on",
    "pinned": "the pin on",
    "drop_classes": "dropping",
    "stop_words": "the stop words",
}


def adopt_recorded(recorded: Spec) -> None:
    known = state.visitor().corpora.get(recorded.corpus.name)
    # Going from one recorded run to the next sets nothing more aside.
    if known and known.spec != st.session_state.get("last-recorded") and _lost(known.spec, recorded):
        known.set_aside = known.spec
    state.adopt(recorded)
    st.session_state["last-recorded"] = state.spec()


def banner() -> None:
    own = state.current()
    if own.set_aside is None or not (lost := _lost(own.set_aside, own.spec)):
        own.set_aside = None
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text.warning(f"To repeat the recorded run, these settings of yours were set aside: {listed(lost)}.")
        st.button("Bring them back", on_click=own.adopt, args=[own.set_aside])
        st.button("Dismiss", on_click=lambda: setattr(own, "set_aside", None), type="tertiary")


def _lost(own: Spec, now: Spec) -> list[str]:
    """In words, what the visitor had changed from the start and no longer has."""
    start = Spec().change(corpus=own.corpus.name)
    keys = [key for key in own.differences(now) if own[key] != start[key]]
    return [
        f"{_WORD_LISTS[key]} {quoted(own[key], 4)}" if key in _WORD_LISTS else f"“{SETTINGS[key].label}”"
        for key in keys
    ]
