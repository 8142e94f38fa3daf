"""A comparison's main figure: each candidate's folds, and beside them the tested difference with its interval."""

from dataclasses import replace
from typing import Any

import numpy as np

from fsel.evaluation.keys import Key
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.evaluation.significance import pooled_interval
from fsel.registry import ALL_TERMS, classifier_label, fef_label, selector_label, selector_look
from fsel.report.charts import PERCENT, Figure, Trace, fold_dots, line, named_axis, plain, values

_OF_FOLDS = (
    "Small marks are folds, and large ones the score over all of them. Each bar is a difference with its 95% interval: "
    "the paper's t-test finds a difference when the bar stays clear of 0."
)
_OF_ONE_SPLIT = (
    "Each bar is a 95% interval, from drawing the test documents again and again. A difference is tested on the "
    "same documents, pair by pair."
)


def difference_caption(result: Result, measure: str) -> str:
    label, about = MEASURES[measure]
    where = f"Scored on {result.scored_on}. " if result.scored_on else ""
    return f"{where}{label}: {about} {_OF_ONE_SPLIT if result.is_single_split else _OF_FOLDS}"


def difference_figure(result: Result, measure: str, name: str) -> Figure:
    rows = _in_rows(result)
    traces = []
    for row, key in enumerate(rows):
        folds, score = result.values[key][measure], result.overall[key][measure]
        dots, mean = fold_dots(
            selector_label(key.selector), [row], [folds], [score], selector_look(key.selector), 0.3
        )
        if len(rows) <= 8:
            mean |= {
                "mode": "markers+text",
                "text": [f"{score:.1%}<br> "],
                "textposition": "top center",
                "cliponaxis": False,
            }
        if result.is_single_split:
            look = selector_look(key.selector)
            interval = line(
                "", [row] * 2, result.intervals[key][measure], replace(look, dash="solid"), "lines"
            )
            dots = interval | {"showlegend": False, "hoverinfo": "skip"}
        traces += [dots, mean | {"showlegend": False}]
    title = MEASURES[measure][0]
    names = named_axis(rows, ticktext=[plain(_row_name(key, rows), 60) for key in rows])
    description = f"{title} of each selector, and the differences with their intervals"
    figure = Figure(name, description, traces, names, {"title": title} | PERCENT)
    figure = figure.sideways(row_height=int(np.clip(400 / len(rows), 24, 95)))
    if not (tests := result.tested([measure])):
        return figure

    intervals = [_interval(result, leader, other, test, rows.index(other)) for leader, other, test in tests]
    leader = selector_label(result.pairs[0][0].selector)
    reach = 1.25 * max(*(abs(trace["x"][0]) + trace["error_x"]["array"][0] for trace in intervals), 0.1)
    differences = {
        "domain": [0.65, 1],
        "anchor": "y",
        "range": [-reach, reach],
        "title": {"text": f"{plain(leader)}'s lead,<br>in points", "standoff": 8},
        "zeroline": True,
        "zerolinewidth": 2,
        "zerolinecolor": "#8a8a8a",
    }
    return replace(
        figure,
        traces=[*figure.traces, *intervals],
        x=figure.x | {"domain": [0, 0.57]},
        layout={"xaxis2": differences},
    )


def interval_of(result: Result, leader: Key, other: Key, test: dict[str, Any]) -> tuple[float, float]:
    """Return the 95% interval of the leader's lead over the other candidate."""
    if result.is_single_split:
        return test["low"], test["high"]
    return pooled_interval(result.samples(leader, test["measure"]), result.samples(other, test["measure"]))


def in_points(difference: float, low: float, high: float) -> str:
    """Write a difference and its interval in percentage points.

    >>> in_points(0.012, -0.003, 0.027)
    '+1.2 (−0.3 to +2.7)'
    """
    return f"{100 * difference:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})".replace("-", "−")


def _interval(result: Result, leader: Key, other: Key, test: dict[str, Any], row: int) -> Trace:
    lead, (low, high) = test["difference"], interval_of(result, leader, other, test)
    look = selector_look(leader.selector)  # it is the leader's lead, though it stands in the other's row
    figures = in_points(lead, low, high)
    reaches = {"array": values([100 * (high - lead)]), "arrayminus": values([100 * (lead - low)])}
    trace = line(selector_label(other.selector), [100 * lead], [row], look, "markers", 12)
    if len(result.values) <= 8:
        trace |= {
            "mode": "markers+text",
            "text": [f"{figures.split()[0]}<br> "],
            "textposition": _clear_of_the_zero_line(lead, low, high),
            "cliponaxis": False,
        }
    return trace | {
        "xaxis": "x2",
        "showlegend": False,
        "error_x": reaches | {"color": look.colour, "thickness": 3, "width": 6},
        "hovertemplate": f"{plain(selector_label(leader.selector))} less {trace['name']}: {figures}<extra></extra>",
    }


def _clear_of_the_zero_line(lead: float, low: float, high: float) -> str:
    """Choose the position of a difference's label, so that the line at 0 does not cross it.

    >>> _clear_of_the_zero_line(-0.001, -0.017, 0.015)
    'top left'
    """
    if low > 0 or high < 0:
        return "top center"
    return "top left" if lead < 0 else "top right"


def _in_rows(result: Result) -> list[Key]:
    """Order the candidates for the figure's rows, so that those tested against each other come together."""
    classifiers = list(dict.fromkeys(key.classifier for key in result.values))
    fefs = list(dict.fromkeys([*(key.fef for key in result.values if key.fef), ""]))
    return sorted(
        result.values,
        key=lambda key: (classifiers.index(key.classifier), key.selector == ALL_TERMS, fefs.index(key.fef)),
    )


def _row_name(key: Key, rows: list[Key]) -> str:
    """Name a candidate by its selector, and by its FEF or classifier only where the rows differ in those."""
    parts = [selector_label(key.selector)]
    if key.fef and len({other.fef for other in rows} - {""}) > 1:
        parts.append(fef_label(key.fef))
    if len({other.classifier for other in rows}) > 1:
        parts.append(classifier_label(key.classifier))
    return " · ".join(parts)
