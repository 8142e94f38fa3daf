"""The figures of the ensemble's cross-validation."""

from collections.abc import Sequence

import numpy as np

from fsel.evaluation.result import Result
from fsel.evaluation.rows import ENSEMBLE_MEASURES
from fsel.registry import BLUE, CLASSIFIERS, ENSEMBLE, GREY, ORANGE, Look
from fsel.report.charts import PERCENT, Figure, Trace, fold_dots, line, named_axis
from fsel.report.ensemble_scores import MODEL_LABELS, sweep_accuracy

_LOOK = CLASSIFIERS[ENSEMBLE].look


def baselines_figure(result: Result, measure: str) -> Figure:
    def dots(name: str, places: Sequence[float], size: str, look: Look) -> list[Trace]:
        keys = [key for key in result.values if key.selector == size]
        folds = [result.values[key][ENSEMBLE_MEASURES[measure]] for key in keys]
        overall = [result.overall[key][ENSEMBLE_MEASURES[measure]] for key in keys]
        return fold_dots(name, places, folds, overall, look, 0.2)

    ensemble = next(iter(result.values))
    places = np.arange(1, len(MODEL_LABELS))
    traces = dots("Ensemble", [0], ensemble.selector, _LOOK)
    if result.pairs:
        traces += dots("On k terms", list(places - 0.18), "k", ORANGE)
        traces += dots("On as many terms as the ensemble", list(places + 0.18), "used", GREY)
    x, y = named_axis(list(MODEL_LABELS.values())), {"title": measure.capitalize()} | PERCENT
    return Figure("ensemble", "The ensemble and its baselines, fold by fold", traces, x, y, 300)


def sweep_figure(sweep: str, title: str, result: Result) -> Figure:
    accuracy = sweep_accuracy(result)
    if sweep == "stages":
        scores = [by_measure["micro_f1"] for by_measure in result.values.values()]
        traces = fold_dots("Accuracy", range(len(scores)), scores, list(accuracy), _LOOK, 0.2)
        x = named_axis(list(accuracy.index))
    elif sweep == "terms":
        traces = [line("Ensemble", accuracy.index.astype(int), accuracy, _LOOK)]
        x = {"title": "Terms per class"}
    else:
        traces = []
        for stage, look in (("Pruning", BLUE), ("SMOTE", ORANGE)):
            part = accuracy[accuracy.index.str.startswith(stage)]
            traces.append(line(stage, [float(variant.split()[1]) for variant in part.index], part, look))
        x = {"title": "Rate, with the other as set"} | PERCENT
    return Figure(f"sweep-{sweep}", title, traces, x, {"title": "Accuracy"} | PERCENT)
