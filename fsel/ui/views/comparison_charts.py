"""A comparison's verdict and its one chart, which fill in fold by fold."""

import streamlit as st

from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.report.difference_figure import CAPTION, difference_figure
from fsel.ui import components, text


def overview(result: Result, key: str, measure: str = "micro_f1", lead: str = "") -> None:
    done = len(result.finished)
    so_far = "" if done == result.n_folds else f"After {done} of {result.n_folds} folds: "
    text.answer(lead + so_far + result.verdict(measure))
    components.chart(difference_figure(result, measure, key))
    label, about = MEASURES[measure]
    st.caption(f"{label}: {about} {CAPTION}")
