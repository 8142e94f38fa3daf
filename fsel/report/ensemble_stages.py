"""The ensemble's stages as sentences, tables and figures: each class's terms, the balancing, and one vote."""

import numpy as np
import pandas as pd

from fsel.classifiers.ensemble.fitted import Ensemble
from fsel.classifiers.ensemble.problems import Balance
from fsel.classifiers.ensemble.settings import EnsembleSettings, model_label
from fsel.classifiers.ensemble.voting import Votes
from fsel.registry import BLUE, GREEN, GREY, ORANGE, fef_label
from fsel.report.charts import Figure, bars, line, named_axis
from fsel.selection.counts import ClassCounts
from fsel.study.ensemble import ClassTerms
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted

MOST_CLASSES = 40
MOST_VOTING_CLASSES = 12


def by_global_terms(found: ClassTerms) -> np.ndarray:
    """The classes that have the fewest of the global top terms."""
    return np.argsort(found.global_terms, kind="stable")[:MOST_CLASSES]


def terms_sentence(found: ClassTerms, names: list[str]) -> str:
    top = int(found.global_terms.sum())
    neglected = [
        names[code] for code in by_global_terms(found) if found.global_terms[code] < top / len(names) / 3
    ]
    verdict = "gives every class at least a third of an even share"
    if neglected:
        verdict = f"neglects {quoted(neglected, 4)}, with under a third of an even share"
    return (
        f"{counted(top, 'term')} for each class and FEF come to {len(found.n_classes_with):,} distinct "
        f"terms. One global top {top} {verdict}."
    )


def global_terms_figure(found: ClassTerms, names: list[str]) -> Figure:
    order, top = by_global_terms(found), int(found.global_terms.sum())
    labels = [names[code] for code in order]
    traces = [
        bars("", found.global_terms[order], BLUE, labels) | {"showlegend": False},
        line("An even share", [-0.5, len(order) - 0.5], [top / len(names)] * 2, GREY, "lines"),
    ]
    y = {"title": f"Terms of the global top {top}"}
    return Figure(
        "global-terms", "Each class's share of the global top terms", traces, named_axis(labels), y, 370
    )


def class_term_table(found: ClassTerms, matrix: TermMatrix, counts: ClassCounts, code: int) -> pd.DataFrame:
    def shown(term: int) -> str:
        others = found.n_classes_with[term] - 1
        is_rarer_here = counts.present[code, term] / counts.sizes[code] < counts.frequency[term] / len(
            matrix.y
        )
        name = f"{matrix.terms[term]} ↓" if is_rarer_here else matrix.terms[term]
        return f"{name}  (+{others})" if others else f"{name}  ★"

    return pd.DataFrame(
        {fef_label(fef): map(shown, terms[code].tolist()) for fef, terms in found.by_fef.items()}
    )


def balance_table(ensemble: Ensemble, names: list[str]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "class": names[model.code],
            "its_documents": f"{model.balance.before[0]:,} → {model.balance.after[0]:,}",
            "the_rest": f"{model.balance.before[1]:,} → {model.balance.after[1]:,}",
        }
        for model in ensemble.models
    )


def balance_sentence(balance: Balance) -> str:
    if balance.before[0] == balance.before[1]:
        return "The two sides are the same size, so nothing needs balancing."
    distances = balance.pruned.distance
    reach = f", each within a cosine distance of {distances.max():.2f} of another" if len(distances) else ""
    return f"Pruning removed {counted(len(distances), 'document')}{reach}. SMOTE added {balance.synthetic.shape[0]:,}."


def decision_sentence(votes: Votes, names: list[str]) -> str:
    """For the first document."""
    claimants = [names[code] for code in votes.codes[votes.claims[0]]]
    label = quoted([names[votes.labels[0]]])
    if len(claimants) == 1:
        return f"Only {label} claims this document, so that is its label."
    if not claimants:
        return f"No class claims this document, so the highest mean probability decides: {label}."
    return (
        f"{quoted(claimants)} {'both' if len(claimants) == 2 else 'all'} claim this document, "
        f"so the highest mean probability among them decides: {label}."
    )


def by_support(votes: Votes) -> np.ndarray:
    """Places in ``votes.codes``, the first document's likeliest class first."""
    return np.argsort(-votes.shares[0], kind="stable")


def votes_figure(votes: Votes, names: list[str], settings: EnsembleSettings) -> Figure:
    shown = by_support(votes)[:MOST_VOTING_CLASSES]
    traces = [
        line(
            model_label(name),
            np.arange(len(shown)) + 0.18 * (i - 1),
            votes.averages[0, shown, i],
            look,
            "markers",
        )
        for i, (name, look) in enumerate(zip(settings.classifiers, (BLUE, ORANGE, GREEN), strict=False))
    ]
    traces.append(line("Votes yes above", [-0.5, len(shown) - 0.5], [0.5, 0.5], GREY, "lines"))
    x = named_axis([names[code] for code in votes.codes[shown]])
    y = {"title": "Weighted probability", "range": [-0.05, 1.05]}
    return Figure("votes", "Each classifier's probability for each class", traces, x, y, 320)


def models_table(votes: Votes, place: int, settings: EnsembleSettings) -> pd.DataFrame:
    """One class's models on the first document: each one's probability and weight, and each classifier's vote."""
    rows = []
    for i, name in enumerate(settings.classifiers):
        row = {"classifier": model_label(name)}
        for j, fef in enumerate(settings.fefs):
            row[fef_label(fef)] = (
                f"{votes.probabilities[0, place, i, j]:.2f} × {votes.weights[place, i, j]:.2f}"
            )
        average = votes.averages[0, place, i]
        rows.append(row | {"sum": f"{average:.2f} {'yes' if average > 0.5 else 'no'}"})
    return pd.DataFrame(rows)
