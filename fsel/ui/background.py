"""Work that a page goes on without, such as the F1 beside a map. The page is drawn again when it has ended."""

import time
from collections.abc import Iterator, Set
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.jobs.queue import Job
from fsel.jobs.store import Key
from fsel.ui import text
from fsel.ui.tasks import Task
from fsel.ui.waiting import QUIET_SECONDS

_POLL_SECONDS = 0.3
_GLANCE_SECONDS = 0.01
_PAINT_SECONDS = 0.15


@dataclass(eq=False)
class _Background:
    jobs: dict[Key, Job] = field(default_factory=dict)
    asked: set[Key] = field(default_factory=set)  # by the part of the page that is being drawn
    missing: list[Task] = field(default_factory=list)  # those of them that had not ended
    is_urgent: bool = False


def _own() -> _Background:
    return st.session_state.setdefault("background", _Background())


@contextmanager
def section() -> Iterator[None]:
    """Around the part of a page that calls `result`. What it lacks starts once it is drawn."""
    own = _own()
    own.asked, own.missing, own.is_urgent = set(), [], False
    yield
    keep_only(own.asked)
    if own.missing or was_cancelled():
        with st.container(key="background", horizontal=True, vertical_alignment="center"):
            _start_missing()
    else:
        # Streamlit may deliver the polling fragment's output without its container, and the browser fails unless
        # one is there already. An empty container would be removed.
        st.container(key="no-background").empty()


def keep_only(keys: Set[Key] = frozenset()) -> None:
    own = _own()
    own.missing = [task for task in own.missing if task.key in keys]
    for key in own.jobs.keys() - keys:
        job = own.jobs.pop(key)
        job.queue.leave(job, own)


def begin(task: Task, delay: float = 0) -> Job:
    """Start a task, unless this visitor has. Called before a `section`, it gives the task a head start."""
    own = _own()
    job = own.jobs[task.key] = own.jobs.get(task.key) or task.start(delay)
    job.queue.see(job, own)
    return job


def result(task: Task, *, urgent: bool = True) -> Any:
    """Its result, or None while there is none. Unless it is urgent, it lets the browser paint before it starts."""
    own = _own()
    own.asked.add(task.key)
    job = own.jobs.get(task.key) or task.find()
    if job is None or job.active:
        own.missing.append(task)
        own.is_urgent |= urgent
        return None
    own.jobs[task.key] = job
    if job.error:
        raise copy(job.error)
    return job.result if job.state == "done" else None


def was_cancelled() -> bool:
    own = _own()
    return any(job.state == "cancelled" for key, job in own.jobs.items() if key in own.asked)


def _start_missing() -> None:
    own = _own()
    if not own.missing:
        st.button("Start again", on_click=own.jobs.clear, key="background-again")
        return
    try:
        jobs = [begin(task, 0 if own.is_urgent else _PAINT_SECONDS) for task in own.missing]
    except InputError as error:  # the queue is full
        text.caption(str(error))
        return
    deadline = time.monotonic() + QUIET_SECONDS
    while own.is_urgent and any(job.active for job in jobs) and time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)
        _own()  # a look at the session lets a click end this script
    _watch(jobs, own.missing[0].title)


def _watch(jobs: list[Job], title: str) -> None:
    @st.fragment(run_every=_POLL_SECONDS)
    def progress() -> None:
        if not all(job.active for job in jobs) or was_cancelled():
            st.rerun()
        for job in jobs:
            job.queue.see(job, _own())
        if time.monotonic() - min(job.started for job in jobs) > QUIET_SECONDS:
            st.progress(min(job.share for job in jobs), title, width=150)
            st.button("Cancel", key="background-cancel", on_click=_cancel, type="tertiary")

    progress()


def _cancel() -> None:
    own = _own()
    for key, job in own.jobs.items():
        if job.active:
            own.jobs[key] = job.left_by(own)
