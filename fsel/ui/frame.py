"""What surrounds every page: the sidebar, the URL, and the way that bad input is told."""

from typing import Any

import streamlit as st

from fsel.corpus.catalogue import CATALOGUE
from fsel.errors import InputError
from fsel.experiment.setup import LOCAL, SELECTOR_CHOICES, UPLOAD
from fsel.selection.fefs import FEFS, GIVEN, fef_label
from fsel.selection.selectors import SELECTORS, selector_label
from fsel.ui import components, data, lesson_state, runs, state, text


def show(page: Any) -> None:
    own = state.visitor()
    st.html(f"<style>{components.static('app.css')}</style>")
    state.write_url(lesson_state.query() if page.url_path == "" else {}, lesson_state.PARAMETERS)
    with st.sidebar:
        if page.url_path == "":
            st.caption(
                "The lesson has its own matrix. These apply to its last chapter and to the other pages."
            )
        elif page.url_path == "class-specific":
            st.caption("The ensemble has its own FEFs and selection. Bans apply to it; pins don't.")
        _sidebar()
        running = st.container()
    with st.container():
        while own.messages:
            text.warning(own.messages.pop(0))
    try:
        page.run()
    except InputError as error:
        text.error(str(error))
        with st.container(horizontal=True):
            if state.desk().history:
                st.button("Undo the last change", on_click=state.undo)
            if page.url_path != "corpus":
                st.page_link("pages/corpus.py", label="Go to Corpus")
    with running:
        runs.keep_alive()


def fef_choices() -> list[str]:
    return [*FEFS, GIVEN] if state.setup().corpus == "toy" else list(FEFS)


def _sidebar() -> None:
    upload, setup = state.upload(), state.setup()
    corpora = [
        *CATALOGUE,
        *[LOCAL] * bool(state.local_path()),
        *[UPLOAD] * bool(upload or setup.corpus == UPLOAD),
    ]
    names = {key: data.corpus_name(key) + " (uploaded)" * (key == UPLOAD and bool(upload)) for key in corpora}
    state.control(
        st.selectbox,
        "Corpus",
        "setup-corpus",
        setup.corpus,
        state.use_corpus,
        options=corpora,
        format_func=names.get,
    )
    about = "A feature evaluation function (FEF) scores how well a term tells the classes apart."
    state.setting(
        st.selectbox, "Scores (FEF)", "fef", options=fef_choices(), format_func=fef_label, help=about
    )
    st.caption(FEFS[setup.fef].about if setup.fef in FEFS else "The made-up scores of the paper's example.")
    state.setting(st.selectbox, "Selector", "selector", options=SELECTOR_CHOICES, format_func=selector_label)
    st.caption(SELECTORS[setup.selector].about)
    if setup.selector == "mfd":
        state.setting(st.number_input, "Terms per document (f)", "per_document")
    if SELECTORS[setup.selector].takes_count:
        automatic = "stops by itself" if setup.selector == "residual" else "as many as ALOFT"
        state.setting(st.number_input, "Number of terms (n)", "n_features", placeholder=automatic)
    if setup.banned or setup.pinned:
        st.caption(
            f"In force: {len(setup.banned)} banned, {len(setup.pinned)} pinned. Change them in Explore, "
            "under What if."
        )
