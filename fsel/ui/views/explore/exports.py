"""Taking a selection away."""

from functools import partial

import streamlit as st

from fsel.errors import InputError
from fsel.report.selection import pick_table, term_table
from fsel.report.snippet import selection_snippet
from fsel.report.svmlight import svmlight_bytes
from fsel.study.data import Data
from fsel.study.exploration import Pair
from fsel.ui import results, text, widgets
from fsel.ui.views import experiments


def show(data: Data, pair: Pair) -> None:
    chosen = pair.chosen
    try:
        summary = results.summary(data)
    except InputError as error:  # a corpus too small to cross-validate still has terms to take away
        summary = None
        text.caption(str(error))
    with st.container(horizontal=True):
        widgets.csv_button("Terms (CSV)", "terms", partial(term_table, chosen))
        widgets.csv_button("Every document's pick (CSV)", "picks", partial(pick_table, chosen))
        st.download_button(
            "Reduced matrix (svmlight)",
            lambda: svmlight_bytes(chosen.matrix, chosen.terms),
            "reduced.svmlight",
            "text/plain",
            on_click="ignore",
            disabled=not len(chosen.terms),
        )
        experiments.download_button(data)
    st.caption(
        "Fold results are on the Compare page. To save a chart as PNG or SVG, use the icons at its top right."
    )
    figures = f": {len(summary.terms)} terms, accuracy {summary.micro_f1:.6f}" if summary else ""
    st.markdown(f"**Python that repeats this selection**{figures}")
    st.code(selection_snippet(data))
