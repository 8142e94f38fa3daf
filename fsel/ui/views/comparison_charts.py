"""A comparison's verdict and charts, which fill in fold by fold."""

from typing import Any

import numpy as np
import streamlit as st

from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.results import Comparison
from fsel.selection.fefs import fef_label
from fsel.selection.selectors import BASELINE, selector_label
from fsel.ui import charts, text


def overview(result: Comparison, key: str, lead: str = "") -> None:
    done = len(result.finished)
    so_far = "" if done == result.n_folds else f"After {done} of {result.n_folds} folds: "
    text.answer(lead + so_far + result.verdict())
    for column, name in zip(st.columns(2), ("micro_f1", "macro_f1"), strict=True):
        with column:
            by_setting(result, name, MEASURES[name][0], f"{key}-{name}")
            st.caption(
                f"{MEASURES[name][0]}: {MEASURES[name][1]} Small marks are folds, large ones their mean."
            )


def coverage(result: Comparison, key: str) -> None:
    titles = {"train_coverage": "Training coverage", "test_coverage": "Held-out coverage"}
    for column, (name, title) in zip(st.columns(2), titles.items(), strict=True):
        with column:
            by_setting(result, name, title, f"{key}-{name}", height=260)
    st.caption(
        "Coverage is the share of documents that keep at least one term. "
        "ALOFT's guarantee is for training documents only."
    )


def by_setting(result: Comparison, measure: str, title: str, name: str, height: int = 330) -> None:
    """A group for each FEF and classifier, with the selectors side by side and all terms as a level line."""
    selectors = list(dict.fromkeys(key[0] for key in result.values if key[0] != BASELINE))
    fefs = list(dict.fromkeys(key[1] for key in result.values if key[1])) or [""]
    classifiers = list(dict.fromkeys(key[2] for key in result.values))[
        : 1 if measure not in MEASURES else None
    ]
    groups = [(fef, classifier) for classifier in classifiers for fef in fefs]
    slot, traces = 0.8 / len(selectors), []
    for i, selector in enumerate(selectors):
        own = {
            place: values[measure]
            for place, (fef, classifier) in enumerate(groups)
            if (
                values := result.values.get((selector, fef, classifier))
                or (fef == fefs[0] and result.values.get((selector, "", classifier)))
            )
        }
        places = [place + slot * (i + 0.5) - 0.4 for place in own]
        traces += charts.fold_dots(
            selector_label(selector), places, list(own.values()), charts.look(selector), slot * 0.5
        )
    if (BASELINE, "", classifiers[0]) in result.values and measure in MEASURES:
        levels = [result.values[BASELINE, "", classifier][measure].mean() for _, classifier in groups]
        x = (np.arange(len(groups))[:, None] + [-0.5, 0.5, np.nan]).ravel()
        traces.append(charts.line("All terms", x, np.repeat(levels, 3), charts.GREY, "lines"))
    axis: dict[str, Any] = charts.named_axis(groups, range=[-0.5, len(groups) - 0.5])
    short = {"nb": "NB", "svm": "SVM", "lr": "LR"} if len(groups) > 3 else {}
    axis["ticktext"] = [
        charts.plain(fef_label(fef))
        + (f"<br>{short.get(classifier, CLASSIFIERS[classifier].label)}" if measure in MEASURES else "")
        for fef, classifier in groups
    ]
    charts.show(
        name,
        f"{title} of each selector, fold by fold",
        traces,
        axis,
        {"title": title} | charts.FINE_PERCENT,
        height=height,
    )
