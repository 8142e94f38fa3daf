"""The ALOFT paper, published beside reproduced."""

from typing import Any

import pandas as pd
import streamlit as st

from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.significance import MARK_LEGEND
from fsel.papers.records import NO_HEADERS
from fsel.registry import CLASSIFIERS, fef_label
from fsel.report.papers.aloft import CLOSE, NEAR_COUNT
from fsel.report.papers.figures import figure_1
from fsel.study.spec import Spec
from fsel.ui import components
from fsel.ui.views.papers.scoreboard import answers, cell_spec, live_table, pair, report_of, stamp

_PORTER = ", Porter"


def show() -> None:
    cells = report_of("aloft").tables["cells"]
    answers("aloft", 0, 5)
    for column, published in zip(st.columns(2), (True, False), strict=True):
        with column:
            components.chart(figure_1(cells, published))
    stamp("aloft")

    _cell_by_cell()

    st.subheader("20ng with and without its headers", anchor=False)
    answers("aloft", 5)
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
        "Micro-F1 in per cent. The published 92% from 32 terms appears to come from the group's name in "
        "the Newsgroups header."
    )


def _cell_by_cell() -> None:
    st.subheader("Tables 3 and 4, cell by cell", anchor=False)
    cells, porter = (report_of(study).tables["cells"] for study in ("aloft", "aloft-porter"))
    shown = pd.DataFrame(
        {
            "Corpus": row.corpus,
            "Classifier": CLASSIFIERS[row.classifier].label,
            "FEF": fef_label(row.fef),
            "Measure": "Micro-F1" if row.measure == "micro_f1" else MEASURES[row.measure][0],
        }
        | _beside_the_published(row)
        | {"Mark": f"{'' if row.mark == row.mark_paper else '≠ '}{row.mark_paper} → {row.mark}"}
        for row in cells.itertuples()
    )
    if st.toggle("Show the Porter stemmer and plain MOR beside it"):
        answers("aloft-porter", 2, 4)
        beside = pd.DataFrame(map(_beside_the_published, porter.itertuples()))
        shown = shown.join(beside.add_suffix(_PORTER))

    def spec_at(row: int, column: str) -> Spec:
        study, table = ("aloft-porter", porter) if column.endswith(_PORTER) else ("aloft", cells)
        return cell_spec(study, *table.loc[row, ["corpus", "fef", "classifier", "measure"]])

    live_table("aloft-cells", shown, spec_at, height=460)
    st.caption(
        f"Each cell reads published → reproduced. ≠ marks F1 more than {CLOSE:.0f} points apart, "
        f"m more than {NEAR_COUNT:.0%} apart, or another t-test mark. For ALOFT against VR, {MARK_LEGEND}"
    )


def _beside_the_published(row: Any) -> dict[str, str]:
    return {
        "Terms (m)": pair(row.m_paper, row.m, NEAR_COUNT * row.m_paper, 0),
        "ALOFT": pair(row.aloft_paper, row.aloft, CLOSE),
        "VR": pair(row.vr_paper, row.vr, CLOSE),
    }
