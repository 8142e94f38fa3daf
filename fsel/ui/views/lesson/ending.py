"""The parts of the lesson that need a real corpus. Their imports wait until then, to keep the launch quick."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.jobs.queue import IN_WORKERS
from fsel.study.counting import Data
from fsel.study.spec import HoldOutSettings
from fsel.ui import bar, components, data, runs, state, text, waiting, widgets
from fsel.ui.tasks import Task

_MAP = "lesson-map"  # the settings, and the real corpus's map under them
_RUN = "live"


def map_if_ready() -> dict[str, Any] | None:
    spec, drawn = st.session_state.get(_MAP, (None, None))
    return drawn if spec == state.spec() else None


def verdict_if_ready() -> str | None:
    run = runs.current(_RUN)
    if run is None or run.spec != state.spec() or run.job.state != "done":
        return None
    from fsel.lesson.verdict import plain_verdict

    return plain_verdict(run.job.result, run.corpus_name)


def choose_corpus() -> None:
    if current := _chosen_corpus():
        _load(current)
        documents = f"{len(current.matrix.y):,} documents in {len(current.matrix.classes)} classes"
        text.caption(f"Ready: {current.corpus.name}, {documents}. It needs no network from here on.")


def get_ready() -> None:
    """Load the ending while the story is still being told. Whatever fails is told on arrival."""
    st.container(key="getting-ready").empty()  # while this is on the page, its progress is not shown
    with suppress(InputError):
        if not data.needs_download(state.spec().corpus.name):
            _load(data.prepare(state.spec()))


def load_the_map() -> None:
    if current := _chosen_corpus():
        _load(current)


def live_comparison() -> None:
    from fsel.lesson.verdict import CAPTION, plain_verdict
    from fsel.report.difference_figure import difference_figure
    from fsel.ui.results import comparison_task

    if not (current := _chosen_corpus()):
        return
    spec = replace(current.spec, hold_out=HoldOutSettings()).change(
        selectors=("aloft", "vr"), fefs=None, classifiers=("nb",), all_terms=True, n_features=None
    )
    runs.offer(_RUN, comparison_task(current.matrix, spec, "Live comparison"), "Run again", at_once=True)

    def draw(result: Any) -> None:
        text.answer(plain_verdict(result, current.corpus.name))
        components.chart(difference_figure(result, "micro_f1", _RUN))
        text.caption(CAPTION)

    runs.watch(_RUN, draw)


def await_the_verdict() -> None:
    """The summary repeats it, so a speaker who has clicked past it still gets it."""
    if (run := runs.current(_RUN)) and run.job.active:
        runs.watch(_RUN, lambda result: None)


def _chosen_corpus() -> Data | None:
    with bar.row():
        bar.fef()
    return data.prepare(state.spec()) if widgets.corpus_ready() else None


def _load(current: Data) -> None:
    """Make the map and hand it to the story, and start the processes that will run the comparison."""
    from fsel.lesson.real_map import real_map

    spec = current.spec.change(selector="aloft", rival="vr", rival_features=None).for_pair()
    drawn = waiting.result(Task("Drawing the map", spec, partial(real_map, current.matrix, spec)))
    IN_WORKERS.warm_up()
    if drawn != map_if_ready():
        st.session_state[_MAP] = state.spec(), drawn
        st.rerun()
