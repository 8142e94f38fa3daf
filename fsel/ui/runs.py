"""Runs that a visitor starts and watches. They go on while the visitor looks at other pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from fsel.jobs.queue import Job
from fsel.jobs.store import Key
from fsel.storage.workspace import SavedRun
from fsel.study.spec import Spec
from fsel.ui import data, state, text
from fsel.ui.tasks import Task, finished_job, status
from fsel.version import EARLIER_VERSION

POLL_SECONDS = 0.5
Draw = Callable[[Any], None]


@dataclass
class Run:
    """A job, with the settings that this visitor started it under."""

    title: str
    key: Key
    job: Job
    spec: Spec
    digest: str
    corpus_name: str
    keep: Callable[[Any], None] | None = None  # writes its result to the workspace, until that has been done
    earlier: SavedRun | None = None  # if an earlier version of fsel made it


def _runs() -> dict[str, Run]:
    """The visitor's last run of each kind."""
    return st.session_state.setdefault("runs", {})


def current(kind: str) -> Run | None:
    return _runs().get(kind)


def start(kind: str, task: Task, *, is_asked_for: bool = True) -> None:
    """Replace this visitor's run of this kind. One that a mere reload starts doesn't bring back a deleted run."""
    if (old := current(kind)) and old.key != task.key:
        cancel(kind)
    # Any call to Streamlit may end this script, so none comes between starting the job and noting it.
    runs, watcher, spec = _runs(), _watcher(kind), state.spec()
    corpus_name = data.corpus_name(spec.corpus.name)
    workspace, keep = state.visitor().workspace, None
    is_wanted = is_asked_for or not (workspace and workspace.was_deleted(task.kept_as, task.spec))
    if workspace and task.kept_as and is_wanted and not _restore(task):
        keep = partial(
            workspace.keep_run,
            task.kept_as,
            task.spec,
            corpus_name,
            state.link(),
            plugins=task.spec.plugin_versions,
        )
    job = task.start()
    job.queue.see(job, watcher)
    runs[kind] = Run(task.title, task.key, job, spec, task.spec.corpus.digest, corpus_name, keep)


def _saved(task: Task) -> SavedRun | None:
    workspace = state.visitor().workspace
    return workspace.find_run(task.kept_as, task.spec) if workspace and task.kept_as else None


def _restore(task: Task) -> bool:
    """Whether the workspace has the task's result from this version of fsel, which the task then has too."""
    if (saved := _saved(task)) and saved.is_current:
        with state.telling_errors():
            task.restore(saved.result())
            return True
    return False


def show_earlier(kind: str, saved: SavedRun) -> None:
    """Make an earlier version's run this visitor's. It answers no task, and so is marked as out of date."""
    with state.telling_errors():
        job, key = finished_job(saved.result()), (show_earlier, saved.item.id)
        forget(kind)
        _runs()[kind] = Run(
            "", key, job, state.spec(), saved.spec.corpus.digest, saved.corpus_name, earlier=saved
        )


def _shows_earlier(kind: str) -> bool:
    """Whether an earlier version's run was opened under the present settings. No run replaces it unasked."""
    run = current(kind)
    return bool(
        run
        and run.earlier
        and run.spec == state.spec()
        and run.corpus_name == data.corpus_name(run.spec["corpus"])
    )


def cancel(kind: str) -> None:
    if (run := current(kind)) and run.job.active:
        run.job = run.job.left_by(_watcher(kind))


def forget(kind: str) -> None:
    cancel(kind)
    _runs().pop(kind, None)


def offer(kind: str, task: Task, button: str, *, at_once: bool = False) -> Run | None:
    """The task's run if there is one, or else a button that starts it. Someone else's identical run is joined."""
    run = current(kind)
    if run and run.key != task.key:
        run = None
    is_there = run is None and (task.find() or _restore(task))
    if run is None and not is_there and not _shows_earlier(kind) and (saved := _saved(task)):
        show_earlier(kind, saved)
    if run is None and (at_once or is_there) and not _shows_earlier(kind):
        start(kind, task, is_asked_for=bool(state.current().earlier))
        if not task.slow:  # it may well end before a progress bar could be seen
            _runs()[kind].job.ended.wait(POLL_SECONDS)
        st.rerun()
    can_start = run is None or run.job.state in ("failed", "cancelled")
    if can_start and st.button(button, type="primary", key=f"start-{kind}"):
        start(kind, task)
        st.rerun()
    return run


def on_request(
    kind: str,
    task: Task,
    button: str,
    about: str,
    draw: Draw,
    then: Draw | None = None,
    *,
    at_once: bool = False,
) -> None:
    """A button that starts a run, and the run's results. Those of earlier settings stay, marked as such."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if not offer(kind, task, button, at_once=at_once):
            if old := current(kind):
                text.warning(f"Out of date: these results are from {_origin(old, task.spec)}.")
            else:
                st.markdown(about)
    watch(kind, draw, then)


def watch(kind: str, draw: Draw, then: Draw | None = None) -> None:
    """Show a run's progress and ``draw`` its result so far.

    ``then`` draws the rest once it has ended. Downloads belong there: a polling fragment loses their files.
    """
    if not (run := current(kind)):
        return
    was_active = run.job.active

    def show() -> None:
        job = run.job
        if was_active and not job.active:
            st.rerun()  # the whole page, which stops the polling
        # Always there, so that the charts below keep their place and their zoom.
        with st.container(key=f"status-{kind}"):
            if job.active:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.progress(job.share, status(job))
                    st.button("Cancel", key=f"cancel-{kind}", on_click=cancel, args=[kind])
            elif job.error:
                text.error(str(job.error))
            elif job.state == "cancelled":
                st.info("Cancelled. Whatever had finished is kept.")
        if job.result is not None:
            draw(job.result)

    if was_active:
        st.fragment(show, run_every=POLL_SECONDS)()
        return
    show()
    if then and run.job.result is not None:
        then(run.job.result)


def keep_alive() -> None:
    """On every page: tell the queue that this visitor is still here, show what is running, and keep what has ended."""
    runs = _runs()

    @st.fragment(run_every=2 if any(run.job.active for run in runs.values()) else None)
    def beat() -> None:
        for kind, run in runs.items():
            if run.job.active:
                run.job.queue.see(run.job, _watcher(kind))
                st.progress(run.job.share, run.title, width=150)
            elif run.keep and run.job.state == "done":
                keep, run.keep = run.keep, None
                with state.telling_errors():
                    keep(run.job.result)

    beat()


def _origin(old: Run, spec: Spec) -> str:
    if old.corpus_name != data.corpus_name(spec.corpus.name):
        return old.corpus_name
    if old.earlier:
        return EARLIER_VERSION
    if old.digest != spec.corpus.digest and old.spec.corpus.reading == spec.corpus.reading:
        return f"an earlier version of {old.corpus_name}"
    if old.spec == state.spec() and old.spec.plugin_versions:
        return "an earlier version of a plug-in"
    return "earlier settings"


def _watcher(kind: str) -> tuple[str, str]:
    """Two of a visitor's runs may share a job, and each holds it on its own."""
    return state.visitor().id, kind
