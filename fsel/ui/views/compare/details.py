"""Inside a comparison: classes, mistakes, and how steady the terms are."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from fsel.evaluation.keys import Key
from fsel.evaluation.result import Result
from fsel.registry import ALL_TERMS
from fsel.report import comparison_figures as figures
from fsel.report.comparison_tables import key_label
from fsel.study.data import Data
from fsel.ui import components, widgets
from fsel.ui.views.compare import mistakes
from fsel.wording import counted


def show(data: Data, result: Result, with_terms: bool) -> None:
    key = st.selectbox("Selector, FEF and classifier", list(result.values), format_func=key_label, width=420)
    sections = {
        "F1 by class": partial(_classes, data, result, key),
        "Mistakes": partial(mistakes.show, data, result, key),
        "Coverage": partial(coverage, result),
        "Terms across folds": partial(_steadiness, data, result, key),
    }
    if result.is_single_split or not with_terms:
        del sections["Terms across folds"]
    widgets.tabs("compare-tab", sections)


def coverage(result: Result) -> None:
    titles = {"train_coverage": "Training coverage", "test_coverage": "Held-out coverage"}
    for column, (name, title) in zip(st.columns(2), titles.items(), strict=True):
        with column:
            components.chart(figures.coverage_figure(result, name, title))
    st.caption(
        "Coverage is the share of documents that keep at least one term. "
        "ALOFT's guarantee is for training documents only."
    )


def _classes(data: Data, result: Result, key: Key) -> None:
    pages = figures.pages_of_classes(data.scored_matrix)
    page = 0
    if len(pages) > 1:
        firsts = range(1, len(data.scored_matrix.classes) + 1, figures.MOST_CLASSES)
        page = st.selectbox(
            f"Of the {len(data.scored_matrix.classes):,} classes, by size",
            range(len(pages)),
            format_func=lambda page: f"{firsts[page]} to {firsts[page] + len(pages[page]) - 1}",
            width=260,
        )
    components.chart(figures.f1_by_class(data.scored_matrix, result, key, pages[page]))
    st.caption("Over all held-out documents. F1 is the harmonic mean of a class's precision and recall.")


def _steadiness(data: Data, result: Result, key: Key) -> None:
    if key.selector == ALL_TERMS:
        st.markdown("“All terms” selects nothing. Choose a selector above.")
        return
    times, folds = result.times_chosen(key), len(result.finished)
    terms = np.argsort(-times, kind="stable")[: np.count_nonzero(times)]
    always = np.count_nonzero(times == folds)
    st.markdown(
        f"Of the {counted(len(terms), 'term')} chosen in some fold, {always:,} were chosen in all {folds}."
    )
    rows = pd.DataFrame({"term": [data.scored_matrix.terms[term] for term in terms], "folds": times[terms]})
    widgets.table(
        rows,
        column_config={"Folds": st.column_config.ProgressColumn(format="%d", max_value=folds)},
        height=320,
    )
