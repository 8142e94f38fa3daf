"""A comparison's tests, in plain words."""

from collections.abc import Sequence

import pandas as pd

from fsel.evaluation.keys import Key, Scores
from fsel.evaluation.metrics import measure_in_sentence
from fsel.registry import selector_label
from fsel.wording import counted, listed


def verdict(tests: pd.DataFrame, scores: Scores, pairs: Sequence[tuple[Key, Key]], measure: str) -> str:
    """Say in plain words what a comparison's tests found on one measure."""
    name = measure_in_sentence(measure)
    tests = tests[tests.measure == measure]
    is_single_split = "low" in tests
    if not pairs:
        return "A test needs two selectors, not counting All terms."
    if tests.empty:
        return "A test needs two finished folds."
    sentences = [
        _one_test(scores, rows, measure, name) if len(rows) == 1 else _many_tests(rows, name)
        for _, rows in tests.groupby("against", sort=False)
    ]
    stricter = _allowing_for_many(tests) if is_single_split else _stricter_test(tests)
    return " ".join([*sentences, *stricter, *_unequal_sizes(scores, pairs)])


def _allowing_for_many(tests: pd.DataFrame) -> list[str]:
    doubted = int(((tests.mark != "~") & (tests.p_corrected > 0.05)).sum())
    which = "this" if len(tests) == 1 else f"{doubted} of these"
    return [f"Allowing for the number of tests, {which} could be chance."] if doubted else []


def _stricter_test(tests: pd.DataFrame) -> list[str]:
    sentences = []
    marked, confirmed = tests.mark != "~", tests.p_corrected <= 0.05
    if doubted := int((marked & ~confirmed).sum()):
        which = "this" if marked.sum() == 1 else f"{doubted} of these {marked.sum()} differences"
        sentences.append(f"The stricter test, which allows for overlapping folds, does not confirm {which}.")
    elif marked.any():
        sentences.append("The stricter test agrees.")
    if len(missed := tests[confirmed & ~marked]):
        subject = "It does" if marked.any() else "The stricter test, which pairs the folds, does"
        rivals = listed(dict.fromkeys(map(selector_label, missed.against)))
        sentences.append(
            f"{subject} find a difference from {rivals} in {counted(len(missed), 'unmarked setting')}."
        )
    return sentences


def _unequal_sizes(scores: Scores, pairs: Sequence[tuple[Key, Key]]) -> list[str]:
    sizes = {key: by_measure["n_features"] for key, by_measure in scores.items()}
    if not all(sizes.values()):
        return ["No term could be selected: all are banned, or too rare."]
    uneven = {
        other.selector: f"{selector_label(leader.selector)} has {sizes[leader]:,.0f} terms where "
        f"{selector_label(other.selector)} has {sizes[other]:,.0f}"
        for leader, other in reversed(pairs)
        if abs(sizes[leader] - sizes[other]) >= 0.5
    }
    return [f"The sizes differ: {listed(uneven.values())}."] if uneven else []


def _one_test(scores: Scores, rows: pd.DataFrame, measure: str, name: str) -> str:
    test = rows.iloc[0]
    other = scores[Key(test.against, test.fef, test.classifier)][measure]
    sides = [(selector_label(test.selector), other + test.difference), (selector_label(test.against), other)]
    (first, a), (second, b) = reversed(sides) if test.mark[0] == "<" else sides
    opening = (
        f"No clear difference between {first} and {second}" if test.mark == "~" else f"{first} beats {second}"
    )
    return f"{opening}: {name} {a:.1%} against {b:.1%} ({p_text(test.p)})."


def _many_tests(rows: pd.DataFrame, name: str) -> str:
    leader, other = selector_label(rows.selector.iloc[0]), selector_label(rows.against.iloc[0])
    wins, losses = (int(rows.mark.str.startswith(sign).sum()) for sign in "><")
    ties = len(rows) - wins - losses
    if ties == len(rows):
        return f"No clear difference between {leader} and {other} on {name}, in any of {len(rows)} settings."
    (first, won), (second, lost) = sorted([(leader, wins), (other, losses)], key=lambda side: -side[1])
    clauses = [f"{first} beats {second} on {name} in {won} of {len(rows)} settings"]
    if lost:
        clauses.append(f"{second} wins {lost}")
    if ties:
        clauses.append(f"there is no clear difference in {ties}")
    return "; ".join(clauses) + "."


def p_text(p: float) -> str:
    """Write a p-value as it stands in a sentence, such as "p = 0.032"."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
