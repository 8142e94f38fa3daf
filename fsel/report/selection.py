"""A selection as a sentence, tables and figures."""

import numpy as np
import pandas as pd

from fsel.registry import GREY, selector_look
from fsel.report.charts import PERCENT, Figure, bars, line, named_axis
from fsel.selection.coverage import coverage_curve
from fsel.selection.ranking import NONE
from fsel.study.exploration import Exploration, Pair
from fsel.wording import counted, percent

CURVE_POINTS = 400
MOST_CLASSES = 40
_TERMS_AXIS = {"title": "Terms, in the order selected"}
_CLASS_AXIS = {"title": "Coverage of the class", "range": [0, 1.03]} | PERCENT


def headline(pair: Pair) -> str:
    """Say how many terms each of the two selectors takes, and how many of the documents those cover."""

    def size_and_coverage(side: Exploration, of_what: str = "") -> str:
        empty = f", leaving {len(side.empty):,} empty" if len(side.empty) else ""
        return f"{counted(len(side.terms), 'term')} and covers {percent(side.coverage)}{of_what}{empty}"

    chosen_summary = size_and_coverage(pair.chosen, f" of the {len(pair.chosen.matrix.y):,} documents")
    return f"{pair.chosen.label} selects {chosen_summary}. {pair.rival.label} takes {size_and_coverage(pair.rival)}."


def term_table(exploration: Exploration, terms: np.ndarray | None = None) -> pd.DataFrame:
    terms = exploration.terms if terms is None else terms
    counts = exploration.training.counts
    rates = counts.present[:, terms] / counts.sizes[:, None]
    times_picked = np.bincount(
        exploration.picks[exploration.picks != NONE], minlength=len(exploration.matrix.terms)
    )
    return pd.DataFrame(
        {
            "term": [exploration.matrix.terms[term] for term in terms],
            "score": exploration.scores[terms],
            "documents": counts.frequency[terms],
            "picked_by": times_picked[terms],
            "typical_class": exploration.training.classes[rates.argmax(axis=0)],
        }
    )


def pick_table(exploration: Exploration) -> pd.DataFrame:
    """Make a table of every document's pick, and of whether it was the first to make that pick."""
    names = np.array([*exploration.matrix.terms, ""], object)[exploration.picks]  # NONE is the last
    new = np.zeros(len(exploration.picks), bool)
    new[list(exploration.first_picker.values())] = True
    picks = names[:, 0] if names.shape[1] == 1 else [", ".join(filter(None, row)) for row in names]
    return pd.DataFrame(
        {"document": exploration.matrix.rows + 1, "class": exploration.matrix.y, "pick": picks, "new": new}
    )


def cover_sentence(exploration: Exploration, greedy_cover: np.ndarray) -> str:
    curve = coverage_curve(exploration.matrix.X, exploration.vr_order)
    needed = max(int(np.argmax(curve == curve[-1])), len(exploration.pins))
    with_pins = f", counting {counted(len(exploration.pins), 'pin')}" if len(exploration.pins) else ""
    ignored = "the classes and the pins" if len(exploration.pins) else "the classes"
    return (
        f"To cover every document that has a term, VR needs {counted(needed, 'term')}{with_pins}. "
        f"A greedy set cover, which ignores {ignored}, needs {len(greedy_cover):,}."
    )


def coverage_figure(pair: Pair, greedy_cover: np.ndarray) -> Figure:
    exploration = pair.chosen
    orders = [(side.label, side.terms, selector_look(side.name)) for side in pair.sides]
    orders.append(("Greedy set cover", greedy_cover, GREY))
    traces = []
    for name, terms, look in orders:
        sizes = np.unique(np.linspace(0, len(terms), CURVE_POINTS).astype(int))
        traces.append(line(name, sizes, coverage_curve(exploration.matrix.X, terms)[sizes], look, "lines"))
    x = _TERMS_AXIS | {"range": [0, 1.02 * max(len(terms) for _, terms, _ in orders)]}
    y = {"title": "Coverage", "range": [0, 1.03]} | PERCENT
    return Figure("coverage", "Coverage against the number of terms", traces, x, y, 390)


def class_coverage_figure(pair: Pair, code: int) -> Figure:
    X = pair.chosen.matrix.X[pair.chosen.matrix.codes == code]
    traces = [
        line(
            side.label,
            range(len(side.terms) + 1),
            coverage_curve(X, side.terms),
            selector_look(side.name),
            "lines",
        )
        for side in pair.sides
    ]
    return Figure("coverage-of-class", "Coverage by class", traces, _TERMS_AXIS, _CLASS_AXIS, 335)


def coverage_by_class_figure(pair: Pair) -> Figure:
    """Draw each class's coverage under both selectors. The classes with the least coverage come first."""
    exploration, sides = pair.chosen, pair.sides
    sizes = exploration.training.counts.sizes
    shares = [
        1 - np.bincount(exploration.matrix.codes[side.empty], minlength=len(sizes)) / sizes for side in sides
    ]
    order = np.argsort(np.minimum(*shares), kind="stable")[:MOST_CLASSES]
    labels = [exploration.matrix.classes[code] for code in order]
    traces = [
        bars(side.label, share[order], selector_look(side.name), labels)
        for side, share in zip(sides, shares, strict=True)
    ]
    return Figure(
        "coverage-of-classes", "Coverage by class", traces, named_axis(labels), _CLASS_AXIS
    ).sideways()
