"""The lesson's story, and the tools under it."""

from functools import lru_cache, partial
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.lesson.cases import CASES, SENTENCES
from fsel.lesson.example import Example
from fsel.lesson.sentences import as_sentences, from_sentences
from fsel.lesson.story import story, without_a_server
from fsel.registry import OWN_LIST, plugin_versions
from fsel.ui import components, state, text, widgets
from fsel.ui.lesson_state import lesson
from fsel.ui.views.lesson import ending

_KEY = "lesson-story"
_OWN_LIST_PAGE = "own-list"  # Explore, with that selector
_NEXT_PAGES = {
    "corpus": ("Corpus", "Bring your own documents"),
    "explore": ("Explore", "Click the map, ban a word, and see what changes"),
    _OWN_LIST_PAGE: ("Your turn", "Choose ten words for the real corpus, and try to beat the algorithms"),
    "compare": ("Compare", "Find out how few terms will do"),
    "papers": ("Papers", "See whether the published results hold"),
}


def _story(example: Example) -> dict[str, Any]:
    return _kept_story(example, plugin_versions())


@lru_cache(maxsize=64)
def _kept_story(example: Example, versions: str) -> dict[str, Any]:
    return story(example)


def walk_through() -> str:
    """Draw the story. Returns its stage, which says what the browser now needs of the server."""
    shown = lesson()
    content = {
        "story": _story(shown.example),
        "canUndo": bool(shown.history),
        "session": shown.session,
        "note": shown.note,
        "applied": shown.applied,
        "opened": shown.opened,
        "chapter": shown.chapter,
        "real": ending.map_if_ready(),
        "verdict": ending.verdict_if_ready(),
        "pages": _NEXT_PAGES,
    }
    reply = components.mount(
        "lesson",
        content,
        _KEY,
        on_edits_change=lambda: shown.apply(st.session_state[_KEY].get("edits")),
        on_stage_change=lambda: None,
        on_page_change=lambda: None,
    )
    if reply.get("page") == _OWN_LIST_PAGE:
        state.visitor().change(selector=OWN_LIST)
        st.switch_page("pages/explore.py")
    if reply.get("page") in list(_NEXT_PAGES):
        st.switch_page(f"pages/{reply['page']}.py")
    return reply.get("stage") or "story"


def tools() -> None:
    with st.container(key="lesson-tools", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**Prepared cases**", width="content")
            for key, case in CASES.items():
                st.button(case.title, on_click=_open_case, args=[key])
        with st.expander("Type your own sentences"):
            _sentence_box()
        widgets.folds("lesson", {"Choose the corpus for the ending": ending.choose_corpus})
        st.download_button(
            "Download this walk-through",
            partial(components.standalone_lesson, without_a_server(_story(lesson().example))),
            "aloft-lesson.html",
            "text/html",
            help="One HTML file that steps through the lesson with no server, for slides or a course page.",
            on_click="ignore",
        )


def _sentence_box() -> None:
    st.session_state.setdefault("sentences-text", as_sentences(lesson().example) or SENTENCES)
    # In a form, sentences that were not yet sent would be lost when the story moves on.
    st.text_area(
        "One a line, as class: sentence. Small words such as “the” are left out.",
        height=220,
        key="sentences-text",
        persist_state="session",
    )
    st.button("Make the matrix", on_click=_open_sentences)
    if problem := st.session_state.pop("sentences-problem", ""):
        text.error(problem)


def _open_case(key: str) -> None:
    lesson().open(CASES[key].build(), CASES[key].chapter, CASES[key].hint)


def _open_sentences() -> None:
    try:
        example, note = from_sentences(st.session_state["sentences-text"])
    except InputError as error:
        st.session_state["sentences-problem"] = str(error)
    else:
        lesson().open(example, "rows", note)
