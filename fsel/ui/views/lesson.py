"""The Lesson page's sections."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.lesson.cases import CASES, SENTENCES
from fsel.lesson.example import Example
from fsel.lesson.sentences import from_sentences
from fsel.lesson.story import story
from fsel.registry import plugin_versions
from fsel.study.jobs import IN_WORKERS
from fsel.study.spec import HoldOutSettings
from fsel.ui import bar, components, data, runs, state, text, widgets
from fsel.ui.lesson_state import lesson

_KEY = "lesson-story"


def _story(example: Example) -> dict[str, Any]:
    return _kept_story(example, plugin_versions())


@lru_cache(maxsize=64)
def _kept_story(example: Example, versions: str) -> dict[str, Any]:
    return story(example)


def walk_through() -> str:
    """Draw the story. Returns "live" in its last chapter, "ready" in the presenter view, and else "story"."""
    own = lesson()
    content = {"story": _story(own.example), "canUndo": bool(own.history)}
    content |= {name: getattr(own, name) for name in ("session", "note", "applied", "opened", "chapter")}
    reply = components.mount(
        "lesson",
        content,
        _KEY,
        on_edits_change=lambda: own.apply(st.session_state[_KEY].get("edits")),
        on_stage_change=lambda: None,
    )
    return reply.get("stage") or "story"


def tools() -> None:
    own = lesson()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Prepared cases**", width="content")
        for key, case in CASES.items():
            st.button(case.title, on_click=_open_case, args=[key])
    with st.expander("Type your own sentences"), st.form("sentences", border=False):
        st.text_area(
            "One a line, as class: sentence",
            SENTENCES,
            height=220,
            key="sentences-text",
            persist_state="session",
        )
        st.form_submit_button("Make the matrix", on_click=_open_sentences)
        if problem := st.session_state.pop("sentences-problem", ""):
            text.error(problem)
    shown = _story(own.example)
    about = "One HTML file that steps through this matrix with no server, for slides or a course page."
    page = partial(components.standalone_lesson, shown)
    st.download_button(
        "Download this walk-through", page, "aloft-lesson.html", "text/html", help=about, on_click="ignore"
    )


def _open_case(key: str) -> None:
    lesson().open(CASES[key].build(), CASES[key].chapter, CASES[key].hint)


def _open_sentences() -> None:
    try:
        example, note = from_sentences(st.session_state["sentences-text"])
    except InputError as error:
        st.session_state["sentences-problem"] = str(error)
    else:
        lesson().open(example, "rows", note)


def get_ready() -> None:
    """While the speaker tells the story, load what its last chapter needs."""
    IN_WORKERS.warm_up()
    if not data.needs_download(state.spec().corpus.name):
        data.prepare(state.spec())


def live_comparison() -> None:
    from fsel.ui.results import comparison_task
    from fsel.ui.views import comparison_charts

    with bar.row():
        bar.fef()
    if not widgets.corpus_ready():
        return
    current = data.prepare(state.spec())
    spec = replace(current.spec, hold_out=HoldOutSettings()).change(
        selectors=("aloft", "vr"), fefs=None, classifiers=("nb",), all_terms=True, n_features=None
    )
    runs.offer("live", comparison_task(current.matrix, spec, "Live comparison"), "Run again", at_once=True)
    where = f"On {current.corpus.name}, {len(current.matrix.y):,} documents in {len(current.matrix.classes)} classes. "
    runs.watch("live", lambda result: comparison_charts.overview(result, "live", lead=where))
