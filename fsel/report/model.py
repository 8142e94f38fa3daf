"""A model's score and its terms, as sentences and tables."""

import numpy as np
import pandas as pd

from fsel.model.building import Trained
from fsel.model.held_out import HeldOut
from fsel.model.model import Model
from fsel.report.stand_ins import marked
from fsel.wording import counted, percent, quoted, rate

RARE = 1 / 3  # of the largest class's documents. A class with no more is rare
MOST_RARE_NAMED = 2
FEWEST_FOR_A_RATE = 20  # documents. Fewer are counted, since a percentage would seem surer than it is
STRONGEST_FOR, STRONGEST_AGAINST = 8, 4


def answer(model: Model) -> str:
    """Say how often a model is right, between its two yardsticks, and how it does on any rare classes."""
    n_terms, held_out = len(model.terms), model.held_out
    if held_out is None:
        return f"The model has {counted(n_terms, 'term')}. It has not been scored on unseen documents."
    subject = counted(n_terms, "term sorts", "terms sort")
    if model.origin.find_class is not None:
        subject = f"Set to find {quoted([model.origin.find_class])}, {subject}"
    sentences = [f"{subject} {percent(held_out.accuracy)} of unseen documents correctly."]
    all_terms, guessing = percent(held_out.all_terms), percent(held_out.majority)
    if n_terms < held_out.n_all_terms:
        sentences.append(f"All {held_out.n_all_terms:,} give {all_terms}, and guessing {guessing}.")
    else:
        sentences.append(f"That is every term, and guessing gives {guessing}.")
    if model.origin.find_class is None and is_no_better_than_guessing(held_out):
        sentences.append("So it is not clearly better than guessing.")
    else:
        sentences += _on_rare_classes(held_out, model.origin.find_class)
    return " ".join(sentences)


def how_it_was_scored(held_out: HeldOut) -> str:
    """Give the interval of a score, and the documents that it is from."""
    return (
        f"The 95% interval is {percent(held_out.low)} to {percent(held_out.high)}, and macro-F1 is "
        f"{percent(held_out.macro_f1)}. Scored on {held_out.scored_on}."
    )


def cost_of_finding(trained: Trained) -> str:
    """Say what finding the asked share of one class gains and costs, or give "" if none was asked for."""
    origin, after, before = trained.model.origin, trained.model.held_out, trained.without_head_start
    if not (origin.find_share and after and before):
        return ""
    now, was = (_row_of(scores, origin.find_class) for scores in (after, before))
    if not trained.model.head_start.any():
        return (
            f"It finds {rate(origin.find_share)} of {quoted([origin.find_class])} or more anyway, at no cost."
        )
    if not now.held_out:
        return f"No test document is of {quoted([origin.find_class])}, so they can't tell how many of those it finds."
    return (
        f"Set to find {rate(origin.find_share)} of {quoted([origin.find_class])}, it finds {rate(now.recall)} of "
        f"the unseen ones, in place of {rate(was.recall)}. That label is then right {rate(now.precision)} of the "
        f"time, in place of {rate(was.precision)}, and the accuracy goes from {percent(before.accuracy)} to "
        f"{percent(after.accuracy)}."
    )


def classes_in_order(held_out: HeldOut) -> pd.DataFrame:
    """List the classes that were tested: the rarest first if they are uneven, and else the weakest first."""
    tested = tested_classes(held_out)
    return tested.sort_values("held_out" if len(_rare_classes(held_out)) else "f1", kind="stable")


def class_table(classes: pd.DataFrame) -> pd.DataFrame:
    """Write some rows of `HeldOut.classes` for a reader."""
    mistakes = zip(classes.taken_for, classes.times, strict=True)
    return pd.DataFrame(
        {
            "Class": [str(label) for label in classes["class"]],
            "Held out": [f"{size:,}" for size in classes.held_out],
            "F1": [percent(f1) for f1 in classes.f1],
            "Recall (found)": [percent(recall) for recall in classes.recall],
            "Precision (right when claimed)": [percent(precision) for precision in classes.precision],
            "Most often taken for": [f"{name} ({times:,})" if times else "–" for name, times in mistakes],
        }
    )


def strongest_terms_table(model: Model, stand_ins: dict[str, str]) -> pd.DataFrame:
    """Tabulate each class with the terms that speak most for it, and most against it. Stand-ins are marked."""
    rows = []
    for code, name in enumerate(model.class_names):
        for_it, against_it = model.strongest_terms(code, STRONGEST_FOR)
        sides = for_it, against_it[:STRONGEST_AGAINST]
        rows.append((name, *([marked(term, stand_ins) for term in terms] for terms in sides)))
    return pd.DataFrame(rows, columns=["Class", "For it", "Against it"])


def weights_table(model: Model, code: int, stand_ins: dict[str, str]) -> pd.DataFrame:
    """Tabulate every term's weight for one class, from the strongest for it to the strongest against it."""
    weights = model.weights_for(code)
    order = np.argsort(-weights, kind="stable")
    terms = [marked(model.terms[term], stand_ins) for term in order.tolist()]
    return pd.DataFrame({"Term": terms, "Weight": weights[order].round(3)})


def is_no_better_than_guessing(held_out: HeldOut) -> bool:
    """Tell whether a model is no better than guessing, on the whole and on the classes alike.

    Guessing gives a mean recall of one in the number of classes. A model that finds the rare ones has far more.
    """
    recalls = tested_classes(held_out).recall
    by_chance = 1 / len(recalls)
    return held_out.low <= held_out.majority and recalls.mean() < by_chance + (1 - by_chance) / 5


def _on_rare_classes(held_out: HeldOut, find_class: str | None) -> list[str]:
    """Give the recall and the precision of the class that is to be found, or else of the rare classes."""
    rare = _rare_classes(held_out)
    if find_class is not None:
        tested = tested_classes(held_out)
        rare = tested[tested["class"].astype(str) == find_class]
    if len(rare) > MOST_RARE_NAMED:
        return [
            f"On average it finds {rate(rare.recall.mean())} of each of the {len(rare)} rarer classes, and such a "
            f"label is right {rate(rare.precision.mean())} of the time."
        ]
    return [
        _on_one_class(*row)
        for row in zip(rare["class"], rare.held_out, rare.recall, rare.precision, strict=True)
    ]


def _on_one_class(name: object, n_held_out: int, recall: float, precision: float) -> str:
    if n_held_out < FEWEST_FOR_A_RATE:
        return f"It finds {round(recall * n_held_out)} of the {counted(n_held_out, 'document')} of {quoted([name])}."
    if not recall:
        return f"It finds none of {quoted([name])}."
    return (
        f"It finds {rate(recall)} of {quoted([name])}, and that label is right {rate(precision)} of the time."
    )


def tested_classes(held_out: HeldOut) -> pd.DataFrame:
    return held_out.classes[held_out.classes.held_out > 0]


def _rare_classes(held_out: HeldOut) -> pd.DataFrame:
    """List the rare classes, the rarest first. If under a quarter of the classes are rare, none counts as such."""
    tested = tested_classes(held_out).sort_values("held_out", kind="stable")
    largest = tested.held_out.max()
    rare = tested[tested.held_out <= RARE * largest]
    return rare if len(rare) >= len(tested) / 4 else rare[:0]


def _row_of(held_out: HeldOut, name: str | None) -> pd.Series:
    return held_out.classes[held_out.classes["class"].astype(str) == name].iloc[0]
