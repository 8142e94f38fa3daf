"""Taking a selection away."""

from functools import partial

import streamlit as st

from fsel.errors import InputError
from fsel.report.exports import svmlight_bytes
from fsel.report.selection import pick_table, term_table
from fsel.report.snippet import snippet
from fsel.study.exploration import Pair
from fsel.ui import data, results, text, widgets
from fsel.ui.views import experiments


def show(current: data.Data, pair: Pair) -> None:
    found = pair.chosen
    try:
        summary = results.summary(current)
    except InputError as error:  # a corpus too small to cross-validate still has terms to take away
        summary = None
        text.caption(str(error))
    with st.container(horizontal=True):
        widgets.csv_button("Terms (CSV)", "terms", partial(term_table, found))
        widgets.csv_button("Every document's pick (CSV)", "picks", partial(pick_table, found))
        st.download_button(
            "Reduced matrix (svmlight)",
            lambda: svmlight_bytes(found.matrix, found.terms),
            "reduced.svmlight",
            "text/plain",
            on_click="ignore",
            disabled=not len(found.terms),
        )
        experiments.download_button(current)
    st.caption(
        "Fold results are on the Compare page. To save a chart as PNG or SVG, use the icons at its top right."
    )
    figures = f": {len(summary.terms)} terms, micro-F1 {summary.micro_f1:.6f}" if summary else ""
    st.markdown(f"**Python that repeats this selection**{figures}")
    st.code(snippet(current.spec.for_scoring_the_selection(), current.corpus.name))
