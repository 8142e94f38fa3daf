"""The small model beside its peer, and pruning beside other selectors, on every corpus that was recorded."""

import numpy as np
import pandas as pd

from fsel.papers.records import Record
from fsel.papers.small_model import SIZES
from fsel.papers.studies import SMALL_MODEL_DEVELOPED_ON
from fsel.registry import PRUNE, selector_label
from fsel.report.papers.conclusions import Conclusions
from fsel.wording import counted, listed

CLEAR = 0.05  # the p below which a difference counts
_Z = 1.96


def small_model_report(records: dict[str, Record]) -> Conclusions:
    """Answer the study's questions. Scores in the tables are in per cent."""
    models = pd.DataFrame(_beside_the_peer(corpus, record) for corpus, record in records.items())
    rivals = pd.DataFrame(
        _at_one_size(corpus, record, size) for corpus, record in records.items() for size in SIZES
    )
    answers = {
        "Do a few terms sort as well as all of them?": _accuracy(models),
        "Is pruning the best way to choose them?": _first_or_level(rivals),
        "Does the score that it states come true?": _stated(models),
        "Does its confidence mean what it says?": _calibration(models),
        "How long does it take?": _time(models),
    }
    rounded = models.round(1).assign(share_of_terms=models.share_of_terms.round(3))
    return Conclusions(answers, {"models": rounded, "rivals": rivals.round(1)})


def _beside_the_peer(corpus: str, record: Record) -> dict[str, object]:
    model, peer = record["model"], record["peer"]
    return {
        "corpus": corpus,
        "terms": model["terms"],
        "peer_terms": peer["terms"],
        "share_of_terms": 100 * model["terms"] / peer["terms"],
        "accuracy": 100 * model["accuracy"],
        "peer_accuracy": 100 * peer["accuracy"],
        "over_peer": 100 * (model["accuracy"] - peer["accuracy"]),
        "guessing": 100 * record["majority"],
        "macro_f1": 100 * model["macro_f1"],
        "peer_macro_f1": 100 * peer["macro_f1"],
        "stated": 100 * model["stated"]["accuracy"],
        "tested_on": record["tested_on"],
        "came_true": _came_true(record),
        "calibration_error": 100 * model["calibration_error"],
        "seconds": model["seconds"],
        "peer_seconds": peer["seconds"],
    }


def _came_true(record: Record) -> bool:
    """Tell whether the test set's accuracy lies in the stated interval, widened for the test set's own size."""
    accuracy, stated = record["model"]["accuracy"], record["model"]["stated"]
    stated_margin = (stated["high"] - stated["low"]) / 2
    test_margin = _Z * np.sqrt(accuracy * (1 - accuracy) / record["test_documents"])
    return bool(abs(accuracy - stated["accuracy"]) <= np.hypot(stated_margin, test_margin))


def _at_one_size(corpus: str, record: Record, size: int) -> dict[str, object]:
    rows = {row["selector"]: row for row in record["at_equal_sizes"] if row["size"] == size}
    accuracy = {name: 100 * row["accuracy"] for name, row in rows.items()}
    best_rival = max((name for name in rows if name != PRUNE), key=accuracy.__getitem__)
    lead = accuracy[PRUNE] - accuracy[best_rival]
    return {
        "corpus": corpus,
        "size": size,
        **accuracy,
        "best_rival": best_rival,
        "over_best": lead,
        "mark": "~" if rows[best_rival]["p"] > CLEAR else ">" if lead > 0 else "<",
    }


def _accuracy(models: pd.DataFrame) -> str:
    worst, best = models.loc[models.over_peer.idxmin()], models.loc[models.over_peer.idxmax()]
    answer = (
        f"On {counted(len(models), 'corpus', 'corpora')}, the small model is {models.over_peer.mean():+.1f} points "
        f"of accuracy from the peer on average, with {models.share_of_terms.median():.1f}% of its terms at the median."
    )
    if len(models) > 1:
        answer += f" At worst it is {worst.over_peer:+.1f}, on {worst.corpus},"
        answer += f" and at best {best.over_peer:+.1f}, on {best.corpus}."
    if developed := [corpus for corpus in SMALL_MODEL_DEVELOPED_ON if corpus in set(models.corpus)]:
        answer += (
            f" Its settings were chosen on documents of {listed(developed)}, which may flatter it there."
        )
    return answer


def _first_or_level(rivals: pd.DataFrame) -> str:
    ahead, level, behind = (rivals[rivals["mark"] == mark] for mark in (">", "~", "<"))
    answer = (
        f"With {listed(SIZES)} terms, it is clearly first in {len(ahead)} of {len(rivals)} tests, level with the best "
        f"rival in {len(level)}, and clearly behind in {len(behind) or 'none'}"
    )
    losses = [
        f"{-row.over_best:.1f} points behind {selector_label(row.best_rival)} on {row.corpus} with {row.size}"
        for row in behind.sort_values("over_best").itertuples()
    ]
    return f"{answer}: {listed(losses)}." if losses else f"{answer}."


def _stated(models: pd.DataFrame) -> str:
    answer = (
        f"On {models.came_true.sum()} of {len(models)}, the test set's accuracy lies in the stated interval."
    )
    missed = [
        f"{row.stated:.1f}% for {row.accuracy:.1f}% on {row.corpus}"
        for row in models[~models.came_true].itertuples()
    ]
    if not missed:
        return answer
    answer += f" It stated {listed(missed)}."
    if (models.tested_on[~models.came_true] == "publisher's").all():
        answer += (
            " A publisher's test set can differ from its training set, which no fold of that can foresee."
        )
    return answer


def _calibration(models: pd.DataFrame) -> str:
    worst = models.loc[models.calibration_error.idxmax()]
    return (
        f"Confidence and accuracy are {models.calibration_error.median():.1f} points apart at the median, and "
        f"{worst.calibration_error:.1f} at worst, on {worst.corpus}."
    )


def _time(models: pd.DataFrame) -> str:
    ratios = models.seconds / models.peer_seconds
    return (
        f"Training, with its choices and its score, took {models.seconds.sum() / models.peer_seconds.sum():.1f} times "
        f"as long as the peer's five-fold cross-validation in all, and at most {ratios.max():.1f} times, on "
        f"{models.corpus[ratios.idxmax()]}."
    )
