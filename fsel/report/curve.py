"""The score against the number of terms, as a figure and its caption."""

from itertools import groupby

from fsel.evaluation.curve import Point, fewest_terms, points_of
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.model.building import Trained
from fsel.registry import (
    ALL_TERMS,
    GUESSING,
    classifier_label,
    fef_label,
    selector_label,
    selector_look,
)
from fsel.report.charts import PERCENT, Figure, Trace, line
from fsel.report.model_sizes import small_model_mark
from fsel.study.curves import MOST_IF_SLOW, stops_early
from fsel.wording import listed


def curve_points(curve: Result, measure: str) -> list[Point]:
    """List the points of a curve that has one classifier, as `run_curve` gives."""
    return points_of(curve.overall, measure, next(iter(curve.values)).classifier)


def curve_figure(curve: Result, measure: str, small_model: Trained | None = None) -> Figure:
    """Draw each selector's score at each size. The best small model, if it is given, is one more point."""
    points = curve_points(curve, measure)
    ends = [max(1, min(point.n_terms for point in points)), max(point.n_terms for point in points)]
    lines, marks = [], []
    for selector, group in groupby(points, key=lambda point: point.key.selector):
        series, name, look = list(group), selector_label(selector), selector_look(selector)
        if selector == ALL_TERMS:
            lines.append(line(name, ends, [series[0].score] * 2, look, "lines") | {"hoverinfo": "skip"})
        elif series[0].key.size:
            lines.append(_through(series, "lines+markers", 5))
        else:
            side = "top left" if _is_above_the_lines(series[0], points) else "bottom right"
            marks.append(
                _through(series, "markers+text", 14) | _text(f"{name}, {series[0].n_terms:,.0f}", side)
            )
    if curve.guessing:
        lines.append(
            line("Guessing", ends, [curve.guessing[measure]] * 2, GUESSING, "lines") | {"hoverinfo": "skip"}
        )
    if fewest := fewest_terms(points):
        ring = _through([fewest], "markers+text", 18) | _text(f"{fewest.n_terms:,.0f}", "top center")
        ring["marker"] |= {"symbol": "circle-open", "line": {"width": 3}}
        marks.append(ring | {"showlegend": False})
    if small_model:
        marks.append(small_model_mark(small_model, measure))
    title = MEASURES[measure][0]
    x = {"title": "Number of terms", "type": "log", "dtick": 1 if ends[1] > 100 else "D2", "tickformat": ",d"}
    return Figure(
        "curve", f"{title} against the number of terms", [*lines, *marks], x, {"title": title} | PERCENT, 380
    )


def curve_caption(curve: Result, small_model: Trained | None = None) -> str:
    """Say what the curve is from."""
    key = next(iter(curve.values))
    slow = [
        candidate
        for candidate in curve.values
        if candidate.size == MOST_IF_SLOW and stops_early(candidate.selector)
    ]
    caption = f"{classifier_label(key.classifier)} with {fef_label(key.fef)}, scored on {curve.scored_on}."
    if slow:
        names = listed(selector_label(candidate.selector) for candidate in slow)
        caption += f" For speed, the curve stops at {MOST_IF_SLOW:,} terms for {names}."
    if small_model:
        words = small_model.model.preprocessing
        pairs = " and word pairs too" if words and words.word_pairs else ""
        caption += (
            f" The best small model has Weighted SVM{pairs}, and is scored on "
            f"{small_model.search.folds_described}."
        )
    return caption


def _is_above_the_lines(mark: Point, points: list[Point]) -> bool:
    return all(
        mark.score > point.score for point in points if point.key.size and point.n_terms <= 1.2 * mark.n_terms
    )


def _through(points: list[Point], mode: str, size: int) -> Trace:
    selector = points[0].key.selector
    sizes, scores = [point.n_terms for point in points], [point.score for point in points]
    trace = line(selector_label(selector), sizes, scores, selector_look(selector), mode, size)
    return trace | {"hovertemplate": "%{x:,.0f} terms: %{y}"}


def _text(text: str, position: str) -> Trace:
    return {"text": [text], "textposition": position, "cliponaxis": False}
