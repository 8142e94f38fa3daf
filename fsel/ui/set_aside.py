"""The banner that offers back the settings which a link, a run or another tab has displaced."""

import streamlit as st

from fsel.report.settings import setting_in_words
from fsel.ui import loading, state, text
from fsel.visitor.setup import MODEL_FILE, NEW_FILE, TEST_FILE, Setup
from fsel.wording import listed, quoted

_WORD_LISTS = {
    "banned": "the ban on",
    "pinned": "the pin on",
    "drop_classes": "dropping",
    "stop_words": "the stop words",
    "where": "the filter",
    "rename_classes": "the new names",
    "word_groups": "the word groups",
    "word_list": "your list with",
}
_NOT_IN_THE_SPEC = {
    "reading": "how the file is read",
    "new_reading": "how the file to label is read",
    "baseline": "the baseline",
    "decisions": "your review of the labels",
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
    keys = setup.lost_in(visitor.setup)
    # Compare's list of FEFs or selectors says the same as the model's one.
    lost = [_in_words(key, setup, visitor.setup) for key in keys if key + "s" not in keys]
    with st.container(horizontal=True, vertical_alignment="center"):
        text.warning(f"Other settings are in force here, so these are set aside: {listed(lost)}.")
        st.button("Bring them back", on_click=visitor.bring_back, args=[setup])
        st.button("Dismiss", on_click=visitor.dismiss, args=[setup], type="tertiary")


def _in_words(key: str, setup: Setup, now: Setup) -> str:
    if key in _WORD_LISTS and (words := [word for word in setup.spec[key] if word not in now.spec[key]]):
        return f"{_WORD_LISTS[key]} {quoted(words, 4)}"
    if key in _NOT_IN_THE_SPEC:
        return _NOT_IN_THE_SPEC[key]
    if key == "also_on":
        return f"also comparing on {quoted([loading.corpus_name(name) for name in setup.spec[key]], 4)}"
    return "{} as {}".format(*setting_in_words(setup.spec, key))
