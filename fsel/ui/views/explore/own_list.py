"""A visitor's own list of words: the box to paste it in, and its scores beside the map."""

from contextlib import suppress

import streamlit as st

from fsel.corpus.formats.word_lists import read_word_file, read_words
from fsel.errors import InputError
from fsel.report.panels.own_list import RIVALS, own_list_panel
from fsel.report.panels.parts import Panel
from fsel.selection.word_list import listed_columns
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.exploration import Exploration
from fsel.study.sources import Upload
from fsel.ui import background, messages, state, text, widgets
from fsel.ui.views.explore.map_state import MapState
from fsel.wording import quoted

MENU = "own-list"


def is_usable(data: Data) -> bool:
    """Tell whether the list has a term of this corpus. If not, ask for its words in the place of the map."""
    try:
        if listed_columns(data.matrix, data.spec["word_list"]):
            return True
        text.answer(
            f"Which words would sort {data.corpus.name}? Choose about ten, and try to beat the algorithms."
        )
    except InputError as error:
        text.error(str(error))
    st.markdown(text.literal(f"Its classes are {quoted(data.matrix.classes, 20)}."))
    editor("page")
    return False


def editor(place: str) -> None:
    """Draw the box with the list's words, and the one for a file of them. ``place`` tells two editors apart."""
    words = state.spec()["word_list"]
    key = f"{place}-words-{hash(words)}"  # a list that changes elsewhere gets a new box

    def use_typed() -> None:
        with messages.telling_errors():
            _use(read_words(st.session_state.get(key, "\n".join(words))))

    def use_file(upload: Upload) -> None:
        with messages.telling_errors():
            _use(read_word_file(upload.name, upload.data))

    with st.container(width=560):
        with st.form(f"form-{place}-words", border=False):
            about = "With commas between, or one a line. A * stands for any letters, as in delay*."
            st.text_area("Your words", ", ".join(words), key=key, placeholder=about, height=110)
            st.form_submit_button("Try them", type="primary", on_click=use_typed)
        about = "Text, CSV or Excel. Of a table, the column headed “term”, “word” or “keyword” is taken."
        widgets.uploader("Or load a file of words", f"{place}-word-file", use_file, about)


def _use(words: tuple[str, ...]) -> None:
    state.visitor().change(word_list=words)
    MapState.of_this_tab().open(None)
    st.session_state[MENU] = False  # it would hide the map


def panel(data: Data, chosen: Exploration) -> Panel:
    """Make the panel with the list's scores, as far as they are known."""
    helpful = background.result(compute.helpful_words(chosen), urgent=False)
    scored = {}
    for rival in RIVALS:
        with suppress(InputError):  # too few documents for folds, which the line of accuracy says
            scoring = compute.pair_score(data.change(rival=None if rival == "vr" else rival))
            scored[rival] = background.result(scoring, urgent=False)
    return own_list_panel(chosen, scored, helpful)
