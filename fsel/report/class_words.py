"""Each class's own terms, as a sentence, rows of words, a table and a figure."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from fsel.registry import BLUE, GREY, fef_label
from fsel.report.charts import Figure, bars, line, named_axis
from fsel.selection.counts import ClassCounts
from fsel.study.ensemble import ClassTerms
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted, rate

MOST_CLASSES = 40  # in the figure
WORDS_IN_A_ROW = 8


@dataclass(frozen=True)
class Row:
    """One class's line in the list of each class's own words."""

    name: str
    words: list[str]  # its best terms that are more common in it than elsewhere
    evidence: str  # for the first of them


def by_global_terms(class_terms: ClassTerms) -> np.ndarray:
    """List the classes that have the fewest of the global top terms, the fewest first."""
    return np.argsort(class_terms.global_terms, kind="stable")[:MOST_CLASSES]


def sentence(class_terms: ClassTerms, names: list[str]) -> str:
    """Say how many terms the classes choose, and which classes a single list of the best terms would neglect."""
    top, distinct = int(class_terms.global_terms.sum()), len(class_terms.n_classes_with)
    if min(class_terms.n_classes_with.values()) == len(names):
        why = (
            "Two classes are told apart by the same terms"
            if len(names) == 2
            else "There are few terms to choose from"
        )
        return f"{why}, so each class gets the same {counted(distinct, 'term')}. These speak for each:"
    even_share = top / len(names)
    neglected = [
        names[code]
        for code in by_global_terms(class_terms)
        if class_terms.global_terms[code] < even_share / 3
    ]
    verdict = "would neglect no class"
    if neglected:
        verdict = f"would neglect {quoted(neglected, 3)}"
    return f"Each class ranks its own terms: {distinct:,} in all. A single list of the {top} best terms {verdict}."


def rows(class_terms: ClassTerms, matrix: TermMatrix, counts: ClassCounts) -> list[Row]:
    """List, for each class, its best words that are more common in it than elsewhere."""
    shown = []
    for code, name in enumerate(matrix.classes):
        terms = _best_first(class_terms, code)
        inside, outside = counts.rates(code, terms)
        speaking_for = np.flatnonzero(inside > outside)[:WORDS_IN_A_ROW]
        words = [matrix.terms[term] for term in terms[speaking_for]]
        evidence = "None of its terms is more common in it than elsewhere."
        if words:
            first = speaking_for[0]
            evidence = (
                f"{quoted(words[:1])} is in {rate(inside[first])} of them, {rate(outside[first])} of the rest"
            )
        shown.append(Row(name, words, evidence))
    return shown


def term_table(class_terms: ClassTerms, matrix: TermMatrix, counts: ClassCounts, code: int) -> pd.DataFrame:
    terms = _best_first(class_terms, code)
    inside, outside = counts.rates(code, terms)
    table = {
        "term": [matrix.terms[term] for term in terms],
        "in_this_class": [rate(share) for share in inside],
        "in_the_rest": [rate(share) for share in outside],
        "speaks": np.where(inside > outside, "for it", "against it"),
        "other_classes_choosing_it": [class_terms.n_classes_with[term] - 1 for term in terms.tolist()],
    }
    for fef, rankings in class_terms.by_fef.items():
        rank_of = {term: rank for rank, term in enumerate(rankings[code].tolist(), 1)}
        table[f"{fef_label(fef)} rank"] = pd.array([rank_of.get(term) for term in terms.tolist()], "Int64")
    return pd.DataFrame(table)


def global_terms_figure(class_terms: ClassTerms, names: list[str]) -> Figure:
    order, top = by_global_terms(class_terms), int(class_terms.global_terms.sum())
    labels = [names[code] for code in order]
    traces = [
        bars("", class_terms.global_terms[order], BLUE, labels) | {"showlegend": False},
        line("An even share", [-0.5, len(order) - 0.5], [top / len(names)] * 2, GREY, "lines"),
    ]
    count = {"title": f"Terms of the global top {top}"}
    description = "Each class's share of the global top terms"
    return Figure("global-terms", description, traces, named_axis(labels), count).sideways()


def _best_first(class_terms: ClassTerms, code: int) -> np.ndarray:
    """Order a class's terms by their ranks under all the FEFs together.

    A term gets more points the higher each FEF puts it.
    """
    points: Counter[int] = Counter()
    for rankings in class_terms.by_fef.values():
        ranking = rankings[code].tolist()
        points.update({term: len(ranking) - place for place, term in enumerate(ranking)})
    return np.array([term for term, _ in points.most_common()], int)
