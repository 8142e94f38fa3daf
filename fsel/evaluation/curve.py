"""What a curve of F1 against the number of terms says: how few terms will do."""

from dataclasses import dataclass
from math import inf

from fsel.evaluation.keys import Key, Scores
from fsel.evaluation.metrics import measure_in_sentence
from fsel.registry import ALL_TERMS, classifier_label, fef_label, selector_label
from fsel.wording import counted

CLOSE = 0.01  # one point of F1


@dataclass(frozen=True)
class Point:
    """One candidate on a curve."""

    key: Key
    n_terms: float
    score: float
    second_score: float  # on `second_measure`


def second_measure(measure: str) -> str:
    """Name the other measure that a size must hold. Micro-F1 alone would let a model ignore the small classes."""
    return "macro_f1" if measure == "micro_f1" else "micro_f1"


def points_of(scores: Scores, measure: str, classifier: str) -> list[Point]:
    """List the points of one classifier's candidates, scored on ``measure``."""
    return [
        Point(key, by_measure["n_features"], by_measure[measure], by_measure[second_measure(measure)])
        for key, by_measure in scores.items()
        if key.classifier == classifier
    ]


def best_point(points: list[Point]) -> Point:
    """Find the yardstick: the best score seen, with all the terms or with fewer."""
    return max(points, key=lambda point: (point.score, -point.n_terms))


def as_good_as_the_best(points: list[Point]) -> list[Point]:
    """Keep the points within a point of the best score, and of those, within a point of their best second score."""
    best = best_point(points).score
    close = [point for point in points if _is_close(point.score, best)]
    best_second = max(point.second_score for point in close)
    return [point for point in close if _is_close(point.second_score, best_second)]


def fewest_terms(points: list[Point]) -> Point | None:
    """Find the smallest size that is `as_good_as_the_best`, if any is so without taking every term."""
    every_term = min((point.n_terms for point in points if point.key.selector == ALL_TERMS), default=inf)
    sized = [point for point in as_good_as_the_best(points) if point.key.size and point.n_terms < every_term]
    return min(sized, key=lambda point: (point.n_terms, -point.score), default=None)


def how_few(scores: Scores, measure: str, has_folds: bool) -> str:
    """Say how few terms will do, in a sentence or two for each classifier."""
    classifiers = list(dict.fromkeys(key.classifier for key in scores))
    sentences = {}
    for classifier in classifiers:
        points = points_of(scores, measure, classifier)
        sentences[classifier] = _sentence(points, measure, has_folds) + _with_even_fewer(points)
    if len(sentences) == 1:
        return sentences[classifiers[0]]
    return " ".join(f"{classifier_label(name)}: {sentence}" for name, sentence in sentences.items())


def _sentence(points: list[Point], measure: str, has_folds: bool) -> str:
    fewest = fewest_terms(points)
    best = best_point(points if fewest else as_good_as_the_best(points))
    name, second_name = measure_in_sentence(measure), measure_in_sentence(second_measure(measure))
    yardstick = f"the best tried ({selector_label(best.key.selector)} with {best.n_terms:,.0f})"
    if best.key.selector == ALL_TERMS:
        yardstick = f"all terms ({best.n_terms:,.0f}{' a fold' if has_folds else ''})"
    if fewest is None:
        return (
            f"No smaller size comes within 1 point of {yardstick} in both {name}, {best.score:.1%}, "
            f"and {second_name}, {best.second_score:.1%}."
        )

    selector = selector_label(fewest.key.selector)
    if fewest.key.fef and len({point.key.fef for point in points} - {""}) > 1:
        selector += f" under {fef_label(fewest.key.fef)}"
    opening = f"With {counted(round(fewest.n_terms), 'term')}, {selector}"
    score = f"{'cross-validated ' if has_folds else ''}{name} {fewest.score:.1%}"
    second_score = f"{second_name} {fewest.second_score:.1%}"
    if fewest is best:
        return f"{opening} is the best tried: {score}, and {second_score}."
    return (
        f"{opening} comes within 1 point of {yardstick}: {score} against {best.score:.1%}, "
        f"and {second_score} against {best.second_score:.1%}."
    )


def _with_even_fewer(points: list[Point]) -> str:
    """Name a selector that does as well with fewer terms. It finds its own size, and so has none to adopt."""
    most = (fewest_terms(points) or best_point(points)).n_terms
    own_sized = [
        point
        for point in as_good_as_the_best(points)
        if not point.key.size and point.key.selector != ALL_TERMS and point.n_terms < most
    ]
    if not own_sized:
        return ""
    fewest = min(own_sized, key=lambda point: point.n_terms)
    return f" {selector_label(fewest.key.selector)} has {fewest.score:.1%} with only {fewest.n_terms:,.0f}."


def _is_close(score: float, best: float) -> bool:
    return score >= best - CLOSE - 1e-12
