"""What surrounds every page: the URL, the work under way, and the way that bad input is told."""

import os
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.plugins import PLUGIN_VARIABLE
from fsel.ui import background, components, lesson_state, runs, set_aside, state, text, waiting
from fsel.ui.workspace import HOW_THE_OWNER_GETS_IN, is_kept_out


def show(page: Any) -> None:
    plugin_fault = _load_plugins()
    state.look_at_local_corpus()
    st.html(f"<style>{components.static('app.css')}</style>")
    state.write_url(lesson_state.query(), lesson_state.PARAMETERS)
    state.keep_settings()
    with st.container(key="messages"):
        if plugin_fault:
            text.error(plugin_fault)
        if is_kept_out():
            text.caption(HOW_THE_OWNER_GETS_IN)
        _messages(page.url_path)
        if page.url_path != "":
            set_aside.banner()
    if page.url_path != "explore":
        background.keep_only()
    with waiting.page():
        try:
            page.run()
        except InputError as error:
            if str(error) != plugin_fault:
                _show_error(error, page)
    with st.container(key="running", horizontal=True, vertical_alignment="center"):
        runs.keep_alive()
    if state.has_unshown_messages():  # told while the page was drawn
        st.rerun()


def _load_plugins() -> str:
    """Those that the server was started with, as they are now. Returns what is wrong with one."""
    if not (files := os.environ.get(PLUGIN_VARIABLE)):
        return ""
    from fsel.plugins.loading import load_plugins

    try:
        load_plugins(files.split(os.pathsep))
    except InputError as error:
        return str(error)
    return ""


def _messages(page: str) -> None:
    """They stay until the visitor changes a setting or the page. A page may rerun by itself before they are read."""
    own, place = state.visitor(), (page, state.spec())
    if own.messages_shown_at not in (None, place):
        own.messages, own.messages_shown_at = [], None
    if own.messages:
        own.messages_shown_at = place
    for message in own.messages:
        text.warning(message)


def _show_error(error: InputError, page: Any) -> None:
    text.error(str(error))
    if page.url_path != "corpus":
        st.page_link("pages/corpus.py", label="Go to Corpus")
