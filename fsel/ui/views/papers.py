"""What the Papers page's tabs share: the records that come with fsel, and tables that lead to a live run."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.experiment.setup import Setup
from fsel.papers.report import Report
from fsel.papers.reports import REPORTS
from fsel.papers.studies import NO_HEADERS, recorded
from fsel.selection.fefs import fef_label
from fsel.ui import state, text
from fsel.ui.views.comparison import RUN_AT_ONCE

_DIFFERS = "background-color: rgba(213, 94, 0, 0.22)"
records_of = cache(recorded)


@cache
def report_of(study: str) -> Report:
    return REPORTS[study](records_of(study))


def answers(study: str, start: int = 0, stop: int | None = None) -> None:
    for question, answer in list(report_of(study).answers.items())[start:stop]:
        st.markdown(f"**{question}** {text.literal(answer)}")


def stamp(study: str) -> None:
    record = next(iter(records_of(study).values()))
    versions = ", ".join(f"{name} {version}" for name, version in record["versions"].items())
    st.caption(
        f"Recorded on {record['recorded']} by `fsel reproduce --study {study}`, not computed now: "
        "paper preset, "
        f"{record['n_folds']} folds, seed {record['seed']}; {versions}."
    )


def tinted(shown: pd.DataFrame) -> Any:
    return shown.style.map(lambda cell: _DIFFERS if str(cell).startswith("≠") else "")


def live_table(key: str, shown: pd.DataFrame, setup_of: Callable[[int, str], Setup], **options: Any) -> None:
    """A table of which any cell can be run in Compare."""
    bar = st.container(horizontal=True, vertical_alignment="center")
    cells = st.dataframe(
        tinted(shown), hide_index=True, key=key, on_select="rerun", selection_mode="single-cell", **options
    ).selection.cells
    setup = setup_of(*(cells[0] if cells else (0, "")))
    described = (
        f"{setup.corpus}{' without headers' * setup.strip_headers}, {fef_label(setup.fef)}, "
        f"{CLASSIFIERS[setup.classifiers[0]].label}"
    )
    if bar.button(f"Run live in Compare: {described}", key=f"{key}-live"):
        state.adopt(setup)
        st.session_state[RUN_AT_ONCE] = True
        st.switch_page("pages/compare.py")
    bar.caption("Click any cell to choose it.")


def cell_setup(corpus: str, fef: str, classifier: str) -> Setup:
    stripped = corpus == NO_HEADERS
    return Setup(
        "20ng" if stripped else corpus,
        preset="paper",
        strip_headers=stripped,
        fef=fef,
        classifiers=(classifier,),
    )


def pair(paper: float, own: float, close: float, digits: int = 1) -> str:
    if np.isnan(paper):
        return f"– → {own:.{digits}f}"
    return f"{'≠ ' * bool(abs(own - paper) > close + 1e-9)}{paper:.{digits}f} → {own:.{digits}f}"
