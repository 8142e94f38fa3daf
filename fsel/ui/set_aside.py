"""The banner that offers back the settings which a link, a run or another tab has displaced."""

import streamlit as st

from fsel.study.spec import SETTINGS
from fsel.ui import state, text
from fsel.visitor.setup import MODEL_FILE, NEW_FILE, TEST_FILE, Setup
from fsel.wording import listed, quoted

_WORD_LISTS = {
    "banned": "the ban on",
    "pinned": "the pin on",
    "drop_classes": "dropping",
    "stop_words": "the stop words",
}
_NOT_IN_THE_SPEC = {
    "reading": "how the file is read",
    "new_reading": "how the file to label is read",
    "baseline": "the baseline",
    TEST_FILE: "the test file",
    NEW_FILE: "the file to label",
    MODEL_FILE: "the saved model",
}


def banner() -> None:
    """Name the latest settings that were set aside, with buttons to bring them back or to let them go."""
    visitor = state.visitor()
    if not visitor.work.set_aside:
        return
    setup = visitor.work.set_aside[-1]
    lost = [_in_words(setup, key) for key in setup.lost_in(visitor.setup)]
    with st.container(horizontal=True, vertical_alignment="center"):
        text.warning(f"To open other settings, these of yours were set aside: {listed(lost)}.")
        st.button("Bring them back", on_click=visitor.bring_back, args=[setup])
        st.button("Dismiss", on_click=visitor.dismiss, args=[setup], type="tertiary")


def _in_words(setup: Setup, key: str) -> str:
    if key in _WORD_LISTS and setup.spec[key]:
        return f"{_WORD_LISTS[key]} {quoted(setup.spec[key], 4)}"
    return _NOT_IN_THE_SPEC.get(key) or f"“{SETTINGS[key].label}”"
