"""The ALOFT paper, published beside reproduced."""

import pandas as pd
import streamlit as st

from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.significance import MARK_LEGEND
from fsel.registry import CLASSIFIERS, fef_label
from fsel.report.papers.aloft import CLOSE
from fsel.report.papers.figures import figure_1
from fsel.study.papers.records import NO_HEADERS
from fsel.ui import components
from fsel.ui.views.papers import answers, cell_spec, live_table, pair, report_of, stamp


def show() -> None:
    cells = report_of("aloft").tables["cells"]
    answers("aloft", 0, 3)
    for column, published in zip(st.columns(2), (True, False), strict=True):
        with column:
            components.chart(figure_1(cells, published))
    stamp("aloft")

    st.subheader("Tables 3 and 4, cell by cell", anchor=False)
    shown = pd.DataFrame(
        {
            "Corpus": row.corpus,
            "Classifier": CLASSIFIERS[row.classifier].label,
            "FEF": fef_label(row.fef),
            "Measure": MEASURES[row.measure][0],
            "Terms (m)": pair(row.m_paper, row.m, 0.15 * row.m_paper, 0),
            "ALOFT": pair(row.aloft_paper, row.aloft, CLOSE),
            "VR": pair(row.vr_paper, row.vr, CLOSE),
            "Published mark": row.mark_paper,
            "Reproduced mark": row.mark if row.mark == row.mark_paper else f"≠ not the same: {row.mark}",
        }
        for row in cells.itertuples()
    )
    live_table(
        "aloft-cells",
        shown,
        lambda row, _: cell_spec("aloft", *cells.loc[row, ["corpus", "fef", "classifier", "measure"]]),
        height=460,
    )
    st.caption(
        f"Each cell reads published → reproduced. ≠ marks F1 more than {CLOSE:.0f} points apart, "
        f"m more than 15% apart, or another t-test mark. For ALOFT against VR, {MARK_LEGEND}"
    )

    st.subheader("20ng with and without its headers", anchor=False)
    answers("aloft", 3)
    both = report_of("aloft").tables["headers"]
    sides = {"": "with headers", "_no_headers": "without"}
    shown = pd.DataFrame(
        {"Classifier": CLASSIFIERS[row["classifier"]].label, "FEF": fef_label(row["fef"])}
        | {
            f"{title}, {side}": f"{row[name + suffix]:.{int(name != 'm')}f}"
            for suffix, side in sides.items()
            for name, title in (("m", "m"), ("aloft", "ALOFT"), ("vr", "VR"))
        }
        for row in both.to_dict("records")
    )
    live_table(
        "header-cells",
        shown,
        lambda row, column: cell_spec(
            "aloft", NO_HEADERS if "without" in column else "20ng", *both.loc[row, ["fef", "classifier"]]
        ),
    )
    st.caption(
        "Micro-F1 in per cent. The published 93% from 32 terms appears to come from the group's name in "
        "the Newsgroups header. "
        "No choice of headers, tokens or clip that was tried brings the 20ng rows in line."
    )
