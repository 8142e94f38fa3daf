"""The parts of the lesson that need a real corpus. Their imports wait until then, to keep the launch quick."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.jobs.queue import IN_WORKERS
from fsel.study.computation import slow
from fsel.study.data import Data
from fsel.ui import bar, components, loading, runs, state, text, waiting, widgets
from fsel.ui.views import dates

_MAP = "lesson-map"  # the settings, and the real corpus's map under them
_RUN = "live"


def map_if_ready() -> dict[str, Any] | None:
    """Return the real corpus's map, if it has been made under the present settings."""
    spec, drawn = st.session_state.get(_MAP, (None, None))
    return drawn if spec == state.spec() else None


def verdict_if_ready() -> str | None:
    """Return the live comparison's verdict, if it has ended under the present settings."""
    run = runs.last(_RUN)
    if run is None or run.spec != state.spec() or run.job.state != "done":
        return None
    from fsel.lesson.verdict import plain_verdict

    return plain_verdict(run.job.result, run.corpus_name)


def choose_corpus() -> None:
    with bar.row():
        bar.fef()
    if widgets.corpus_ready():
        data = loading.prepare(state.spec())
        _load(data)
        documents = f"{len(data.matrix.y):,} documents in {len(data.matrix.classes)} classes"
        text.caption(f"Ready: {data.corpus.name}, {documents}. It needs no network from here on.")


def get_ready() -> None:
    """Load the ending while the story is still being told. Whatever fails is told on arrival."""
    st.container(key="getting-ready").empty()  # while this is on the page, its progress is not shown
    with suppress(InputError):
        if not loading.needs_download(state.spec().corpus.name):
            _load(loading.prepare(state.spec()))


def load_the_map() -> None:
    _on_the_stage(_load)


def live_comparison() -> None:
    _on_the_stage(_compare_live)


def _on_the_stage(show: Callable[[Data], None]) -> None:
    """Draw something of the chosen corpus, which lesson/fitting.js lays over the story's empty stage."""
    st.empty()  # takes the place of the tools, which would else linger on the stage until the work has ended
    stage = st.container(key="on-the-stage", gap="xsmall")
    with bar.row():
        bar.fef()
    with stage:
        try:
            if widgets.corpus_ready():
                show(loading.prepare(state.spec()))
        except InputError as error:
            dates.ask_or_tell(error)


def _compare_live(data: Data) -> None:
    """Run ALOFT against VR on the chosen corpus, and draw each fold as it comes."""
    from fsel.lesson.verdict import CAPTION, plain_verdict
    from fsel.report.difference_figure import difference_figure

    _start_live(data)

    def draw(result: Any) -> None:
        text.answer(plain_verdict(result, data.corpus.name))
        components.chart(difference_figure(result, "micro_f1", _RUN))
        text.caption(CAPTION)

    runs.watch(_RUN, draw)


def await_the_verdict() -> None:
    """See that the summary gets its verdict, even after a reload or if the speaker has clicked past it."""
    st.container(key="getting-ready").empty()
    if verdict_if_ready() is None and not loading.needs_download(state.spec().corpus.name):
        with suppress(InputError):
            _start_live(loading.prepare(state.spec()))
    if (run := runs.last(_RUN)) and run.job.active:
        runs.watch(_RUN, lambda result: None)


def _start_live(data: Data) -> None:
    """Compare ALOFT with VR by folds, whichever methods the settings have. It runs in workers, to show each fold."""
    from fsel.study import compute

    methods = {"selectors": ("aloft", "vr"), "fefs": None, "classifiers": ("nb",), "all_terms": True}
    by_folds = {"test": None, "test_digest": "", "split_column": None, "time_column": None}
    data = data.change(n_features=None, **by_folds, **methods)
    live = replace(compute.comparison(data), title="Live comparison", estimate=slow, kept_as="")
    run = runs.offer(_RUN, live, "Run again", at_once=True)
    if run and run.key == live.key and run.spec != state.spec():  # only other settings have changed
        run.spec = state.spec()
        st.rerun()


def _load(data: Data) -> None:
    """Make the map and hand it to the story, and start the processes that will run the comparison."""
    from fsel.lesson.real_map import real_map

    drawn = waiting.result(real_map(data))
    IN_WORKERS.warm_up()
    if drawn != map_if_ready():
        st.session_state[_MAP] = state.spec(), drawn
        st.rerun()
