"""Explore's menu of things to try, and the baseline that they are held against."""

from dataclasses import replace

import streamlit as st

from fsel.errors import InputError
from fsel.report.panels.changes import Change
from fsel.report.panels.parts import Subject
from fsel.study.data import Data
from fsel.study.exploration import Exploration
from fsel.study.words import has_pattern, typed_items, with_group, with_word
from fsel.text.matrix import TermMatrix
from fsel.ui import loading, messages, results, state, text
from fsel.ui.views.corpus import classes, overview
from fsel.ui.views.explore.map_state import MapState
from fsel.visitor import baseline

MENU = "what-if"


def menu() -> None:
    with st.container(width=640):
        try:
            data = loading.prepare(state.spec())
        except InputError as error:  # the page tells it too, but behind this menu
            data = None
            text.error(str(error))
        if data:
            with st.container(horizontal=True):
                _word_form("banned", "Ban", data.matrix)
                _word_form("pinned", "Pin", data.matrix)
            if data.matrix.transform:
                _group_form(data.matrix)
        classes.form(MENU)
        _baseline_buttons()
        overview.preprocessing(data)


def _word_form(key: str, verb: str, matrix: TermMatrix) -> None:
    """Draw a plain box for words. One that suggests words would take its first suggestion on Enter."""

    def submit() -> None:
        typed, spec = st.session_state[f"typed-{key}"], state.spec()
        st.session_state[MENU] = False  # it would hide the map
        if has_pattern(typed_items(typed, matrix), matrix):
            MapState.of_this_tab().open(Subject("words", typed))
            return
        for word in typed_items(typed, matrix):
            try:
                spec = with_word(spec, matrix, key, word)
            except InputError as error:
                messages.tell(f"Not {key}. {error}")
        if spec != state.spec():
            state.visitor().change(banned=spec["banned"], pinned=spec["pinned"])
            MapState.of_this_tab().open(Subject("changes"))

    form = st.form(f"form-{key}", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.text_input(
            f"{verb} words", key=f"typed-{key}", placeholder="late, flight*, @*", autocomplete="off"
        )
        st.form_submit_button(verb, on_click=submit)


def _group_form(matrix: TermMatrix) -> None:
    """Draw the boxes for a word group. Unless each member is a term, what they match is shown first."""

    def submit() -> None:
        typed, name = st.session_state["typed-group"], st.session_state["typed-group-name"].strip()
        if not (members := typed_items(typed, matrix)):
            return
        st.session_state[MENU] = False
        if any(matrix.find(member) is None for member in members):
            MapState.of_this_tab().open(Subject("words", typed, name or None))
            return
        with messages.telling_errors():
            state.visitor().change(word_groups=with_group(state.spec(), matrix, name, members)["word_groups"])
            MapState.of_this_tab().open(Subject("changes"))

    form = st.form("form-group", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.text_input("Count as one term", key="typed-group", placeholder="bag*, luggage", autocomplete="off")
        st.text_input(
            "The group's name", key="typed-group-name", placeholder="optional", width=170, autocomplete="off"
        )
        st.form_submit_button("Group", on_click=submit)


def _baseline_buttons() -> None:
    visitor = state.visitor()
    setup = visitor.setup
    differs = bool(setup.baseline and baseline.differences(setup.baseline, setup.spec))
    with st.container(horizontal=True):
        is_kept = setup.is_baseline_fixed and not differs
        st.button("Keep as the baseline", on_click=visitor.keep_as_baseline, disabled=is_kept)
        st.button("Back to the baseline", on_click=visitor.back_to_baseline, disabled=not differs)
    st.caption(
        "Each change is held against the baseline. Once you keep one, another FEF or selector counts as a change too."
    )


def change_since_baseline(data: Data, chosen: Exploration) -> Change | None:
    """Set a selection against the baseline's, or return None if their settings are the same."""
    visitor = state.visitor()
    if visitor.setup.baseline is None:
        visitor.start_baseline()
    settings = visitor.setup.baseline or visitor.spec
    if not baseline.differences(settings, visitor.spec):
        return None
    try:
        earlier = loading.prepare(settings.change(decisions=visitor.spec["decisions"]))
        before = results.exploration(earlier, "baseline")
    except InputError:  # it came from a link, or its file has changed
        visitor.start_baseline()
        st.rerun()
    keys = baseline.differences(earlier.spec, data.spec)
    if settings["relabel"] == visitor.spec["relabel"]:  # a merge can make a decision change no label
        keys = [key for key in keys if key != "relabel"]
    if not keys:
        return None
    return Change(keys, earlier, before, chosen)


def with_f1(change: Change, data: Data) -> Change:
    """Add the score before and after a change, as far as they are known, unless they can't be compared."""
    if not change.is_same_task:
        return change
    try:
        before = results.summary_when_ready(change.baseline, change.before)
        now = results.summary_when_ready(data, change.now)
    except InputError:  # too few documents for folds, which the line of accuracy says
        return change
    return replace(change, summary_before=before, summary_now=now)
