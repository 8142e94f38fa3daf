"""What surrounds every page: the sidebar, the URL, and the way that bad input is told."""

from typing import Any

import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.errors import InputError
from fsel.registry import FEFS, SELECTORS, takes
from fsel.study.spec import LOCAL, UPLOAD
from fsel.ui import components, controls, data, lesson_state, runs, set_aside, state, text, waiting

_SIDEBAR_NOTES = {
    "": "The lesson has its own matrix. These apply to its last chapter and to the other pages.",
    "class-specific": "The ensemble has its own FEFs and selection. Bans apply to it; pins don't.",
}


def show(page: Any) -> None:
    own = state.visitor()
    state.look_at_local_corpus()
    st.html(f"<style>{components.static('app.css')}</style>")
    state.write_url(lesson_state.query() if page.url_path == "" else {}, lesson_state.PARAMETERS)
    with st.sidebar:
        if page.url_path in _SIDEBAR_NOTES:
            st.caption(_SIDEBAR_NOTES[page.url_path])
        _sidebar()
        running = st.container()
    with st.container():
        while own.messages:
            text.warning(own.messages.pop(0))
        if page.url_path != "":
            set_aside.banner()
    with waiting.page():
        try:
            page.run()
        except InputError as error:
            _show_error(error, page)
    with running:
        runs.keep_alive()


def _show_error(error: InputError, page: Any) -> None:
    text.error(str(error))
    with st.container(horizontal=True):
        if state.current().earlier:
            st.button("Undo the last change", on_click=state.current().undo)
        if page.url_path != "corpus":
            st.page_link("pages/corpus.py", label="Go to Corpus")


def _sidebar() -> None:
    spec = state.spec()
    selection = spec.selection
    corpora = _corpora()
    controls.setting("corpus", apply=state.use_corpus, options=list(corpora), format_func=corpora.get)
    controls.setting("fef")
    st.caption(
        FEFS[selection.fef].about if selection.fef in FEFS else "The made-up scores of the paper's example."
    )
    controls.setting("selector")
    st.caption(SELECTORS[selection.selector].about)
    if takes(selection.selector, "per_document"):
        controls.setting("per_document")
    if spec.takes_size:
        sized = selection.selector if takes(selection.selector, "n_features") else spec.selectors[0]
        controls.setting(
            "n_features", placeholder="stops by itself" if sized == "residual" else "as many as ALOFT"
        )
    if selection.banned or selection.pinned:
        st.caption(
            f"In force: {len(selection.banned)} banned, {len(selection.pinned)} pinned. Change them in Explore, "
            "under What if."
        )


def _corpora() -> dict[str, str]:
    names = {name: name for name in CATALOGUE}
    if state.visitor().local:
        name = data.corpus_name(LOCAL)
        names[LOCAL] = f"{name} (file)" if name in CATALOGUE else name
    if state.upload():
        names[UPLOAD] = f"{data.corpus_name(UPLOAD)} (uploaded)"
    elif state.spec().corpus.name == UPLOAD:
        names[UPLOAD] = data.corpus_name(UPLOAD)
    return names
