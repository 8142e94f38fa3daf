"""The report, to send to a colleague."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

import streamlit as st

from fsel.evaluation.result import Result
from fsel.registry import SELECTORS
from fsel.report.document.page import report_html
from fsel.study.comparing import estimated_seconds
from fsel.study.curves import estimated_curve_seconds
from fsel.study.report_results import gather
from fsel.ui import data, results, runs
from fsel.ui.tasks import Task

_KIND = "report"


def report(current: data.Data) -> None:
    spec, matrix = current.spec, current.matrix
    comparison = results.comparison_task(current.scored_matrix, spec).finished_result()
    curve = results.curve_task(current).finished_result()
    seconds = 0 if comparison else estimated_seconds(matrix, spec)
    seconds += 0 if curve else estimated_curve_seconds(matrix, spec.for_curve())
    is_slow = seconds > results.AT_ONCE_SECONDS or any(
        SELECTORS[name].slow for name in (spec["selector"], spec.rival)
    )
    names = repr([current.corpus.name, current.test and current.test.name])
    work = partial(_both_reports, current, comparison, curve)
    task = Task("Writing the report", spec, work, stepwise=True, slow=is_slow, files=names)
    with st.container(horizontal=True, vertical_alignment="center"):
        if runs.offer(_KIND, task, "Write the report"):
            runs.watch(_KIND, lambda pages: None, _download)
        st.caption("One HTML file that opens offline and prints well.", width="content")


def _both_reports(
    current: data.Data, comparison: Result | None, curve: Result | None, executor: Executor | None
) -> Iterator[dict[bool, str]]:
    """With and without the documents' texts."""
    findings = gather(current, executor, comparison, curve)
    yield {with_texts: report_html(findings, with_texts) for with_texts in (False, True)}


def _download(pages: dict[bool, str]) -> None:
    button = st.container(width="content")
    with_texts = st.checkbox(
        "Quote some misclassified documents",
        help="Either way it names terms, which are words from the documents.",
    )
    with button:
        page = pages[with_texts]
        st.download_button(
            "Report (HTML)", lambda: page, "report.html", "text/html", type="primary", on_click="ignore"
        )
