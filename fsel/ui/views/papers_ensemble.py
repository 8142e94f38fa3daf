"""The class-specific paper, published beside reproduced."""

import pandas as pd
import streamlit as st

from fsel.ensemble.results import MODEL_LABELS
from fsel.experiment.setup import Setup
from fsel.papers.aloft_report import CLOSE
from fsel.ui import charts, state, text
from fsel.ui.views.papers import answers, pair, records_of, report_of, stamp, tinted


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
    names = [{"ensemble": "Ensemble", "knn": "kNN"}.get(model, model.upper()) for model in part.model]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        series = (
            ("Published", "accuracy_paper", charts.GREY),
            ("Reproduced", "accuracy", charts.ORANGE),
            ("On as many terms", "accuracy_used", charts.BLUE),
        )
        traces = [
            charts.bars(title, part[column], look, names)
            for title, column, look in series
            if part[column].notna().any()
        ]
        charts.show(
            "tables-5",
            "Published and reproduced accuracy",
            traces,
            charts.named_axis(names),
            {"title": "Accuracy"} | charts.PERCENT,
            height=300,
        )
    with right:
        looks = (charts.BLUE, charts.ORANGE, charts.LOOKS["residual"])
        traces = [
            charts.line(name, sweep.terms, sweep[name], look)
            for name, look in zip(sweep.columns[1:], looks, strict=False)
        ]
        charts.show(
            "terms-sweep",
            "Accuracy against terms per class",
            traces,
            {"title": "Terms per class (quick models, 3 folds)"},
            {"title": "Accuracy"} | charts.PERCENT,
            height=300,
        )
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
        state.adopt(Setup(corpus, preset="paper"))
        st.session_state.update({"ensemble-setting": "paper", "last-ensemble-tab": "Against baselines"})
        st.switch_page("pages/class_specific.py")
    stamp("class-specific")
