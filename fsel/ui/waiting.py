"""Work that a page can't go on without. It runs as a job, which ends when the page no longer asks for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.jobs.queue import Job
from fsel.jobs.store import Key
from fsel.ui.tasks import Task, status

QUIET_SECONDS = 0.5  # shorter work shows no progress bar
_POLL_SECONDS = 0.2


class Cancelled(Exception):
    """The visitor has cancelled the work that the page needs. Its message is the work's title."""


@dataclass(eq=False)
class _Waiting:
    place: Any = None  # where the page shows progress
    jobs: set[Job] = field(default_factory=set)  # that this visitor's pages have asked for
    cancelled: Key | None = None

    def keep_only(self, wanted: Job | None) -> None:
        for job in self.jobs - {wanted}:
            self.jobs.remove(job)
            job.queue.leave(job, self)


def _own() -> _Waiting:
    return st.session_state.setdefault("waiting", _Waiting())


@contextmanager
def page() -> Iterator[None]:
    """Around a page's script. A click interrupts the script and not its job, which the next run may want too."""
    own = _own()
    own.place = st.container(key="waiting").empty()
    try:
        yield
    except Cancelled as cancelled:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(f"{cancelled} was cancelled. Change a setting, or start it again.")
            st.button("Start again", on_click=lambda: setattr(own, "cancelled", None))
    else:
        own.cancelled = None
    own.keep_only(None)


def result(task: Task) -> Any:
    own = _own()
    if task.key == own.cancelled:
        raise Cancelled(task.title)
    job = task.start()
    if job.active:  # before the next call to Streamlit, at which a click may end this script
        own.jobs.add(job)
        job.queue.see(job, own)
    if not job.ended.wait(QUIET_SECONDS):
        own.keep_only(job)
        with own.place.container(horizontal=True, vertical_alignment="center"):
            bar = st.empty()
            st.button("Cancel", key=f"cancel-{id(job)}", on_click=lambda: setattr(own, "cancelled", task.key))
        while job.active:
            job.queue.see(job, own)
            bar.progress(job.share, f"{task.title}. {status(job)}")
            job.ended.wait(_POLL_SECONDS)
        own.place.empty()
    if job.state != "done":
        raise copy(job.error) or InputError("The run was stopped. Reload the page to start it again.")
    return job.result
