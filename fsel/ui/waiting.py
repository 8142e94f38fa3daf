"""Work that a page can't go on without. It runs as a job, which ends when the page no longer asks for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar

import streamlit as st

from fsel.jobs.tasks import status
from fsel.study.computation import Computation
from fsel.ui import state

T = TypeVar("T")
QUIET_SECONDS = 0.5  # shorter work shows no progress bar
_POLL_SECONDS = 0.2


class Cancelled(Exception):
    """Raised when the visitor has cancelled the work that the page needs."""

    def __init__(self, computation: Computation[Any]) -> None:
        self.computation = computation


@contextmanager
def page() -> Iterator[None]:
    """Wrap a page's script. A click interrupts the script and not its job, which the next run may want too."""
    watchlist = state.watchlist()
    st.session_state.progress_place = st.container(key="waiting").empty()
    try:
        yield
    except Cancelled as cancelled:
        watchlist.keep_only("page", [cancelled.computation.key])
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(f"{cancelled.computation.title} was cancelled. Change a setting, or start it again.")
            st.button("Start again", on_click=watchlist.keep_only, args=["page"])
    else:
        watchlist.keep_only("page")


def result(computation: Computation[T], meanwhile: Callable[[], None] | None = None) -> T:
    """Wait for a computation's result. If that takes a while, show its progress and a button to cancel it.

    In that case ``meanwhile`` is called first, to draw something for the time being.
    """
    watchlist = state.watchlist()
    job = watchlist.start("page", computation)
    if job.active and not job.ended.wait(QUIET_SECONDS):
        watchlist.keep_only("page", [computation.key])
        if meanwhile:
            meanwhile()
        place = st.session_state.progress_place
        with place.container(horizontal=True, vertical_alignment="center"):
            bar = st.empty()
            st.button(
                "Cancel", key=f"cancel-{id(job)}", on_click=watchlist.cancel, args=["page", computation.key]
            )
        while job.active:
            watchlist.still_wanted("page")
            bar.progress(job.share, f"{computation.title}. {status(job)}")
            job.ended.wait(_POLL_SECONDS)
        place.empty()
    if job.state == "cancelled":
        raise Cancelled(computation)
    watchlist.forget("page", computation.key)
    if job.error:
        raise copy(job.error)
    return job.result
