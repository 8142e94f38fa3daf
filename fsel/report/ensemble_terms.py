"""The terms that the ensemble gives each class, as a sentence, a table and a figure."""

from collections import Counter

import numpy as np
import pandas as pd

from fsel.registry import BLUE, GREY, fef_label
from fsel.report.charts import Figure, bars, line, named_axis
from fsel.selection.memory import training_of
from fsel.study.ensemble import ClassTerms
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted

MOST_CLASSES = 40  # in the figure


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
        return f"{why}, so each class gets the same {counted(distinct, 'term')}."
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


def term_table(class_terms: ClassTerms, matrix: TermMatrix, code: int) -> pd.DataFrame:
    """Tabulate the terms that a class chooses, with the rank that each FEF gives them."""
    terms = _best_first(class_terms, code)
    speaks_for = training_of(matrix).counts.direction(code)[terms] > 0
    table = {
        "term": [matrix.terms[term] for term in terms],
        "speaks": np.where(speaks_for, "for it", "against it"),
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
