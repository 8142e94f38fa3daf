"""The report, to send to a colleague."""

import streamlit as st

from fsel.report.document.page import both_reports
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import results, runs, state

_KIND = "report"


def report(data: Data) -> None:
    """Offer to write the report, and then to download it. Whatever it needs that has been run is used."""
    tasks = state.watchlist().tasks
    comparison = tasks.finished_result(compute.comparison(data))
    curve = tasks.finished_result(compute.curve(data))
    with st.container(horizontal=True, vertical_alignment="center"):
        if runs.offer(
            _KIND,
            both_reports(data, comparison, curve, results.model_search_if_known(data)),
            "Write the report",
        ):
            runs.watch(_KIND, lambda pages: None, _download)
        st.caption("One HTML file that opens offline and prints well.", width="content")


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
