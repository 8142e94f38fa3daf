"""A comparison's tests, in plain words."""

from typing import TYPE_CHECKING

from fsel.errors import check_choice
from fsel.evaluation.metrics import MEASURES
from fsel.selection.selectors import selector_label
from fsel.wording import counted, listed

if TYPE_CHECKING:
    import pandas as pd

    from fsel.evaluation.results import Comparison


def verdict(result: "Comparison", measure: str) -> str:
    name = (
        MEASURES[check_choice("measure", measure, MEASURES)][0]
        .replace("Micro", "micro")
        .replace("Macro", "macro")
    )
    tests = result.tests[result.tests.measure == measure]
    if tests.empty:
        return "A test needs two selectors and two finished folds."
    sentences = [
        _one_test(result, rows, measure, name) if len(rows) == 1 else _many_tests(rows, name)
        for _, rows in tests.groupby("against", sort=False)
    ]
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
    return " ".join([*sentences, *_unequal_sizes(result)])


def _unequal_sizes(result: "Comparison") -> list[str]:
    sizes = {key[:2]: values["n_features"].mean() for key, values in result.values.items()}
    uneven = {
        other: f"{selector_label(leader)} has {sizes[leader, own_fef]:,.0f} terms where "
        f"{selector_label(other)} has {sizes[other, fef]:,.0f}"
        for leader, own_fef, other, fef in reversed(result.pairs)
        if abs(sizes[leader, own_fef] - sizes[other, fef]) >= 0.5
    }
    if not all(sizes.values()):
        return ["No term could be selected: all are banned, or too rare."]
    return [f"The sizes differ: {listed(uneven.values())}."] if uneven else []


def _one_test(result: "Comparison", rows: "pd.DataFrame", measure: str, name: str) -> str:
    test = rows.iloc[0]
    values = result.values[test.against, test.fef, test.classifier]
    other = values[measure].mean()
    sides = [(selector_label(test.selector), other + test.difference), (selector_label(test.against), other)]
    (first, a), (second, b) = reversed(sides) if test.mark[0] == "<" else sides
    opening = (
        f"No clear difference between {first} and {second}" if test.mark == "~" else f"{first} beats {second}"
    )
    return f"{opening}: {name} {a:.1%} against {b:.1%} ({p_text(test.p)})."


def _many_tests(rows: "pd.DataFrame", name: str) -> str:
    leader, other = selector_label(rows.selector.iloc[0]), selector_label(rows.against.iloc[0])
    wins, losses = (int(rows.mark.str.startswith(sign).sum()) for sign in "><")
    ties = len(rows) - wins - losses
    if ties == len(rows):
        return f"No clear difference between {leader} and {other} on {name}, in any of {len(rows)} settings."
    (first, won), (second, lost) = sorted([(leader, wins), (other, losses)], key=lambda side: -side[1])
    rest = [f"{second} wins {lost}"] * bool(lost) + [f"there is no clear difference in {ties}"] * bool(ties)
    return "; ".join([f"{first} beats {second} on {name} in {won} of {len(rows)} settings", *rest]) + "."


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
