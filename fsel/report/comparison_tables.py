"""A comparison laid out like the ALOFT paper's Tables 3 and 4."""

from functools import partial

import pandas as pd

from fsel.evaluation.keys import Key
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.evaluation.significance import MARK_LEGEND
from fsel.evaluation.verdict import p_text
from fsel.registry import ALL_TERMS, ENSEMBLE, classifier_label, fef_label, selector_label
from fsel.wording import listed


def shown_measures(measure: str) -> tuple[str, str]:
    """Name the two measures to show: a macro-F1, and micro-F1.

    The macro-F1 is the paper's when the verdict is on that.
    """
    return "paper_macro_f1" if measure == "paper_macro_f1" else "macro_f1", "micro_f1"


def key_label(key: Key) -> str:
    parts = (selector_label(key.selector), fef_label(key.fef), classifier_label(key.classifier))
    return " · ".join(filter(None, parts))


def score_and_sd(result: Result, key: Key, measure: str, scale: float = 100, digits: int = 1) -> str:
    """Write a candidate's score, with its standard deviation over the folds in brackets."""
    folds = result.values[key][measure]
    spread = f" ({folds.std(ddof=1) * scale:.{digits}f})" if len(folds) > 1 else ""
    return f"{result.overall[key][measure] * scale:,.{digits}f}{spread}"


def score_table(result: Result, measures: tuple[str, ...]) -> pd.DataFrame:
    """Make a table of the number of terms and each selector's score, with a row for each classifier and FEF.

    A score is in per cent, with its standard deviation in brackets.
    A selector that uses no FEF stands in the row of the leader that gave it its count, or else in its own.
    """
    size_of = partial(
        score_and_sd, result, measure="n_features", scale=1, digits=0 if result.is_single_split else 1
    )
    led_by = {other[:2]: leader.fef for leader, other in result.pairs}
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for key in result.values:
        selector, fef, classifier, _ = key
        if selector == ALL_TERMS:
            continue
        fef = fef or led_by.get((selector, fef), "")
        start = {"Classifier": classifier_label(classifier), "FEF": fef_label(fef) or "–"}
        row = rows.setdefault((classifier, fef), start | {"Terms": size_of(key)})
        if (size := size_of(key)) != row["Terms"]:
            row[f"{selector_label(selector)} terms"] = size
        row |= {
            f"{selector_label(selector)} {MEASURES[name][0]}": score_and_sd(result, key, name)
            for name in measures
        }
    order = list(dict.fromkeys(classifier for classifier, _ in rows))
    return pd.DataFrame([rows[key] for key in sorted(rows, key=lambda key: order.index(key[0]))]).fillna("")


def curve_table(result: Result, measures: tuple[str, ...]) -> pd.DataFrame:
    """Make a table of a curve's scores, with a row for each candidate at each size."""
    return pd.DataFrame(
        {"Candidate": key_label(key), "Terms": f"{values['n_features'].mean():,.0f}"}
        | {MEASURES[name][0]: score_and_sd(result, key, name) for name in measures}
        for key, values in result.values.items()
    )


def baseline_sentence(result: Result, measures: tuple[str, ...]) -> str:
    """State the scores with no selection, or return "" if the comparison lacks them."""
    sentences = []
    for key, values in result.values.items():
        if key.selector == ALL_TERMS:
            which = "its own" if key.classifier == ENSEMBLE else "all"
            scores = listed(f"{MEASURES[name][0]} {score_and_sd(result, key, name)}" for name in measures)
            sentences.append(
                f"With {which} {values['n_features'].mean():,.0f} terms, "
                f"{classifier_label(key.classifier)} has {scores}."
            )
    return " ".join(sentences)


def mark_table(result: Result, measures: tuple[str, ...]) -> pd.DataFrame:
    """Make a table of the tests, with a row for each pair, classifier and measure, and a column for each FEF.

    A selector that uses no FEF stands under the first FEF, which gave it its count.
    """
    first_fef = next((key.fef for key in result.values if key.fef), "")
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for test in result.tests[result.tests.measure.isin(measures)].itertuples():
        start = {
            "Test": f"{selector_label(test.selector)} against {selector_label(test.against)}",
            "Classifier": classifier_label(test.classifier),
            "Measure": MEASURES[test.measure][0],
        }
        cell = f"{test.mark}  {p_text(test.p)}; stricter, {p_text(test.p_corrected)}"
        rows.setdefault(tuple(start.values()), start)[fef_label(test.fef or first_fef) or "No FEF"] = cell
    return pd.DataFrame(list(rows.values())).fillna("")


def score_caption(result: Result, measures: tuple[str, ...]) -> str:
    how = "Means over the folds, with standard deviations in brackets. Scores are in per cent."
    if result.pooled:
        how = (
            "Scores are in per cent, over all the held-out documents, with the folds' deviation in brackets."
        )
    if result.is_single_split:
        how = "Scores are in per cent."
    sentences = [how, baseline_sentence(result, measures)]
    if guessing := result.guessing:
        scores = listed(f"{MEASURES[name][0]} {100 * guessing[name]:.1f}" for name in measures)
        sentences.append(f"Always guessing the largest class has {scores}.")
    return " ".join(filter(None, sentences))


def tests_caption(result: Result) -> str:
    """Name the two tests of a comparison."""
    if result.is_single_split:
        return (
            "The tests pair the two predictions for each test document: McNemar's for accuracy, and a permutation "
            "test for macro-F1. The stricter value allows for the number of tests."
        )
    return (
        "The test is the paper's t-test. The stricter test allows for folds that share training documents, and for "
        "the number of tests."
    )


def mark_caption(result: Result) -> str:
    return f"{tests_caption(result)} {MARK_LEGEND}"
