"""Beyond the papers: the small model beside a peer that keeps every term, and pruning beside other selectors."""

from typing import Any

import pandas as pd
import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.papers.small_model import RIVALS, SIZES
from fsel.papers.studies import OTHER_CORPORA, SMALL_MODEL_STUDY
from fsel.registry import PRUNE, selector_label
from fsel.report.papers.figures import small_model_figure
from fsel.study.spec import Spec
from fsel.ui import components, state, text, widgets
from fsel.ui.views.papers.scoreboard import answers, report_of, stamp
from fsel.wording import listed

_ROWS: dict[str, Any] = {"hide_index": True, "height": "content", "row_height": 28}
_MARKS = {">": "Clearly first", "~": "Level", "<": "Clearly behind"}


def show() -> None:
    tables = report_of(SMALL_MODEL_STUDY).tables
    st.markdown(
        "The small model is the one that Apply makes. Its *peer* is what you would write in scikit-learn instead: a "
        "linear SVM on the TF-IDF of every word and word pair. Both are tested on the same unseen documents."
    )
    answers(SMALL_MODEL_STUDY, 0, 1)
    components.chart(small_model_figure(tables["models"]))
    _models(tables["models"])
    answers(SMALL_MODEL_STUDY, 2)
    answers(SMALL_MODEL_STUDY, 1, 2)
    _rivals(tables["rivals"])
    with st.container(horizontal=True):
        widgets.csv_button("The small model (CSV)", "small-model", lambda: tables["models"])
        widgets.csv_button("The selectors (CSV)", "selectors", lambda: tables["rivals"])
    credits = listed(f"{name} ({credit})" for name, credit in OTHER_CORPORA.items())
    text.caption(f"These don't come with fsel: {credits}.")
    stamp(SMALL_MODEL_STUDY, "the publisher's test set, or else 30% of the documents")


def _models(models: pd.DataFrame) -> None:
    """Draw a row for each corpus, with a button that trains the chosen one's model on Apply."""
    shown = pd.DataFrame(
        {
            "Corpus": models.corpus,
            "Terms": [f"{row.terms:,} of {row.peer_terms:,}" for row in models.itertuples()],
            "Accuracy": models.accuracy,
            "The peer's": models.peer_accuracy,
            "Guessing": models.guessing,
            "Macro-F1": models.macro_f1,
            "The peer's macro-F1": models.peer_macro_f1,
            "Stated accuracy": models.stated,
            "Calibration error": models.calibration_error,
        }
    )
    bar = st.container(horizontal=True, vertical_alignment="center")
    cells = st.dataframe(
        _with_one_decimal(shown),
        key="small-model-cells",
        on_select="rerun",
        selection_mode="single-cell",
        **_ROWS,
    ).selection.cells
    corpus = models.corpus[cells[0][0] if cells else 0]
    if bar.button(f"Train live on Apply: {corpus}", key="small-model-live", disabled=corpus not in CATALOGUE):
        state.visitor().open_settings(Spec().change(corpus=corpus))
        st.switch_page("pages/apply.py")
    bar.caption("Click a row to choose its corpus. Scores are in per cent.")


def _rivals(rivals: pd.DataFrame) -> None:
    size = st.segmented_control(
        "Number of terms",
        SIZES,
        default=SIZES[0],
        required=True,
        format_func="{} terms".format,
        label_visibility="collapsed",
    )
    rows = rivals[rivals["size"] == size]
    accuracy = {selector_label(name): rows[name] for name in (PRUNE, *RIVALS)}
    shown = pd.DataFrame({"Corpus": rows.corpus, **accuracy, "Pruning is": rows["mark"].map(_MARKS)})
    st.dataframe(_with_one_decimal(shown), **_ROWS)
    st.caption(
        "Accuracy in per cent, with the same classifier for all. A difference is clear if McNemar's test gives "
        "p ≤ 0.05. ALOFT keeps the terms that most documents picked, and picks again if it has too few."
    )


def _with_one_decimal(table: pd.DataFrame) -> Any:
    return table.style.format(precision=1)
