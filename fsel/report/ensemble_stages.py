"""The ensemble's stages as sentences, tables and figures: the balancing, and one vote."""

import numpy as np
import pandas as pd

from fsel.classifiers.ensemble.fitted import Ensemble
from fsel.classifiers.ensemble.problems import Balance
from fsel.classifiers.ensemble.settings import EnsembleSettings, model_label
from fsel.classifiers.ensemble.voting import Votes
from fsel.registry import BLUE, GREEN, GREY, ORANGE, fef_label
from fsel.report.charts import Figure, line, named_axis
from fsel.wording import counted, listed, quoted

MOST_VOTING_CLASSES = 12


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
    reach = f", within a cosine distance of {distances.max():.2f} of another" if len(distances) else ""
    return f"Pruning removed {counted(len(distances), 'document')}{reach}. SMOTE added {balance.synthetic.shape[0]:,}."


def decision_sentence(votes: Votes, names: list[str]) -> str:
    """Say how the votes decided the first document's label."""
    claimants = [names[code] for code in votes.codes[votes.claims[0]]]
    label = quoted([names[votes.labels[0]]])
    if len(claimants) == 1:
        return f"Only {label} claims this document, so that is its label."
    means = votes.averages[0].mean(axis=1)
    contenders = [place for place in by_support(votes) if votes.claims[0, place] or not claimants][:3]
    figures = listed(f"{means[place]:.3f} for {quoted([names[votes.codes[place]]])}" for place in contenders)
    if not claimants:
        return (
            f"No class claims this document, so the highest mean probability gives it to {label}: {figures}."
        )
    return (
        f"{quoted(claimants)} {'both' if len(claimants) == 2 else 'all'} claim this document, "
        f"so the highest mean probability among them gives it to {label}: {figures}."
    )


def by_support(votes: Votes) -> np.ndarray:
    """Order the places in ``votes.codes``, with the first document's likeliest class first."""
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
    means = line("Mean", np.arange(len(shown)), votes.averages[0, shown].mean(axis=1), GREY, "markers", 20)
    means["marker"] |= {"symbol": "line-ns", "line": {"color": GREY.colour, "width": 3}}
    traces.append(means)
    traces.append(line("Votes yes above", [-0.5, len(shown) - 0.5], [0.5, 0.5], GREY, "lines"))
    x = named_axis([names[code] for code in votes.codes[shown]])
    y = {"title": "Weighted probability", "range": [-0.05, 1.05]}
    return Figure("votes", "Each classifier's probability for each class", traces, x, y).sideways(
        max(26, 150 // len(shown))
    )


def models_table(votes: Votes, place: int, settings: EnsembleSettings) -> pd.DataFrame:
    """Make a table of how one class's models judge the first document.

    It has each model's probability and weight, and each classifier's vote.
    """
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
