"""The ensemble's cross-validated scores: against its baselines, and across its own settings."""

from functools import partial

import streamlit as st

from fsel.evaluation.result import Result
from fsel.evaluation.rows import ENSEMBLE_MEASURES
from fsel.evaluation.significance import MARK_LEGEND
from fsel.report import ensemble_scores as scores
from fsel.report.ensemble_figures import baselines_figure, sweep_figure
from fsel.storage.workspace import ENSEMBLE_RUN
from fsel.study.comparing import folds_of
from fsel.study.ensemble import run_ensemble, variants
from fsel.study.spec import SETTINGS, Spec
from fsel.study.sweeps import SWEEP_FOLDS
from fsel.ui import components, controls, data, runs, text, widgets
from fsel.ui.tasks import Task
from fsel.ui.views import experiments
from fsel.ui.views.class_specific.ensemble import expected_seconds
from fsel.wording import counted, duration


def against_baselines(current: data.Data) -> None:
    baselines = current.spec.trial.baselines
    if not baselines:  # only a link or a saved file turns them off
        controls.setting("baselines")
    spec = current.spec.for_ensemble().change(baselines=baselines)
    folds = len(folds_of(current.matrix, spec).folds)
    button = f"Run {folds} folds (about {duration(expected_seconds(current, folds, baselines))})"
    about = (
        "The ensemble against five classifiers on globally ranked terms. If you cancel, "
        "the finished folds are kept."
    )
    task = _task("Ensemble", current, spec)
    runs.on_request("ensemble", task, button, about, _scores, partial(_downloads, current))


def _task(title: str, current: data.Data, spec: Spec) -> Task:
    spec.ensemble.check()
    return Task(
        title,
        spec,
        partial(run_ensemble, current.matrix, spec),
        stepwise=True,
        slow=True,
        kept_as=ENSEMBLE_RUN,
    )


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


def _downloads(current: data.Data, result: Result) -> None:
    with st.container(horizontal=True):
        widgets.csv_button("Fold results (CSV)", "ensemble-folds", partial(scores.fold_table, result))
        experiments.download_button(current)


def sweeps(current: data.Data) -> None:
    sweep = current.spec.trial.sweep or "terms"
    controls.setting("sweep", st.segmented_control, shown=sweep, required=True, label_visibility="collapsed")
    title = (SETTINGS["sweep"].choices or {})[sweep]
    spec = current.spec.for_ensemble().change(sweep=sweep)
    folds, count = min(SWEEP_FOLDS, len(folds_of(current.matrix, spec).folds)), len(variants(spec))
    about = f"{counted(count, 'variant')} of the ensemble, each on the first {folds} folds."
    button = f"Run the sweep (about {duration(expected_seconds(current, folds * count))})"

    def draw(result: Result) -> None:
        text.answer(scores.sweep_sentence(sweep, result))
        components.chart(sweep_figure(sweep, title, result))
        st.caption(f"{scores.sweep_caution(result)} {result.beside_guessing()}")

    runs.on_request(f"sweep-{sweep}", _task(title, current, spec), button, about, draw)
