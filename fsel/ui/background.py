"""Work that a page goes on without, such as the F1 beside a map. The page is drawn again when it has ended."""

import time
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from fsel.study.jobs import Job
from fsel.study.store import Key
from fsel.ui.tasks import Task
from fsel.ui.waiting import QUIET_SECONDS

_POLL_SECONDS = 0.5
_GLANCE_SECONDS = 0.01


@dataclass(eq=False)
class _Background:
    jobs: dict[Key, Job] = field(default_factory=dict)
    asked: set[Key] = field(default_factory=set)  # by the page that is being drawn
    missing: list[Task] = field(default_factory=list)  # those of them that had not ended


def _own() -> _Background:
    return st.session_state.setdefault("background", _Background())


def begin() -> None:
    own = _own()
    own.asked, own.missing = set(), []


def result(task: Task) -> Any:
    """Its result, or None while there is none. It starts once the page is drawn, so as not to slow that."""
    own = _own()
    own.asked.add(task.key)
    job = own.jobs.get(task.key) or task.find()
    if job is None or job.active:
        own.missing.append(task)
        return None
    own.jobs[task.key] = job
    if job.error:
        raise copy(job.error)
    return job.result if job.state == "done" else None


def was_cancelled() -> bool:
    own = _own()
    return any(job.state == "cancelled" for key, job in own.jobs.items() if key in own.asked)


def run() -> None:
    """End what the page no longer asks for, and start what it lacks."""
    own = _own()
    for key in own.jobs.keys() - own.asked:
        job = own.jobs.pop(key)
        job.queue.leave(job, own)
    for task in own.missing:
        own.jobs[task.key] = job = own.jobs.get(task.key) or task.start()
        job.queue.see(job, own)
    if own.missing:
        _watch([own.jobs[task.key] for task in own.missing], own.missing[0].title)
    elif was_cancelled():
        st.button("Start again", on_click=own.jobs.clear, key="background-again")


def _watch(jobs: list[Job], title: str) -> None:
    """Short work is waited for. Longer work shows its progress, and can be cancelled."""
    deadline = time.monotonic() + QUIET_SECONDS
    while any(job.active for job in jobs) and time.monotonic() < deadline:
        time.sleep(_GLANCE_SECONDS)
        _own()  # a look at the session lets a click end this script

    @st.fragment(run_every=_POLL_SECONDS)
    def progress() -> None:
        if not all(job.active for job in jobs) or was_cancelled():
            st.rerun()
        for job in jobs:
            job.queue.see(job, _own())
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.progress(min(job.share for job in jobs), title, width=150)
            st.button("Cancel", key="background-cancel", on_click=_cancel, type="tertiary")

    progress()


def _cancel() -> None:
    own = _own()
    for key, job in own.jobs.items():
        if job.active:
            job.queue.leave(job, own)  # it goes on only if another visitor is waiting for it
            own.jobs[key] = replace(job, state="cancelled", work=None, seen={})
