"""Runs that a visitor starts and watches. They go on while the visitor looks at other pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from fsel.jobs.queue import Job
from fsel.jobs.tasks import status
from fsel.jobs.watchlist import Watchlist
from fsel.storage.workspace import SavedRun
from fsel.study.computation import Computation, Key
from fsel.study.spec import Spec
from fsel.ui import loading, messages, state, text
from fsel.version import EARLIER_VERSION

POLL_SECONDS = 0.5
_NEARLY_DONE = 0.8
Draw = Callable[[Any], None]


@dataclass
class Run:
    """What a visitor's last run of one kind was started under. Its job is on the watchlist."""

    watchlist: Watchlist
    kind: str
    title: str
    key: Key  # of its computation
    spec: Spec  # all the settings that were in force
    digest: str  # of the corpus
    corpus_name: str
    keep: Callable[[Any], None] | None = None  # writes its result to the workspace, until that has been done
    earlier: SavedRun | None = None  # if an earlier version of fsel made it

    @property
    def job(self) -> Job:
        return self.watchlist.jobs("run")[self.kind]


def _runs() -> dict[str, Run]:
    return st.session_state.setdefault("runs", {})


def last(kind: str) -> Run | None:
    """Return the visitor's last run of this kind, which may be from other settings."""
    return _runs().get(kind)


def is_last(kind: str, computation: Computation[Any]) -> bool:
    """Tell whether the visitor's last run of this kind is this very computation."""
    run = last(kind)
    return run is not None and run.key == computation.key


def start(kind: str, computation: Computation[Any], *, is_asked_for: bool = True) -> None:
    """Replace the visitor's run of this kind. One that starts unasked isn't saved if the user has deleted it."""
    workspace, spec, keep = state.workspace(), state.spec(), None
    corpus_name = loading.corpus_name(spec["corpus"])
    if workspace and computation.kept_as and not _restore(computation):
        saved_as = (computation.kept_as, computation.spec)
        if is_asked_for:
            with messages.telling_errors():
                workspace.want_again(*saved_as)
        plugins = computation.spec.plugin_versions
        keep = partial(workspace.keep_run, *saved_as, corpus_name, state.visitor().link, plugins=plugins)
    # Any call to Streamlit may end this script, so none comes between starting the job and noting it.
    runs, watchlist = _runs(), state.watchlist()
    if kind in runs and runs[kind].key != computation.key:
        watchlist.cancel("run", kind)  # which frees its slot for the new one
    watchlist.watch("run", kind, watchlist.tasks.start(computation))
    digest = computation.spec.corpus.digest
    runs[kind] = Run(watchlist, kind, computation.title, computation.key, spec, digest, corpus_name, keep)


def _saved(computation: Computation[Any]) -> SavedRun | None:
    workspace = state.workspace()
    return (
        workspace.find_run(computation.kept_as, computation.spec)
        if workspace and computation.kept_as
        else None
    )


def _restore(computation: Computation[Any]) -> bool:
    """Take a computation's result from the workspace, and tell whether this version of fsel had saved one."""
    if (saved := _saved(computation)) and saved.is_current:
        with messages.telling_errors():
            state.watchlist().tasks.restore(computation, saved.result())
            return True
    return False


def show_earlier(kind: str, saved: SavedRun) -> None:
    """Make an earlier version's run the visitor's last. Its key is no computation's, so it shows as out of date."""
    with messages.telling_errors():
        runs, watchlist, key = _runs(), state.watchlist(), (show_earlier, saved.item.id)
        digest = saved.spec.corpus.digest
        run = Run(watchlist, kind, "", key, state.spec(), digest, saved.corpus_name, earlier=saved)
        watchlist.watch("run", kind, watchlist.tasks.finished_job(saved.result()))
        runs[kind] = run


def _shows_earlier(kind: str) -> bool:
    """Tell whether an earlier version's run was opened under the present settings. No run replaces it unasked."""
    run = last(kind)
    return bool(run and run.earlier and run.spec == state.spec())


def forget(kind: str) -> None:
    """Drop the visitor's run of this kind, and stop it if it is under way."""
    watchlist = state.watchlist()
    _runs().pop(kind, None)
    watchlist.forget("run", kind)


def offer(kind: str, computation: Computation[Any], button: str, *, at_once: bool = False) -> Run | None:
    """Return the computation's run, or else draw a button that starts it. Someone else's identical run is joined."""
    run = last(kind) if is_last(kind, computation) else None
    is_there = run is None and (state.watchlist().tasks.find(computation) or _restore(computation))
    if run is None and not is_there and not _shows_earlier(kind) and (saved := _saved(computation)):
        show_earlier(kind, saved)
    if run is None and (at_once or is_there) and not _shows_earlier(kind):
        start(kind, computation, is_asked_for=False)
        if not computation.is_slow:  # it may well end before a progress bar could be seen
            _runs()[kind].job.ended.wait(POLL_SECONDS)
        st.rerun()
    can_start = run is None or run.job.state in ("failed", "cancelled")
    if can_start and st.button(button, type="primary", key=f"start-{kind}"):
        start(kind, computation)
        st.rerun()
    return run


def on_request(
    kind: str,
    computation: Computation[Any],
    button: str,
    about: str,
    draw: Draw,
    draw_at_the_end: Draw | None = None,
    *,
    at_once: bool = False,
) -> None:
    """Draw a button that starts a run, and its results. Those of earlier settings stay, marked as such."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if not offer(kind, computation, button, at_once=at_once):
            if old := last(kind):
                text.warning(f"Out of date: these results are from {_origin(old, computation.spec)}.")
            else:
                st.markdown(about)
    watch(kind, draw, draw_at_the_end)


def watch(kind: str, draw: Draw, draw_at_the_end: Draw | None = None) -> None:
    """Show a run's progress and ``draw`` its result so far.

    ``draw_at_the_end`` draws the rest once it has ended. Downloads belong there: a polling fragment loses their files.
    """
    if not (run := last(kind)):
        return
    was_active = run.job.active

    def show() -> None:
        job = run.job
        if was_active and job.share > _NEARLY_DONE:  # so that the result shows as soon as it is there
            job.ended.wait(POLL_SECONDS)
        if was_active and not job.active:
            st.rerun()  # the whole page, which stops the polling
        # Always there, so that the charts below keep their place and their zoom.
        with st.container(key=f"status-{kind}"):
            if job.active:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.progress(job.share, status(job))
                    st.button(
                        "Cancel", key=f"cancel-{kind}", on_click=run.watchlist.cancel, args=["run", kind]
                    )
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
    if draw_at_the_end and run.job.result is not None:
        draw_at_the_end(run.job.result)


def keep_alive() -> None:
    """Tell the queue that this visitor is still here, show what is running, and save what has ended."""
    runs = _runs()

    @st.fragment(run_every=2 if any(run.job.active for run in runs.values()) else None)
    def beat() -> None:
        state.watchlist().still_wanted("run")
        for run in runs.values():
            if run.job.active:
                st.progress(run.job.share, run.title, width=150)
            elif run.keep and run.job.state == "done":
                keep, run.keep = run.keep, None
                with messages.telling_errors():
                    keep(run.job.result)

    beat()


def _origin(old: Run, spec: Spec) -> str:
    """Say what an out-of-date run is from. It completes "These results are from …"."""
    if old.corpus_name != loading.corpus_name(spec.corpus.name):
        return old.corpus_name
    if old.earlier:
        return EARLIER_VERSION
    if old.digest != spec.corpus.digest and old.spec.corpus.reading == spec.corpus.reading:
        return f"an earlier version of {old.corpus_name}"
    if old.spec == state.spec() and old.spec.plugin_versions:
        return "an earlier version of a plug-in"
    return "earlier settings"
