"""The residual selector beside its rivals."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.selection.selectors import selector_label
from fsel.ui import charts
from fsel.ui.views.papers import answers, cell_setup, live_table, report_of, stamp


def show() -> None:
    cells = report_of("residual").tables["cells"]
    answers("residual")
    bayes, selectors = cells[cells.classifier == "nb"], ("vr", "aloft", "l1", "residual")
    names = [f"{row.corpus} ({row.m} terms)" for row in bayes.itertuples()]
    traces = [
        charts.line(
            selector_label(name),
            np.arange(len(names)) + 0.12 * (i - 1.5),
            bayes[name],
            charts.look(name),
            "markers",
        )
        for i, name in enumerate(selectors)
    ]
    for trace in traces:
        trace["marker"]["size"] = 15
    charts.show(
        "residual",
        "Micro-F1 of four selectors at ALOFT's feature count",
        traces,
        charts.named_axis(names),
        {"title": "Naive Bayes micro-F1 (%)"},
        height=300,
    )
    shown = pd.DataFrame(
        {"Corpus": row["corpus"], "Classifier": CLASSIFIERS[row["classifier"]].label, "m": row["m"]}
        | {selector_label(name): f"{row[name]:.1f}" for name in selectors}
        | {"Against ALOFT": f"{row['over_aloft']:+.1f}  {row['mark_aloft']}", "Against L1": row["mark_l1"]}
        for row in cells.to_dict("records")
    )
    live_table(
        "residual-cells",
        shown,
        lambda row, _: replace(
            cell_setup(cells.corpus[row], "chi", cells.classifier[row]),
            selectors=("aloft", "vr", "l1", "residual"),
        ),
        height="content",
    )
    st.caption(
        "Micro-F1 in per cent, with t-test marks for the residual selector. "
        "It is a greedy forward selection, and comes from neither paper."
    )
    stamp("residual")
