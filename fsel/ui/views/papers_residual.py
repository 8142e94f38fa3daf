"""The residual selector beside its rivals."""

import pandas as pd
import streamlit as st

from fsel.registry import CLASSIFIERS, selector_label
from fsel.report.papers.figures import RESIDUAL_RIVALS, residual_figure
from fsel.study.spec import Spec
from fsel.ui import components
from fsel.ui.views.papers import answers, cell_spec, live_table, report_of, stamp


def show() -> None:
    cells = report_of("residual").tables["cells"]
    answers("residual")
    components.chart(residual_figure(cells))
    shown = pd.DataFrame(
        {"Corpus": row["corpus"], "Classifier": CLASSIFIERS[row["classifier"]].label, "m": row["m"]}
        | {selector_label(name): f"{row[name]:.1f}" for name in RESIDUAL_RIVALS}
        | {"Against ALOFT": f"{row['over_aloft']:+.1f}  {row['mark_aloft']}", "Against L1": row["mark_l1"]}
        for row in cells.to_dict("records")
    )

    def spec_at(row: int, column: str) -> Spec:
        return cell_spec("residual", cells.corpus[row], "chi", cells.classifier[row]).change(
            tested="residual"
        )

    live_table("residual-cells", shown, spec_at, height="content")
    st.caption(
        "Micro-F1 in per cent, with t-test marks for the residual selector. "
        "It is a greedy forward selection, and comes from neither paper."
    )
    stamp("residual")
