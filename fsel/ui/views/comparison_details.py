"""Inside a comparison: classes, mistakes, how steady the terms are, and VR at other sizes."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from fsel.evaluation.result import Key, Result
from fsel.registry import ALL_TERMS
from fsel.report import comparison_figures as figures
from fsel.report.comparison_tables import key_label
from fsel.study.comparing import run_curve
from fsel.ui import components, controls, data, runs, text, widgets
from fsel.ui.tasks import Task
from fsel.wording import counted


def show(current: data.Data, result: Result) -> None:
    key = st.selectbox("Selector, FEF and classifier", list(result.values), format_func=key_label, width=420)
    sections = {
        "F1 by class": partial(_classes, current, result, key),
        "Mistakes": partial(_mistakes, current, result, key),
        "Terms across folds": partial(_steadiness, current, result, key),
        "VR at other sizes": partial(_curve, current, result, key),
    }
    widgets.tabs("compare-tab", sections)


def _say_if_capped(current: data.Data) -> None:
    if len(current.matrix.classes) > figures.MOST_CLASSES:
        st.caption(f"Showing the {figures.MOST_CLASSES} largest of {len(current.matrix.classes)} classes.")


def _classes(current: data.Data, result: Result, key: Key) -> None:
    _say_if_capped(current)
    components.chart(figures.f1_by_class(current.matrix, result, key))
    st.caption("Over all held-out documents. F1 is the harmonic mean of a class's precision and recall.")


def _mistakes(current: data.Data, result: Result, key: Key) -> None:
    _say_if_capped(current)
    names, shown = current.matrix.classes, figures.largest_classes(current.matrix)
    counts = figures.confusion_of(current.matrix, result, key)
    wrong = counts - np.diag(np.diag(counts))
    commonest = np.argsort(-wrong, axis=None, kind="stable")[: min(np.count_nonzero(wrong), 2000)]
    pairs = [divmod(cell, len(names)) for cell in commonest.tolist()]

    def clicked() -> None:
        if point := st.session_state["chart-confusion"].get("point"):
            st.session_state["mistake"] = int(shown[point[1]]), int(shown[point[0]])

    left, right = st.columns(2)
    with left:
        components.chart(figures.confusion_figure(current.matrix, counts), on_click=clicked)
    with right:
        if not pairs:
            st.markdown("No document was misclassified.")
            return
        chosen = st.session_state["mistake"] if st.session_state.get("mistake") in pairs else pairs[0]
        controls.control(
            st.selectbox,
            "Click a cell, or choose a mistake",
            "mistake-box",
            pairs.index(chosen),
            lambda place: st.session_state.update(mistake=pairs[place]),
            options=range(len(pairs)),
            format_func=lambda i: (
                f"{names[pairs[i][0]]} taken for {names[pairs[i][1]]}: {counted(wrong[pairs[i]], 'document')}"
            ),
        )
        rows, predicted = result.predictions(key)
        widgets.documents(
            current,
            np.sort(rows[(current.matrix.codes[rows] == chosen[0]) & (predicted == chosen[1])]),
            height=370,
        )


def _steadiness(current: data.Data, result: Result, key: Key) -> None:
    if key.selector == ALL_TERMS:
        st.markdown("The baseline selects nothing. Choose a selector above.")
        return
    times, folds = result.times_chosen(key), len(result.finished)
    terms = np.argsort(-times, kind="stable")[: np.count_nonzero(times)]
    always = np.count_nonzero(times == folds)
    st.markdown(
        f"Of the {counted(len(terms), 'term')} chosen in some fold, {always:,} were chosen in all {folds}."
    )
    rows = pd.DataFrame({"term": [current.matrix.terms[term] for term in terms], "folds": times[terms]})
    widgets.table(
        rows,
        column_config={"Folds": st.column_config.ProgressColumn(format="%d", max_value=folds)},
        height=320,
    )


def _curve(current: data.Data, result: Result, key: Key) -> None:
    if len(result.finished) < result.n_folds:
        st.markdown("The curve is for all the folds. Let the comparison finish first.")
        return
    only_vr = {
        "selectors": ("vr",),
        "fefs": (key.fef or current.spec.fefs[0],),
        "classifiers": (key.classifier,),
    }
    spec = current.spec.change(**only_vr, all_terms=False, n_features=None).for_comparison()
    task = Task("VR at other sizes", spec, partial(run_curve, current.matrix, spec), stepwise=True, slow=True)

    def draw(curve: Result) -> None:
        sizes, f1 = figures.curve_points(curve)
        text.caption(
            f"VR is at its best, {f1.max():.1%}, with {sizes[f1.argmax()]:,.0f} terms. "
            "A point above the line does more with as many."
        )
        components.chart(figures.curve_figure(curve, result))

    if runs.offer("curve", task, "Draw the curve", at_once=key.classifier == "nb"):
        runs.watch("curve", draw)
