"""What a curve of F1 against the number of terms says: how few terms will do."""

from dataclasses import dataclass

from fsel.evaluation.keys import Key, Values
from fsel.evaluation.metrics import measure_in_sentence
from fsel.registry import ALL_TERMS, classifier_label, fef_label, selector_label
from fsel.wording import counted

CLOSE = 0.01  # one point of F1


@dataclass(frozen=True)
class Point:
    """A candidate's means over the folds."""

    key: Key
    n_terms: float
    score: float


def points_of(values: Values, measure: str, classifier: str) -> list[Point]:
    return [
        Point(key, float(folds["n_features"].mean()), float(folds[measure].mean()))
        for key, folds in values.items()
        if key.classifier == classifier
    ]


def target(points: list[Point]) -> Point:
    """All the terms, or the best point where that baseline was not run."""
    baseline = [point for point in points if point.key.selector == ALL_TERMS]
    return max(baseline or points, key=lambda point: point.score)


def fewest_terms(points: list[Point]) -> Point | None:
    """The smallest size that comes within a point of the `target`, if any does so without taking every term."""
    goal = target(points)
    close = [point for point in points if point.key.size and _is_close(point, goal)]
    if goal.key.selector == ALL_TERMS:
        close = [point for point in close if point.n_terms < goal.n_terms]
    return min(close, key=lambda point: (point.n_terms, -point.score), default=None)


def how_few(values: Values, measure: str) -> str:
    """A sentence for each classifier."""
    name = measure_in_sentence(measure)
    has_folds = len(next(iter(values.values()))[measure]) > 1
    classifiers = list(dict.fromkeys(key.classifier for key in values))
    sentences = {}
    for own in classifiers:
        points = points_of(values, measure, own)
        sentences[own] = _sentence(points, name, has_folds) + _with_even_fewer(points)
    if len(sentences) == 1:
        return sentences[classifiers[0]]
    return " ".join(f"{classifier_label(own)}: {sentence}" for own, sentence in sentences.items())


def _sentence(points: list[Point], name: str, has_folds: bool) -> str:
    goal, fewest = target(points), fewest_terms(points)
    aim = f"the best tried ({selector_label(goal.key.selector)} with {goal.n_terms:,.0f})"
    if goal.key.selector == ALL_TERMS:
        aim = f"all terms ({goal.n_terms:,.0f}{' a fold' if has_folds else ''})"
    if fewest is None or fewest is goal:
        return f"No smaller size comes within 1 point of {aim}, whose {name} is {goal.score:.1%}."
    selector = selector_label(fewest.key.selector)
    if fewest.key.fef and len({point.key.fef for point in points} - {""}) > 1:
        selector += f" under {fef_label(fewest.key.fef)}"
    verb = "beats" if fewest.score > goal.score + CLOSE else "comes within 1 point of"
    return (
        f"With {counted(round(fewest.n_terms), 'term')}, {selector} {verb} {aim}: "
        f"{'cross-validated ' if has_folds else ''}{name} {fewest.score:.1%} against {goal.score:.1%}."
    )


def _with_even_fewer(points: list[Point]) -> str:
    """Of a selector that finds its own size, and so has none to adopt."""
    goal = target(points)
    most = (fewest_terms(points) or goal).n_terms
    close = [
        point for point in points if _is_close(point, goal) and not point.key.size and point.n_terms < most
    ]
    if not close:
        return ""
    own = min(close, key=lambda point: point.n_terms)
    return f" {selector_label(own.key.selector)} has {own.score:.1%} with only {own.n_terms:,.0f}."


def _is_close(point: Point, goal: Point) -> bool:
    return point.score >= goal.score - CLOSE - 1e-12
