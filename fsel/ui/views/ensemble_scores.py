"""The ensemble's cross-validated scores: against its baselines, and across its own settings."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from fsel.ensemble.results import BUDGETS, ENSEMBLE, MODEL_LABELS, SCORES, EnsembleResult
from fsel.ensemble.sweeps import SWEEP_FOLDS, SWEEPS, WHOLE
from fsel.ensemble.validation import cross_validate
from fsel.evaluation.significance import MARK_LEGEND
from fsel.evaluation.verdict import p_text
from fsel.ui import charts, runs, text, widgets
from fsel.ui.views.ensemble import Context
from fsel.wording import counted

SWEEP_TITLES = {
    "terms": "Terms per class",
    "rates": "Pruning and SMOTE rates",
    "stages": "Each stage turned off",
}


def against_baselines(context: Context) -> None:
    folds = context.folds
    work = partial(cross_validate, context.data.matrix, {WHOLE: context.settings}, folds)
    button = context.button(f"Run {len(folds.held_out)} folds", len(folds.held_out), baselines=True)
    about = (
        "The ensemble against five classifiers on globally ranked terms. If you cancel, "
        "the finished folds are kept."
    )
    runs.on_request("ensemble", "Ensemble", context.key("ensemble"), work, button, about, _scores)


def _scores(result: EnsembleResult) -> None:
    if not result.rows:
        return
    text.answer(result.verdict())
    score = st.segmented_control(
        "Measure",
        SCORES,
        default=SCORES[0],
        required=True,
        format_func=str.capitalize,
        label_visibility="collapsed",
    )
    by_model, traces = result.folds.groupby(["model", "terms"]), []
    rivals = [name for name in MODEL_LABELS if name != ENSEMBLE]
    traces += charts.fold_dots(
        "Ensemble",
        [0],
        [by_model.get_group((ENSEMBLE, "used"))[score].to_numpy()],
        charts.LOOKS["class-specific"],
        0.2,
    )
    for budget, shift, look in (("k", -0.18, charts.ORANGE), ("used", 0.18, charts.GREY)):
        scores = [by_model.get_group((name, budget))[score].to_numpy() for name in rivals]
        traces += charts.fold_dots(
            f"On {BUDGETS[budget]}", list(np.arange(1, len(rivals) + 1) + shift), scores, look, 0.2
        )
    y = {"title": score.capitalize()} | charts.FINE_PERCENT
    charts.show(
        "ensemble",
        "The ensemble and its baselines, fold by fold",
        traces,
        charts.named_axis(list(MODEL_LABELS.values())),
        y,
        height=300,
    )

    tests = {
        (t.against, t.terms): f"{t.mark}  {p_text(t.p)}; stricter, {p_text(t.p_corrected)}"
        for t in result.tests[result.tests.measure == score].itertuples()
    }
    rows = [
        {"model": MODEL_LABELS[row.model], "terms": f"{row.n_features:,.0f}"}
        | {name: f"{getattr(row, name):.1%}" for name in SCORES}
        | {f"Ensemble against it, on {score}": tests.get((row.model, row.terms), "")}
        for row in result.summary.itertuples()
    ]
    widgets.table(pd.DataFrame(rows), height="content")
    st.caption(f"Precision, recall and F1 are means over the classes. For the ensemble, {MARK_LEGEND}")
    text.notes(result.notes)
    widgets.csv_button("Fold results (CSV)", "ensemble-folds", lambda: result.folds)


def sweeps(context: Context) -> None:
    name = st.segmented_control(
        "Sweep",
        list(SWEEPS),
        default="terms",
        required=True,
        format_func=SWEEP_TITLES.__getitem__,
        label_visibility="collapsed",
        key="sweep",
        persist_state="session",
    )
    variants, folds = SWEEPS[name](context.settings), context.folds
    count = min(SWEEP_FOLDS, len(folds.held_out))
    work = partial(cross_validate, context.data.matrix, variants, folds, baselines=False, first_folds=count)
    about = f"{counted(len(variants), 'variant')} of the ensemble, each on the first {count} folds."
    button = context.button("Run the sweep", count * len(variants))
    runs.on_request(
        f"sweep-{name}",
        SWEEP_TITLES[name],
        context.key(f"sweep-{name}"),
        work,
        button,
        about,
        partial(_sweep, name),
    )


def _sweep(name: str, result: EnsembleResult) -> None:
    if not result.rows:
        return
    accuracy = result.summary.set_index("variant").accuracy
    if name == "stages":
        change = 100 * (accuracy - accuracy.get(WHOLE, np.nan))
        costliest = (
            f" “{change.idxmin()}” does worst, at {change.min():+.1f} points." if change.min() < 0 else ""
        )
        text.answer(f"As set, accuracy is {accuracy.get(WHOLE, 0):.1%}.{costliest}")
        scores = [
            result.folds.accuracy[result.folds.variant == variant].to_numpy() for variant in accuracy.index
        ]
        traces = charts.fold_dots("Accuracy", range(len(scores)), scores, charts.LOOKS["class-specific"], 0.2)
        x = charts.named_axis(list(accuracy.index))
    elif name == "terms":
        text.answer(
            f"Accuracy is highest, {accuracy.max():.1%}, with {accuracy.idxmax()} terms for each class, "
            f"and lowest, {accuracy.min():.1%}, with {accuracy.idxmin()}."
        )
        traces, x = (
            [charts.line("Ensemble", accuracy.index.astype(int), accuracy, charts.LOOKS["class-specific"])],
            {"title": "Terms per class"},
        )
    else:
        text.answer(
            f"Across these rates, accuracy stays between {accuracy.min():.1%} and {accuracy.max():.1%}."
        )
        parts = {stage: accuracy[accuracy.index.str.startswith(stage)] for stage in ("Pruning", "SMOTE")}
        traces = [
            charts.line(stage, [float(variant.split()[1]) for variant in part.index], part, look)
            for (stage, part), look in zip(parts.items(), (charts.BLUE, charts.ORANGE), strict=True)
        ]
        x = {"title": "Rate, with the other as set"} | charts.PERCENT
    charts.show(f"sweep-{name}", SWEEP_TITLES[name], traces, x, {"title": "Accuracy"} | charts.FINE_PERCENT)
    spread = result.summary.accuracy_sd.mean()
    if np.isfinite(spread):
        st.caption(
            f"One variant's folds differ by about {100 * spread:.1f} points (standard deviation), "
            "so smaller gaps may be chance."
        )
