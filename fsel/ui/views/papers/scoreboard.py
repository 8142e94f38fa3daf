"""What the Papers page's tabs share: the records that come with fsel, and tables that lead to a live run."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from fsel.papers.records import spec_of
from fsel.papers.studies import recorded
from fsel.registry import classifier_label, fef_label
from fsel.report.papers import REPORTS
from fsel.report.papers.aloft import CLOSE, NEAR
from fsel.report.papers.conclusions import FAILED, HELD, IN_PART, Conclusions, tally
from fsel.study.spec import Spec
from fsel.ui import state, text
from fsel.ui.views.compare.comparison import RUN_AT_ONCE

_DIFFERS = "background-color: rgba(213, 94, 0, 0.22)"
_SCORED = ("aloft", "class-specific", "terms-sweep")  # each paper under one reading
records_of = cache(recorded)


@cache
def report_of(study: str) -> Conclusions:
    return REPORTS[study](records_of(study))


def scoreboard() -> None:
    claims = [claim for study in _SCORED for claim in report_of(study).claims]
    text.answer(tally(claims))
    signs = {HELD: "✓", IN_PART: "≈", FAILED: "✗"}
    for column, (outcome, sign) in zip(st.columns(3, border=True), signs.items(), strict=True):
        column.subheader(f"{sign} {outcome}", anchor=False)
        for claim in claims:
            if claim.outcome == outcome:
                column.markdown(f"**{text.literal(claim.statement)}.**  \n{text.literal(claim.evidence)}")
    st.caption(
        f"An accuracy holds if it is at most {CLOSE:.0f} points below the published one, and a count if it reaches it. "
        f"A count holds in part from {NEAR:.0%} of it. A table holds if {NEAR:.0%} of its cells are close, "
        "and in part if half are."
    )


def answers(study: str, start: int = 0, stop: int | None = None) -> None:
    for question, answer in list(report_of(study).answers.items())[start:stop]:
        st.markdown(f"**{question}** {text.literal(answer)}")


def stamp(study: str, method: str = "") -> None:
    """Say when and how a study was recorded. Without ``method``, that is by folds under the paper preset."""
    record = next(iter(records_of(study).values()))
    versions = ", ".join(f"{name} {version}" for name, version in record["versions"].items())
    method = method or f"paper preset, {record['n_folds']} folds, seed {record['seed']}"
    st.caption(
        f"Recorded on {record['recorded']}, not computed now: {method}; {versions}. "
        f"To repeat it: `fsel reproduce --study {study}`."
    )


def tinted(shown: pd.DataFrame) -> Any:
    return shown.style.map(lambda cell: _DIFFERS if str(cell).startswith("≠") else "")


def live_table(key: str, shown: pd.DataFrame, spec_at: Callable[[int, str], Spec], **options: Any) -> None:
    """Draw a table of which any cell can be run in Compare."""
    bar = st.container(horizontal=True, vertical_alignment="center")
    cells = st.dataframe(
        tinted(shown), hide_index=True, key=key, on_select="rerun", selection_mode="single-cell", **options
    ).selection.cells
    spec = spec_at(*(cells[0] if cells else (0, "")))
    corpus = f"{spec['corpus']} without headers" if spec["strip_headers"] else spec["corpus"]
    described = f"{corpus}, {fef_label(spec['fef'])}, {classifier_label(spec['classifiers'][0])}"
    if bar.button(f"Run live in Compare: {described}", key=f"{key}-live"):
        state.visitor().open_settings(spec)
        st.session_state[RUN_AT_ONCE] = True
        st.switch_page("pages/compare.py")
    bar.caption("Click any cell to choose it.")


def recorded_spec(study: str, corpus: str) -> Spec:
    return spec_of(records_of(study)[corpus])


def cell_spec(study: str, corpus: str, fef: str, classifier: str, measure: str = "micro_f1") -> Spec:
    """Cut a record's Spec down to one cell of its table."""
    return recorded_spec(study, corpus).change(fef=fef, fefs=None, classifiers=(classifier,), measure=measure)


def pair(paper: float, reproduced: float, close: float, digits: int = 1) -> str:
    """Write "published → reproduced", after a ≠ if they are more than ``close`` apart."""
    if np.isnan(paper):
        return f"– → {reproduced:.{digits}f}"
    both = f"{paper:.{digits}f} → {reproduced:.{digits}f}"
    return f"≠ {both}" if abs(reproduced - paper) > close + 1e-9 else both
