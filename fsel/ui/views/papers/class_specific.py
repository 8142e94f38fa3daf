"""The class-specific paper, published beside reproduced."""

import pandas as pd
import streamlit as st

from fsel.report.ensemble_scores import MODEL_LABELS
from fsel.report.papers.aloft import CLOSE
from fsel.report.papers.figures import accuracy_figure, terms_sweep_figure
from fsel.ui import components, state, text, widgets
from fsel.ui.views.papers.scoreboard import answers, pair, recorded_spec, records_of, report_of, stamp, tinted


def show() -> None:
    cells, sweep = report_of("class-specific").tables["cells"], report_of("terms-sweep").tables["sweep"]
    answers("class-specific")
    answers("terms-sweep")
    corpus = st.segmented_control(
        "Corpus",
        list(cells.corpus.unique()),
        default=cells.corpus[0],
        required=True,
        label_visibility="collapsed",
    )
    part = cells[cells.corpus == corpus]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        components.chart(accuracy_figure(part))
    with right:
        components.chart(terms_sweep_figure(sweep))
    shown = pd.DataFrame(
        {"Model": MODEL_LABELS[row["model"]]}
        | {
            name.capitalize(): pair(row[f"{name}_paper"], row[name], CLOSE / 100, 3)
            for name in ("accuracy", "precision", "recall")
        }
        | {
            "Mark": row["mark"],
            f"Accuracy on {row['terms_used']:,} terms": f"{row['accuracy_used']:.3f}",
            "Mark on those": row["mark_used"],
        }
        for row in part.to_dict("records")
    )
    st.dataframe(tinted(shown), hide_index=True)
    text.caption(
        "Cells read published → reproduced, with the baselines on 300 terms; ≠ marks a gap over 3 points. "
        "A mark is the ensemble against that baseline: > is better, < is worse."
    )
    text.notes(records_of("class-specific")[corpus]["notes"])
    if corpus == "reuters10":
        st.info(
            "reuters10 repeats a story once for each of its topics, "
            "so no classifier that gives a story one label can pass 90.5%."
        )
    if st.button(f"Run live in Class-specific: {corpus}"):
        state.visitor().open_settings(recorded_spec("class-specific", corpus))
        widgets.open_tab("ensemble-tab", "Against baselines")
        st.switch_page("pages/class_specific.py")
    stamp("class-specific")
