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
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import components, controls, widgets
from fsel.ui.views.words.words_state import go_to_contrast
from fsel.wording import counted

_MOST_PAIRS = 2_000  # in the menu of mistakes


def show(data: Data, result: Result, with_terms: bool) -> None:
    key = st.selectbox("Selector, FEF and classifier", list(result.values), format_func=key_label, width=420)
    sections = {
        "F1 by class": partial(_classes, data, result, key),
        "Mistakes": partial(_mistakes, data, result, key),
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
    if len(data.scored_matrix.classes) > figures.MOST_CLASSES:
        st.caption(
            f"Showing the {figures.MOST_CLASSES} largest of {len(data.scored_matrix.classes)} classes."
        )
    components.chart(figures.f1_by_class(data.scored_matrix, result, key))
    st.caption("Over all held-out documents. F1 is the harmonic mean of a class's precision and recall.")


def _mistakes(data: Data, result: Result, key: Key) -> None:
    matrix, names = data.scored_matrix, data.scored_matrix.classes
    counts = figures.confusion_of(matrix, result, key)
    pairs = figures.confused_pairs(counts)
    is_matrix = len(names) <= figures.MOST_IN_MATRIX
    chosen_key = f"cell-{compute.split(data).spec.key}"

    def choose(cell: tuple[int, int]) -> None:
        st.session_state[chosen_key] = cell

    def clicked() -> None:
        if point := st.session_state["chart-confusion"].get("point"):
            choose((int(point[1]), int(point[0])) if is_matrix else pairs[int(point[1])])

    def described(cell: tuple[int, int]) -> str:
        outcome = "classified rightly" if cell[0] == cell[1] else f"taken for {names[cell[1]]}"
        return f"{names[cell[0]]} {outcome}: {counted(counts[cell], 'document')}"

    left, right = st.columns(2)
    with left:
        if is_matrix:
            components.chart(figures.confusion_figure(matrix, counts), on_click=clicked)
            st.caption("All the held-out documents together.")
        elif pairs:
            components.chart(figures.confused_pairs_figure(matrix, counts, key), on_click=clicked)
            st.caption(
                f"True class → predicted class: the commonest of {counted(len(pairs), 'kind')} of mistake."
            )
    with right:
        if not pairs:
            st.markdown("No document was misclassified.")
        chosen = st.session_state.get(chosen_key) or next(iter(pairs), (0, 0))
        cells = list(dict.fromkeys([*pairs[:_MOST_PAIRS], chosen]))
        controls.control(
            st.selectbox,
            "Click the chart, or choose a mistake",
            "mistake-box",
            cells.index(chosen),
            lambda place: choose(cells[place]),
            options=range(len(cells)),
            format_func=lambda place: described(cells[place]),
        )
        true, taken_for = (names[code] for code in chosen)
        are_two_classes = true != taken_for and true in data.matrix.sizes
        if are_two_classes and st.button("See the words that tell these two apart"):
            go_to_contrast(true, taken_for)
        rows, predicted = result.predictions(key)
        if len(rows := rows[(matrix.codes[rows] == chosen[0]) & (predicted == chosen[1])]):
            widgets.documents(data.scored_matrix, np.sort(rows), height=300)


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
