"""Published beside reproduced, as figures."""

import pandas as pd

from fsel.registry import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PRUNE,
    classifier_label,
    fef_label,
    selector_label,
    selector_look,
)
from fsel.report.charts import PERCENT, Figure, bars, line, named_axis
from fsel.report.ensemble_scores import MODEL_LABELS


def figure_1(cells: pd.DataFrame, published: bool) -> Figure:
    """Draw the ALOFT paper's Figure 1, micro-F1 against the number of terms, as published or as reproduced."""
    suffix, title = ("_paper", "Published (Figure 1)") if published else ("", "Reproduced")
    micro = cells[cells.measure == "micro_f1"]
    hover = [
        f"{row.corpus}, {fef_label(row.fef)}, {classifier_label(row.classifier)}"
        for row in micro.itertuples()
    ]
    traces = [
        line(selector_label(name), micro[f"m{suffix}"], micro[name + suffix], selector_look(name), "markers")
        | {"hovertext": hover}
        for name in ("aloft", "vr")
    ]
    x = {"title": f"{title}: number of terms", "range": [0, 650]}
    y = {"title": "Micro-F1 (%)", "range": [50, 97]}
    return Figure(f"figure-1{suffix}", f"{title}: micro-F1 against the number of terms", traces, x, y, 310)


def accuracy_figure(cells: pd.DataFrame) -> Figure:
    """Draw the class-specific paper's accuracies on one corpus, beside the reproduced ones."""
    names = [MODEL_LABELS[model] for model in cells.model]
    series = (
        ("Published", "accuracy_paper", GREY),
        ("Reproduced", "accuracy", ORANGE),
        ("On as many terms", "accuracy_used", BLUE),
    )
    traces = [
        bars(title, cells[column], look, names)
        for title, column, look in series
        if cells[column].notna().any()
    ]
    y = {"title": "Accuracy"} | PERCENT
    return Figure("tables-5", "Published and reproduced accuracy", traces, named_axis(names), y, 300)


def terms_sweep_figure(sweep: pd.DataFrame) -> Figure:
    corpora = zip(sweep.columns[1:], (BLUE, ORANGE, GREEN), strict=False)
    traces = [line(corpus, sweep.terms, sweep[corpus], look) for corpus, look in corpora]
    x, y = {"title": "Terms per class (quick models, 3 folds)"}, {"title": "Accuracy"} | PERCENT
    return Figure("terms-sweep", "Accuracy against terms per class", traces, x, y, 300)


def small_model_figure(models: pd.DataFrame) -> Figure:
    """Draw each corpus by the small model's share of the peer's terms, and by its lead in accuracy."""
    points = line(
        "Small model", models.share_of_terms, models.over_peer, selector_look(PRUNE), "markers+text", 13
    )
    sides = [
        "top center" if rank % 2 else "bottom center" for rank in models.share_of_terms.rank(method="first")
    ]
    points |= {"text": list(models.corpus), "textposition": sides, "cliponaxis": False, "showlegend": False}
    points["hovertemplate"] = "%{text}: %{y:+.1f} points, with %{x}% of the terms<extra></extra>"
    x = {
        "title": "Its terms, as a share of the peer's",
        "type": "log",
        "ticksuffix": "%",
        "dtick": "D2",
        "tickformat": "~g",
    }
    y = {
        "title": "Points of accuracy over the peer",
        "zeroline": True,
        "zerolinecolor": GREY.colour,
        "tickformat": "+~g",
    }
    return Figure(
        "small-model", "The small model's accuracy and terms, against the peer's", [points], x, y, 360
    )
