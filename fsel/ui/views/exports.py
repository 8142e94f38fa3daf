"""Taking a selection away."""

import streamlit as st

from fsel.errors import InputError
from fsel.experiment.exports import snippet, svmlight_bytes
from fsel.selection.exploration import Exploration
from fsel.ui import data, results, state, text, widgets
from fsel.ui.views import experiments


def show(current: data.Data, found: Exploration) -> None:
    setup = state.setup()
    try:
        outcome = results.outcome(setup)
    except InputError as error:  # a corpus too small to cross-validate still has terms to take away
        outcome = None
        text.caption(str(error))
    with st.container(horizontal=True):
        widgets.csv_button("Terms (CSV)", "terms", found.term_table)
        widgets.csv_button("Every document's pick (CSV)", "picks", found.pick_table)
        st.download_button(
            "Reduced matrix (svmlight)",
            lambda: svmlight_bytes(found.matrix, found.terms),
            "reduced.svmlight",
            "text/plain",
            on_click="ignore",
            disabled=not len(found.terms),
        )
        experiments.download_button(outcome)
    st.caption(
        "Fold results are on the Compare page. To save a chart as PNG or SVG, use the icons at its top right."
    )
    figures = f": {len(outcome.terms)} terms, micro-F1 {outcome.micro_f1:.6f}" if outcome else ""
    st.markdown(f"**Python that repeats this selection**{figures}")
    st.code(snippet(setup.alone().within(current.matrix), data.corpus_name(setup.corpus)))
