"""Work that a page goes on without, such as the score beside a map. The page is drawn again when it has ended."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from fsel.errors import InputError
from fsel.jobs.queue import Job
from fsel.study.computation import Computation, Key
from fsel.ui import state, text
from fsel.ui.waiting import QUIET_SECONDS

T = TypeVar("T")
_POLL_SECONDS = 0.3
_GLANCE_SECONDS = 0.01
_PAINT_SECONDS = 0.15


@dataclass
class _Section:
    """What the part of the page that is being drawn has asked for."""

    asked: set[Key] = field(default_factory=set)
    missing: list[Computation[Any]] = field(default_factory=list)  # those that had not ended
    is_urgent: bool = False


def _section() -> _Section:
    return st.session_state.setdefault("background", _Section())


@contextmanager
def section() -> Iterator[None]:
    """Wrap the part of a page that calls `result`. What it lacks starts once it is drawn."""
    st.session_state.background = drawn = _Section()
    yield
    state.watchlist().keep_only("background", drawn.asked)
    if drawn.missing or was_cancelled():
        with st.container(key="background", horizontal=True, vertical_alignment="center"):
            _start_missing(drawn)
    else:
        # Streamlit may deliver the polling fragment's output without its container, and the browser fails unless
        # one is there already. An empty container would be removed.
        st.container(key="no-background").empty()


def drop_all() -> None:
    """Stop waiting for any of this work, on a page that has no `section`."""
    st.session_state.background = _Section()
    state.watchlist().keep_only("background")


def result(computation: Computation[T], *, urgent: bool = True) -> T | None:
    """Return a computation's result, or None while there is none. Unless it is urgent, the browser paints first."""
    drawn, watchlist = _section(), state.watchlist()
    drawn.asked.add(computation.key)
    job = watchlist.get("background", computation.key) or watchlist.tasks.find(computation)
    if job is None or job.active:
        drawn.missing.append(computation)
        drawn.is_urgent |= urgent
        return None
    watchlist.watch("background", computation.key, job)
    if job.error:
        raise copy(job.error)
    return job.result if job.state == "done" else None


def was_cancelled() -> bool:
    """Tell whether the visitor has cancelled any of the work that this section asked for."""
    jobs = state.watchlist().jobs("background")
    return any(job.state == "cancelled" for key, job in jobs.items() if key in _section().asked)


def _start_missing(drawn: _Section) -> None:
    watchlist = state.watchlist()
    if not drawn.missing:
        st.button("Start again", on_click=watchlist.keep_only, args=["background"], key="background-again")
        return
    delay = 0 if drawn.is_urgent else _PAINT_SECONDS
    try:
        jobs = [watchlist.start("background", computation, delay) for computation in drawn.missing]
    except InputError as error:  # the queue is full
        text.caption(str(error))
        return
    deadline = time.monotonic() + QUIET_SECONDS
    while drawn.is_urgent and any(job.active for job in jobs) and time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)
        _section()  # a look at the session lets a click end this script
    _watch(jobs, drawn.missing[0].title)


def _watch(jobs: list[Job], title: str) -> None:
    @st.fragment(run_every=_POLL_SECONDS)
    def progress() -> None:
        if not all(job.active for job in jobs) or was_cancelled():
            st.rerun()
        state.watchlist().still_wanted("background")
        if time.monotonic() - min(job.started for job in jobs) > QUIET_SECONDS:
            st.progress(min(job.share for job in jobs), title, width=150)
            st.button("Cancel", key="background-cancel", on_click=_cancel, type="tertiary")

    progress()


def _cancel() -> None:
    watchlist = state.watchlist()
    for key in watchlist.jobs("background"):
        watchlist.cancel("background", key)
