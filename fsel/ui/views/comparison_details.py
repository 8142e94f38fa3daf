"""Inside a comparison: classes, mistakes, how steady the terms are, and VR at other sizes."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from fsel.corpus.splitting import Folds
from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.evaluation.curves import vr_curve
from fsel.evaluation.metrics import by_class, confusion
from fsel.evaluation.results import Comparison
from fsel.experiment.setup import Setup
from fsel.selection.fefs import fef_label
from fsel.selection.selectors import BASELINE, selector_label
from fsel.ui import charts, data, runs, state, text, widgets
from fsel.ui.results import comparison_key
from fsel.wording import counted

Key = tuple[str, str, str]
MOST_CLASSES = 40


def show(current: data.Data, setup: Setup, result: Comparison) -> None:
    def label(key: Key) -> str:
        return " · ".join(
            filter(None, [selector_label(key[0]), fef_label(key[1]), CLASSIFIERS[key[2]].label])
        )

    key = st.selectbox("Selector, FEF and classifier", list(result.values), format_func=label, width=420)
    sections = {
        "F1 by class": partial(_classes, current, result, key),
        "Mistakes": partial(_mistakes, current, result, key),
        "Terms across folds": partial(_steadiness, current, result, key),
        "VR at other sizes": partial(_curve, current, setup, result, key),
    }
    widgets.tabs("compare-tab", sections)


def _confusion(current: data.Data, result: Comparison, key: Key) -> np.ndarray:
    rows, predicted = result.predictions(key)
    return confusion(current.matrix.codes[rows], predicted, len(current.matrix.classes))


def _largest(current: data.Data) -> np.ndarray:
    sizes = current.training.counts.sizes
    if len(sizes) > MOST_CLASSES:
        st.caption(f"Showing the {MOST_CLASSES} largest of {len(sizes)} classes.")
    return np.sort(np.argsort(-sizes, kind="stable")[:MOST_CLASSES])


def _classes(current: data.Data, result: Comparison, key: Key) -> None:
    shown = _largest(current)
    names = current.training.classes[shown].tolist()
    traces = [
        charts.bars(
            selector_label(other[0]),
            by_class(_confusion(current, result, other))[2][shown],
            charts.look(other[0]),
            names,
        )
        for other in result.values
        if other[2] == key[2] and other[1] in (key[1] or next(iter(result.values))[1], "")
    ]
    charts.show(
        "f1-by-class", "F1 of each class", traces, charts.named_axis(names), {"title": "F1"} | charts.PERCENT
    )
    st.caption("Over all held-out documents. F1 is the harmonic mean of a class's precision and recall.")


def _mistakes(current: data.Data, result: Comparison, key: Key) -> None:
    names, counts, shown = current.matrix.classes, _confusion(current, result, key), _largest(current)
    wrong = counts * (1 - np.eye(len(names), dtype=int))
    pairs = [
        (int(a), int(b))
        for a, b in zip(
            *np.unravel_index(np.argsort(-wrong, axis=None, kind="stable"), wrong.shape), strict=True
        )
        if wrong[a, b]
    ][:2000]

    def clicked() -> None:
        if point := st.session_state["chart-confusion"].get("point"):
            st.session_state["mistake"] = int(shown[point[1]]), int(shown[point[0]])

    left, right = st.columns(2)
    with left:
        part = counts[np.ix_(shown, shown)]
        heatmap = {
            "type": "heatmap",
            "z": charts.values(part / np.maximum(part.sum(axis=1, keepdims=True), 1)),
            "text": [[str(count or "") for count in row] for row in part.tolist()],
            "texttemplate": "%{text}",
            "hovertemplate": "%{text} documents<extra></extra>",
            "colorscale": [[0, "#f4f8fc"], [0.15, "#b9d7ee"], [1, "#08457e"]],
            "showscale": False,
        }
        labels = [names[code] for code in shown]
        axes = (
            charts.named_axis(labels, title="Predicted"),
            charts.named_axis(labels, title="True class", autorange="reversed"),
        )
        charts.show("confusion", "Confusion matrix", [heatmap], *axes, height=460, on_click=clicked)
    with right:
        if not pairs:
            st.markdown("No document was misclassified.")
            return
        chosen = st.session_state.get("mistake")
        chosen = chosen if chosen in pairs else pairs[0]
        state.control(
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


def _steadiness(current: data.Data, result: Comparison, key: Key) -> None:
    if key[0] == BASELINE:
        st.markdown("The baseline selects nothing. Choose a selector above.")
        return
    times, folds = result.times_chosen(*key[:2]), len(result.finished)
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


def _curve(current: data.Data, setup: Setup, result: Comparison, key: Key) -> None:
    fef, classifier = key[1] or (setup.fefs or (setup.fef,))[0], key[2]
    folds = Folds([fold.held_out for fold in result.finished], ())  # after a cancel, only the finished ones
    work = partial(
        vr_curve, current.matrix, replace(setup.recipe(current.matrix), fef=fef), classifier, folds
    )

    def draw(curve: Comparison) -> None:
        sizes, f1 = (
            np.array([values[name].mean() for values in curve.values.values()])
            for name in ("n_features", "micro_f1")
        )
        traces = [charts.line("VR", sizes, f1, charts.ORANGE)]
        for (selector, own_fef, own_classifier), values in result.values.items():
            if selector not in ("vr", BASELINE) and own_fef in (fef, "") and own_classifier == classifier:
                point = charts.line(
                    selector_label(selector),
                    [values["n_features"].mean()],
                    [values["micro_f1"].mean()],
                    charts.look(selector),
                    "markers",
                )
                traces.append(point | {"marker": point["marker"] | {"size": 16}})
        text.caption(
            f"VR is at its best, {f1.max():.1%}, with {sizes[f1.argmax()]:,.0f} terms. "
            "A point above the line does more with as many."
        )
        x = {"title": "Number of terms (n)", "type": "log", "dtick": 1}
        charts.show(
            "vr-curve",
            "VR's micro-F1 against the number of terms",
            traces,
            x,
            {"title": "Micro-F1"} | charts.PERCENT,
        )

    job = ("curve", comparison_key(setup), fef, classifier, tuple(fold.fold for fold in result.finished))
    if runs.offer("curve", "VR at other sizes", job, work, "Draw the curve", at_once=classifier == "nb"):
        runs.watch("curve", draw)
