"""What surrounds every page: the URL, the work under way, and the way that bad input is told."""

import os
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.plugins import PLUGIN_VARIABLE
from fsel.ui import (
    background,
    components,
    lesson_state,
    loading,
    messages,
    runs,
    set_aside,
    state,
    text,
    waiting,
)
from fsel.ui.views import dates
from fsel.ui.workspace import HOW_THE_OWNER_GETS_IN, is_kept_out


def show(page: Any) -> None:
    """Run a page's script, with the messages above it and the work under way below."""
    plugin_fault = _load_plugins()
    visitor = state.visitor()
    visitor.catch_up()
    loading.look_at_local_corpus()
    st.html(f"<style>{components.static('app.css')}</style>")
    st.html(f"<script>{components.static('app.js')}</script>", unsafe_allow_javascript=True)
    state.write_url(lesson_state.query(), lesson_state.PARAMETERS)
    with st.container(key="messages"):
        if plugin_fault:
            text.error(plugin_fault)
        if is_kept_out():
            text.caption(HOW_THE_OWNER_GETS_IN)
        messages.show((page.url_path, visitor.spec), visitor.take_notes())
        if page.url_path != "":
            set_aside.banner()
    if page.url_path not in ("corpus", "words", "explore", "compare"):
        background.drop_all()
    with waiting.page():
        try:
            page.run()
        except InputError as error:
            if str(error) != plugin_fault:
                _show_error(error, page)
    with st.container(key="running", horizontal=True, vertical_alignment="center"):
        runs.keep_alive()
    messages.tell(*visitor.take_notes())
    if messages.are_waiting():  # they came while the page was drawn
        st.rerun()


def _load_plugins() -> str:
    """Load the plug-ins that the server was started with, as they are now. Returns what is wrong with one."""
    if not (files := os.environ.get(PLUGIN_VARIABLE)):
        return ""
    from fsel.plugins.loading import load_plugins

    try:
        load_plugins(files.split(os.pathsep))
    except InputError as error:
        return str(error)
    return ""


def _show_error(error: InputError, page: Any) -> None:
    dates.ask_or_tell(error)
    if page.url_path != "corpus":
        st.page_link("pages/corpus.py", label="Go to Corpus")
