"""A visitor's view of the jobs: starting one, watching it, cancelling it."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.experiment.setup import UPLOAD, Setup
from fsel.ui import data, state, text
from fsel.ui.jobs import QUEUE, Job, Work
from fsel.wording import duration

POLL_SECONDS = 0.5


@dataclass
class Run:
    """A job, with the settings that this visitor started it under."""

    title: str
    job: Job
    setup: Setup
    source: Hashable  # which corpus, or which of the uploads
    corpus_name: str


def current(kind: str) -> Run | None:
    return state.visitor().runs.get(kind)


def matching(kind: str, key: Hashable) -> Run | None:
    return run if (run := current(kind)) and run.job.key == key else None


def start(kind: str, title: str, key: Hashable, work: Work, *, keep: bool = True) -> Run:
    """Replace this visitor's run of this kind. The key of a run on an upload has that upload's secret in it."""
    own, setup = state.visitor(), state.setup()
    job = QUEUE.submit(key, work, _watcher(kind), keep=keep and setup.corpus != UPLOAD)
    if (old := current(kind)) and old.job is not job:
        QUEUE.leave(old.job, _watcher(kind))
    own.runs[kind] = Run(title, job, setup, data.source_key(setup), data.corpus_name(setup.corpus))
    return own.runs[kind]


def cancel(kind: str) -> None:
    """Keep what is finished. The job goes on only if another visitor is waiting for it."""
    if (run := current(kind)) and run.job.active:
        QUEUE.leave(run.job, _watcher(kind))
        run.job = replace(run.job, state="cancelled", work=None, seen={})


def offer(
    kind: str, title: str, key: Hashable, work: Work, button: str, *, at_once: bool = False, keep: bool = True
) -> Run | None:
    """The run for ``key`` if there is one, or else a button that starts it. Someone else's identical run is joined."""
    run = matching(kind, key)
    if run is None and (at_once or QUEUE.find(key)):
        start(kind, title, key, work, keep=keep)
        st.rerun()
    if (run is None or run.job.state in ("failed", "cancelled")) and st.button(
        button, type="primary", key=f"start-{kind}"
    ):
        start(kind, title, key, work, keep=keep)
        st.rerun()
    return run


def on_request(
    kind: str, title: str, key: Hashable, work: Work, button: str, about: str, draw: Callable[[Any], None]
) -> None:
    """A button that starts a run, and the run's results. Those of earlier settings stay, marked as such."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if not offer(kind, title, key, work, button):
            if old := current(kind):
                same = old.source == data.source_key(state.setup())
                text.warning(
                    f"Out of date: these results are from {'earlier settings' if same else old.corpus_name}."
                )
            else:
                st.markdown(about)
    watch(kind, draw)


def watch(kind: str, draw: Callable[[Any], None]) -> None:
    """Show a run's progress and draw its result so far, until it ends."""
    if not (run := current(kind)):
        return
    was_active = run.job.active

    def show() -> None:
        job = run.job
        if was_active and not job.active:
            st.rerun()  # the whole page, which stops the polling
        with st.container():  # always there, so that the charts below keep their place and their zoom
            if job.active:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.progress(_share(job), _status(job))
                    st.button("Cancel", key=f"cancel-{kind}", on_click=cancel, args=[kind])
            elif job.state == "failed":
                text.error(job.error)
            elif job.state == "cancelled":
                st.info("Cancelled. Whatever had finished is kept.")
        if job.result is not None:
            draw(job.result)

    (st.fragment(show, run_every=POLL_SECONDS) if was_active else show)()


def wait(kind: str, title: str, key: Hashable, work: Work) -> Any:
    """The result of a job that the page can't go on without. A click ends the waiting, not the job."""
    job, line = start(kind, title, key, work).job, st.empty()
    while job.active:
        QUEUE.see(job, _watcher(kind))
        line.progress(_share(job), f"{title}. {_status(job)}")
        time.sleep(0.2)
    line.empty()
    if job.state != "done":
        raise InputError(job.error or "The run was cancelled.")
    return job.result


def keep_alive() -> None:
    """On every page: tell the queue that this visitor is still here, and show what is running."""
    own = state.visitor()

    @st.fragment(run_every=2 if any(run.job.active for run in own.runs.values()) else None)
    def beat() -> None:
        for kind, run in own.runs.items():
            if run.job.active:
                QUEUE.see(run.job, _watcher(kind))
                st.progress(_share(run.job), run.title)

    beat()


def _watcher(kind: str) -> str:
    """Who the queue is told is looking. Two of a visitor's runs may share a job, and each holds it on its own."""
    return f"{state.visitor().id} {kind}"


def _share(job: Job) -> float:
    return float(getattr(job.result, "progress", 0.0))


def _status(job: Job) -> str:
    if place := QUEUE.place(job):
        return f"All workers are busy. This run is number {place} in line."
    share, spent = _share(job), time.monotonic() - job.started
    left = f", about {duration(spent * (1 - share) / share)} left" if share > 0.05 and spent > 5 else ""
    return f"Running: {share:.0%}{left}"
