"""A comparison's figures."""

import numpy as np

from fsel.evaluation.metrics import MEASURES, by_class, confusion
from fsel.evaluation.result import Key, Result
from fsel.registry import (
    ALL_TERMS,
    CLASSIFIERS,
    GREY,
    classifier_label,
    fef_label,
    selector_label,
    selector_look,
)
from fsel.report.charts import FINE_PERCENT, PERCENT, Figure, bars, fold_dots, line, named_axis, plain, values
from fsel.text.matrix import TermMatrix

MOST_CLASSES = 40


def by_setting(result: Result, measure: str, title: str, name: str, height: int = 330) -> Figure:
    """A group for each FEF and classifier, with the selectors side by side and all terms as a level line."""
    selectors = list(dict.fromkeys(key.selector for key in result.values if key.selector != ALL_TERMS))
    fefs = list(dict.fromkeys(key.fef for key in result.values if key.fef)) or [""]
    classifiers = list(dict.fromkeys(key.classifier for key in result.values))
    if measure not in MEASURES:  # coverage is the same under every classifier
        classifiers = classifiers[:1]
    groups = [(fef, classifier) for classifier in classifiers for fef in fefs]

    width, traces = 0.8 / len(selectors), []
    for i, selector in enumerate(selectors):
        places, scores = [], []
        for key, own in result.values.items():
            group = (key.fef or fefs[0], key.classifier)  # a selector without a FEF stands in the first
            if key.selector == selector and group in groups:
                places.append(groups.index(group) + width * (i + 0.5) - 0.4)
                scores.append(own[measure])
        traces += fold_dots(selector_label(selector), places, scores, selector_look(selector), width * 0.5)
    if (ALL_TERMS, "", classifiers[0]) in result.values and measure in MEASURES:
        levels = [result.values[ALL_TERMS, "", classifier][measure].mean() for _, classifier in groups]
        x = (np.arange(len(groups))[:, None] + [-0.5, 0.5, np.nan]).ravel()
        traces.append(line("All terms", x, np.repeat(levels, 3), GREY, "lines"))

    ticks = []
    for fef, classifier in groups:
        lines = [fef_label(fef)]
        if measure in MEASURES:
            is_crowded = len(groups) > 3 and classifier in CLASSIFIERS
            lines.append(
                (is_crowded and CLASSIFIERS[classifier].abbreviation) or classifier_label(classifier)
            )
        ticks.append("<br>".join(map(plain, lines)))
    x_axis = named_axis(groups, range=[-0.5, len(groups) - 0.5], ticktext=ticks)
    description = f"{title} of each selector, fold by fold"
    return Figure(name, description, traces, x_axis, {"title": title} | FINE_PERCENT, height)


def confusion_of(matrix: TermMatrix, result: Result, key: Key) -> np.ndarray:
    rows, predicted = result.predictions(key)
    return confusion(matrix.codes[rows], predicted, len(matrix.classes))


def largest_classes(matrix: TermMatrix) -> np.ndarray:
    sizes = np.bincount(matrix.codes)
    return np.sort(np.argsort(-sizes, kind="stable")[:MOST_CLASSES])


def f1_by_class(matrix: TermMatrix, result: Result, chosen: Key) -> Figure:
    """Every selector, under the chosen one's FEF and classifier."""
    shown = largest_classes(matrix)
    names = [matrix.classes[code] for code in shown]
    fef = chosen.fef or next(iter(result.values)).fef
    traces = []
    for key in result.values:
        if key.classifier == chosen.classifier and key.fef in (fef, ""):
            _, _, f1 = by_class(confusion_of(matrix, result, key))
            traces.append(bars(selector_label(key.selector), f1[shown], selector_look(key.selector), names))
    return Figure("f1-by-class", "F1 of each class", traces, named_axis(names), {"title": "F1"} | PERCENT)


def confusion_figure(matrix: TermMatrix, counts: np.ndarray) -> Figure:
    shown = largest_classes(matrix)
    part = counts[np.ix_(shown, shown)]
    heatmap = {
        "type": "heatmap",
        "z": values(part / np.maximum(part.sum(axis=1, keepdims=True), 1)),
        "text": [[str(count or "") for count in row] for row in part.tolist()],
        "texttemplate": "%{text}",
        "hovertemplate": "%{text} documents<extra></extra>",
        "colorscale": [[0, "#f4f8fc"], [0.15, "#b9d7ee"], [1, "#08457e"]],
        "showscale": False,
    }
    labels = [matrix.classes[code] for code in shown]
    x = named_axis(labels, title="Predicted")
    y = named_axis(labels, title="True class", autorange="reversed")
    return Figure("confusion", "Confusion matrix", [heatmap], x, y, 460)


def curve_points(curve: Result) -> tuple[np.ndarray, np.ndarray]:
    """The mean number of terms at each size, and its mean micro-F1."""
    points = [(own["n_features"].mean(), own["micro_f1"].mean()) for own in curve.values.values()]
    sizes, f1 = np.transpose(points)
    return sizes, f1


def curve_figure(curve: Result, result: Result) -> Figure:
    """VR's curve, with a point for each other selector of the comparison under the same FEF and classifier."""
    along = next(iter(curve.values))
    traces = [line("VR", *curve_points(curve), selector_look("vr"))]
    for key, own in result.values.items():
        if (
            key.selector not in ("vr", ALL_TERMS)
            and key.fef in (along.fef, "")
            and key.classifier == along.classifier
        ):
            point = [own["n_features"].mean()], [own["micro_f1"].mean()]
            traces.append(
                line(selector_label(key.selector), *point, selector_look(key.selector), "markers", 16)
            )
    x = {"title": "Number of terms (n)", "type": "log", "dtick": 1}
    y = {"title": "Micro-F1"} | PERCENT
    return Figure("vr-curve", "VR's micro-F1 against the number of terms", traces, x, y)
