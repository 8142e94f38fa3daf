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
from fsel.wording import rate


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
    # The published figure and the reproduced one share their axes, which hold the points of both.
    sizes, scores = micro[["m", "m_paper"]].stack(), micro[["aloft", "vr", "aloft_paper", "vr_paper"]].stack()
    x = {"title": f"{title}: number of terms", "range": [0, 1.05 * float(sizes.max())]}
    y = {"title": "Micro-F1 (%)", "range": [float(scores.min()) - 3, float(scores.max()) + 3]}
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
    """Draw the small model's lead over the peer on each corpus, the best first, with its share of the terms."""
    rows = models.sort_values("over_peer", ascending=False)
    names = list(rows.corpus)
    notes = [
        f"{lead + 0:+.1f}, with {rate(share / 100)} of the terms"
        for lead, share in zip(rows.over_peer, rows.share_of_terms, strict=True)
    ]
    leads = bars("Small model", rows.over_peer, selector_look(PRUNE), names)
    leads |= {"text": notes, "textposition": "outside", "cliponaxis": False, "showlegend": False}
    room_for_the_notes = [min(rows.over_peer.min(), 0) - 1.5, max(rows.over_peer.max(), 0) + 1.5]
    points: dict[str, object] = {"title": "Points of accuracy over the peer", "range": room_for_the_notes}
    points |= {"zeroline": True, "zerolinecolor": GREY.colour}
    description = "The small model's accuracy and terms, against the peer's"
    return Figure("small-model", description, [leads], named_axis(names), points).sideways(row_height=24)
