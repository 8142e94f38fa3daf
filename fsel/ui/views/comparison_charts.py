"""A comparison's verdict and charts, which fill in fold by fold."""

import streamlit as st

from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.report.comparison_figures import by_setting
from fsel.report.comparison_tables import shown_measures
from fsel.ui import components, text


def overview(result: Result, key: str, measure: str = "micro_f1", lead: str = "") -> None:
    done = len(result.finished)
    so_far = "" if done == result.n_folds else f"After {done} of {result.n_folds} folds: "
    text.answer(lead + so_far + result.verdict(measure))
    for column, name in zip(st.columns(2), reversed(shown_measures(measure)), strict=True):
        label, about = MEASURES[name]
        with column:
            components.chart(by_setting(result, name, label, f"{key}-{name}"))
            st.caption(f"{label}: {about} Small marks are folds, large ones their mean.")


def coverage(result: Result, key: str) -> None:
    titles = {"train_coverage": "Training coverage", "test_coverage": "Held-out coverage"}
    for column, (name, title) in zip(st.columns(2), titles.items(), strict=True):
        with column:
            components.chart(by_setting(result, name, title, f"{key}-{name}", height=260))
    st.caption(
        "Coverage is the share of documents that keep at least one term. "
        "ALOFT's guarantee is for training documents only."
    )
