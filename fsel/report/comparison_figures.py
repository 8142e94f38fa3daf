"""A comparison's figures."""

import numpy as np

from fsel.evaluation.keys import Key
from fsel.evaluation.metrics import by_class, confusion
from fsel.evaluation.result import Result
from fsel.registry import ALL_TERMS, fef_label, selector_label, selector_look
from fsel.report.charts import (
    PERCENT,
    Figure,
    bars,
    count_bars,
    fold_dots,
    named_axis,
    plain,
    values,
)
from fsel.text.matrix import TermMatrix
from fsel.wording import shortened

MOST_CLASSES = 40
MOST_IN_MATRIX = 12  # classes. With more, the most confused pairs are listed
PAIRS_LISTED = 15


def coverage_figure(result: Result, measure: str, title: str) -> Figure:
    """Draw the coverage in each fold, with a row for each selector and FEF.

    Coverage is the same under every classifier, so only the first is shown.
    """
    classifier = next(iter(result.values)).classifier
    keys = [key for key in result.values if key.classifier == classifier and key.selector != ALL_TERMS]
    traces = []
    for row, key in enumerate(keys):
        folds, overall = result.values[key][measure], result.overall[key][measure]
        traces += fold_dots(
            selector_label(key.selector), [row], [folds], [overall], selector_look(key.selector), 0.3
        )
    traces = [trace | {"showlegend": False} for trace in traces]
    names = named_axis([f"{selector_label(key.selector)} {fef_label(key.fef)}".strip() for key in keys])
    figure = Figure(
        measure, f"{title} of each selector, fold by fold", traces, names, {"title": title} | PERCENT
    )
    return figure.sideways(row_height=40)


def confusion_of(matrix: TermMatrix, result: Result, key: Key) -> np.ndarray:
    rows, predicted = result.predictions(key)
    return confusion(matrix.codes[rows], predicted, len(matrix.classes))


def pages_of_classes(matrix: TermMatrix) -> list[np.ndarray]:
    """Cut the classes into as many as one figure can show, the largest first."""
    by_size = np.argsort(-np.bincount(matrix.codes), kind="stable")
    return [np.sort(by_size[start : start + MOST_CLASSES]) for start in range(0, len(by_size), MOST_CLASSES)]


def f1_by_class(matrix: TermMatrix, result: Result, chosen: Key, shown: np.ndarray) -> Figure:
    """Draw some classes' F1 for every selector, under the FEF and the classifier of the ``chosen`` candidate."""
    names = [matrix.classes[code] for code in shown]
    fef = chosen.fef or next(iter(result.values)).fef
    traces = []
    for key in result.values:
        if key.classifier == chosen.classifier and key.fef in (fef, ""):
            _, _, f1 = by_class(confusion_of(matrix, result, key))
            traces.append(bars(selector_label(key.selector), f1[shown], selector_look(key.selector), names))
    return Figure(
        "f1-by-class", "F1 of each class", traces, named_axis(names), {"title": "F1"} | PERCENT
    ).sideways()


def confusion_figure(matrix: TermMatrix, counts: np.ndarray) -> Figure:
    """Draw a confusion matrix as a heat map.

    The columns have the rows' numbers, as their names would fit only on their sides.
    """
    heatmap = {
        "type": "heatmap",
        "z": values(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)),
        "text": [[str(count or "") for count in row] for row in counts.tolist()],
        "texttemplate": "%{text}",
        "customdata": counts.tolist(),
        "hovertemplate": "Documents: %{customdata}<extra></extra>",
        "colorscale": [[0, "#f4f8fc"], [0.15, "#b9d7ee"], [1, "#08457e"]],
        "showscale": False,
    }
    numbers = range(1, len(matrix.classes) + 1)
    names = [
        f"{shortened(name, 22)} ({number})" for number, name in zip(numbers, matrix.classes, strict=True)
    ]
    x = named_axis(numbers, title="Predicted class", tickangle=0)
    y = named_axis(names, title="True class", autorange="reversed")
    return Figure("confusion", "Confusion matrix", [heatmap], x, y, 420)


def confused_pairs(counts: np.ndarray) -> list[tuple[int, int]]:
    """Pair each true class with a class that it was taken for, the commonest mistake first."""
    wrong = counts - np.diag(np.diag(counts))
    commonest = np.argsort(-wrong, axis=None, kind="stable")[: np.count_nonzero(wrong)]
    return [divmod(cell, len(counts)) for cell in commonest.tolist()]


def confused_pairs_figure(matrix: TermMatrix, counts: np.ndarray, key: Key) -> Figure:
    pairs = confused_pairs(counts)[:PAIRS_LISTED]
    names = [" → ".join(shortened(matrix.classes[code], 30) for code in pair) for pair in pairs]
    mistakes = [int(counts[pair]) for pair in pairs]
    trace = count_bars(mistakes, selector_look(key.selector), names)
    axis = named_axis(names, ticktext=[plain(name, 64) for name in names])
    return Figure(
        "confusion", "The most confused pairs of classes", [trace], axis, {"title": "Documents"}
    ).sideways(22)
