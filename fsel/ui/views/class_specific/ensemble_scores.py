"""The ensemble's cross-validated scores: against its baselines, and across its own settings."""

from dataclasses import replace
from functools import partial

import streamlit as st

from fsel.evaluation.result import Result
from fsel.evaluation.rows import ENSEMBLE_MEASURES
from fsel.evaluation.significance import MARK_LEGEND
from fsel.report import ensemble_scores as scores
from fsel.report.ensemble_figures import baselines_figure, sweep_figure
from fsel.study import compute
from fsel.study.comparing import folds_of
from fsel.study.data import Data
from fsel.study.ensemble import variants
from fsel.study.spec import SETTINGS
from fsel.study.sweeps import SWEEP_FOLDS
from fsel.ui import components, controls, runs, text, widgets
from fsel.ui.views import experiments
from fsel.ui.views.class_specific.ensemble import expected_seconds
from fsel.wording import counted, duration


def against_baselines(data: Data) -> None:
    baselines = data.spec.trial.baselines
    if not baselines:  # only a link or a saved file turns them off
        controls.setting("baselines")
    scoring = compute.ensemble_scores(data.change(sweep=None))
    folds = len(folds_of(data.matrix, scoring.spec).folds)
    button = f"Run {folds} folds (about {duration(expected_seconds(data, folds, baselines))})"
    about = (
        "The ensemble against five classifiers on globally ranked terms. If you cancel, "
        "the finished folds are kept."
    )
    runs.on_request("ensemble", scoring, button, about, _scores, partial(_downloads, data))


def _scores(result: Result) -> None:
    text.answer(scores.verdict(result))
    measure = st.segmented_control(
        "Measure",
        list(ENSEMBLE_MEASURES),
        default="accuracy",
        required=True,
        format_func=str.capitalize,
        label_visibility="collapsed",
    )
    components.chart(baselines_figure(result, measure))
    widgets.table(scores.readable_table(result, measure), height="content")
    st.caption(f"Precision, recall and F1 are means over the classes. For the ensemble, {MARK_LEGEND}")
    text.notes(result.notes)


def _downloads(data: Data, result: Result) -> None:
    with st.container(horizontal=True):
        widgets.csv_button("Fold results (CSV)", "ensemble-folds", partial(scores.fold_table, result))
        experiments.download_button(data)


def sweeps(data: Data) -> None:
    sweep = data.spec.trial.sweep or "terms"
    controls.setting("sweep", st.segmented_control, shown=sweep, required=True, label_visibility="collapsed")
    title = (SETTINGS["sweep"].choices or {})[sweep]
    scoring = replace(compute.ensemble_scores(data.change(sweep=sweep)), title=title)
    spec = scoring.spec
    folds, count = min(SWEEP_FOLDS, len(folds_of(data.matrix, spec).folds)), len(variants(spec))
    about = f"{counted(count, 'variant')} of the ensemble, each on the first {folds} folds."
    button = f"Run the sweep (about {duration(expected_seconds(data, folds * count))})"

    def draw(result: Result) -> None:
        text.answer(scores.sweep_sentence(sweep, result))
        components.chart(sweep_figure(sweep, title, result))
        st.caption(f"{scores.sweep_caution(result)} {result.beside_guessing()}")

    runs.on_request(f"sweep-{sweep}", scoring, button, about, draw)
