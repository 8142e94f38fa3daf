"""The figures of the ensemble's cross-validation."""

import numpy as np

from fsel.evaluation.result import Result
from fsel.registry import BLUE, CLASSIFIERS, ENSEMBLE, GREY, ORANGE
from fsel.report.charts import FINE_PERCENT, PERCENT, Figure, fold_dots, line, named_axis
from fsel.report.ensemble_scores import MODEL_LABELS, sweep_accuracy
from fsel.study.rows import ENSEMBLE_MEASURES

_LOOK = CLASSIFIERS[ENSEMBLE].look


def baselines_figure(result: Result, measure: str) -> Figure:
    def folds(size: str) -> list[np.ndarray]:
        return [own[ENSEMBLE_MEASURES[measure]] for key, own in result.values.items() if key.selector == size]

    ensemble = next(iter(result.values))
    places = np.arange(1, len(MODEL_LABELS))
    traces = fold_dots("Ensemble", [0], folds(ensemble.selector), _LOOK, 0.2)
    if result.pairs:
        traces += fold_dots("On k terms", list(places - 0.18), folds("k"), ORANGE, 0.2)
        traces += fold_dots("On as many terms as the ensemble", list(places + 0.18), folds("used"), GREY, 0.2)
    x, y = named_axis(list(MODEL_LABELS.values())), {"title": measure.capitalize()} | FINE_PERCENT
    return Figure("ensemble", "The ensemble and its baselines, fold by fold", traces, x, y, 300)


def sweep_figure(sweep: str, title: str, result: Result) -> Figure:
    accuracy = sweep_accuracy(result)
    if sweep == "stages":
        scores = [own["micro_f1"] for own in result.values.values()]
        traces = fold_dots("Accuracy", range(len(scores)), scores, _LOOK, 0.2)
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
    return Figure(f"sweep-{sweep}", title, traces, x, {"title": "Accuracy"} | FINE_PERCENT)
