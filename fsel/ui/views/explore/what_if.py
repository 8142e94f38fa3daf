"""Explore's menu of things to try, and the baseline that they are held against."""

from dataclasses import replace

import streamlit as st

from fsel.errors import InputError
from fsel.report.panels.changes import Change
from fsel.report.panels.parts import Subject
from fsel.study import baseline
from fsel.study.counting import with_word
from fsel.study.exploration import Exploration
from fsel.text.matrix import TermMatrix
from fsel.ui import data, results, state, text
from fsel.ui.views.corpus import overview
from fsel.ui.views.explore import map_state

MENU = "what-if"


def menu() -> None:
    with st.container(width=640):
        try:
            current = data.prepare(state.spec())
        except InputError as error:  # the page tells it too, but behind this menu
            current = None
            text.error(str(error))
        if current:
            with st.container(horizontal=True):
                _word_form("banned", "Ban", current.matrix)
                _word_form("pinned", "Pin", current.matrix)
        overview.dropped_classes()
        overview.preprocessing(current)
        _baseline_buttons()


def _word_form(key: str, verb: str, matrix: TermMatrix) -> None:
    """A plain box: one that suggests words takes its first suggestion on Enter, and not what was typed."""

    def submit() -> None:
        spec = state.spec()
        for typed in st.session_state[f"typed-{key}"].split(","):
            if word := " ".join(typed.split()):
                try:
                    spec = with_word(spec, matrix, key, word)
                except InputError as error:
                    state.tell(f"Not {key}. {error}")
        if spec != state.spec():
            state.adopt(spec)
            map_state.current().subject = Subject("changes")
        st.session_state[MENU] = False  # it would hide the map

    form = st.form(f"form-{key}", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.text_input(
            f"{verb} words", key=f"typed-{key}", placeholder="with commas between", autocomplete="off"
        )
        st.form_submit_button(verb, on_click=submit)


def _baseline_buttons() -> None:
    own = state.current()
    differs = bool(own.baseline and baseline.differences(own.baseline, own.spec))
    with st.container(horizontal=True):
        is_kept = own.is_baseline_fixed and not differs
        st.button("Keep as the baseline", on_click=own.keep_as_baseline, disabled=is_kept)
        st.button("Back to the baseline", on_click=state.adopt, args=[own.baseline], disabled=not differs)
    st.caption(
        "Each change is held against the baseline. Once you keep one, another FEF or selector counts as a change too."
    )


def change_since_baseline(current: data.Data, found: Exploration) -> Change | None:
    own = state.current()
    own.baseline = own.baseline or baseline.usual_baseline(own.spec)
    if not baseline.differences(own.baseline, own.spec):
        return None
    try:
        earlier = data.prepare(own.baseline)
        before = results.exploration(earlier.matrix, earlier.spec, "baseline")
    except InputError:  # it came from a link, or its file has changed
        own.restore_baseline(None)
        st.rerun()
    if not (keys := baseline.differences(earlier.spec, current.spec)):
        return None
    return Change(keys, earlier.spec, before, found)


def with_f1(change: Change, current: data.Data) -> Change:
    try:
        before = results.summary_when_ready(change.before, change.baseline)
        now = results.summary_when_ready(change.now, current.spec)
    except InputError:  # too few documents for folds, which the line of F1 says
        return change
    return replace(change, summary_before=before, summary_now=now)
