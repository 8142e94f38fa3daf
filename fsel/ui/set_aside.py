"""A recorded run's settings take the place of a visitor's own, who is told so and can bring them back."""

import streamlit as st

from fsel.study.spec import SETTINGS, Spec
from fsel.ui import state, text
from fsel.ui.corpus_state import RecordedRun
from fsel.wording import listed, quoted

_WORD_LISTS = {
    "banned": "the ban on",
    "pinned": "the pin on",
    "drop_classes": "dropping",
    "stop_words": "the stop words",
}


def adopt_recorded(recorded: Spec) -> None:
    own_methods = state.own_methods()
    known = state.visitor().corpora.get(recorded.corpus.name)
    if known is None:
        set_aside = None
    elif known.recorded and known.spec == known.recorded.spec:  # from one recorded run to the next
        set_aside = known.recorded.set_aside
    else:
        set_aside = known.spec
    state.adopt(recorded)
    state.current().more_corpora.clear()
    state.current().restore_baseline(None)
    state.current().recorded = RecordedRun(state.spec(), own_methods, set_aside)


def banner() -> None:
    own = state.current()
    recorded = own.recorded
    if not recorded or not recorded.set_aside:
        return
    if not (lost := _lost(recorded.set_aside, own.spec)):  # there were none, or they are back
        recorded.set_aside = None
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text.warning(f"To repeat the recorded run, these settings of yours were set aside: {listed(lost)}.")
        st.button("Bring them back", on_click=_bring_back, args=[recorded.set_aside])
        st.button("Dismiss", on_click=lambda: setattr(recorded, "set_aside", None), type="tertiary")


def _bring_back(own: Spec) -> None:
    state.adopt(own)
    state.current().restore_baseline(None)
    state.current().recorded = None


def _lost(own: Spec, now: Spec) -> list[str]:
    """In words, what the visitor had changed from the start and no longer has."""
    start = Spec().change(corpus=own.corpus.name)
    keys = [key for key in own.differences(now) if own[key] != start[key]]
    return [
        f"{_WORD_LISTS[key]} {quoted(own[key], 4)}" if key in _WORD_LISTS else f"“{SETTINGS[key].label}”"
        for key in keys
    ]
