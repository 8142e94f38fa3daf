"""The residual selector beside five rivals, all at ALOFT's number of terms, on every corpus of the catalogue."""

import numpy as np
import pandas as pd

from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.keys import Key
from fsel.evaluation.result import Result
from fsel.papers.records import Record, result_of
from fsel.papers.studies import DEVELOPED_ON
from fsel.registry import classifier_label, selector_label
from fsel.report.papers.conclusions import Conclusions
from fsel.wording import listed

OWN, MEASURE = "residual", "micro_f1"


def over_corpora(records: dict[str, Record]) -> CorporaResult:
    """Join the records of several corpora into one result, which tests the residual selector against the rest."""
    return CorporaResult({corpus: result_of(record) for corpus, record in records.items()}).testing(OWN)


def residual_report(records: dict[str, Record]) -> Conclusions:
    together = over_corpora(records)
    table = pd.DataFrame(
        _row(corpus, records[corpus], result, key)
        for corpus, result in together.results.items()
        for key in result.values
        if key.selector == OWN
    )
    answers = {
        "How much does it add to ALOFT, with as many terms?": _gains(table),
        "Is it first, or level with the first, on every corpus?": _first_or_level(table),
        "Does it reach ALOFT's accuracy with half the terms?": _with_half(table),
        "How do the selectors rank over the corpora?": together.verdict(),
    }
    return Conclusions(answers, {"cells": table.round(1)})


def _row(corpus: str, record: Record, result: Result, residual_key: Key) -> dict[str, object]:
    keys = {key.selector: key for key in result.values if key.classifier == residual_key.classifier}
    f1 = {name: 100 * result.values[key][MEASURE].mean() for name, key in keys.items()}
    best_rival = max((name for name in f1 if name != OWN), key=f1.__getitem__)
    return {
        "corpus": corpus,
        "classifier": residual_key.classifier,
        "m": round(result.values[keys["aloft"]]["n_features"].mean()),
        **f1,
        "over_aloft": f1[OWN] - f1["aloft"],
        "best_rival": best_rival,
        "over_best": f1[OWN] - f1[best_rival],
        "mark_best": result.mark(residual_key, keys[best_rival], MEASURE),
        "half_over_aloft": 100 * np.mean(record["half_size"][MEASURE][residual_key.classifier]) - f1["aloft"],
    }


def _gains(table: pd.DataFrame) -> str:
    sentences = []
    for classifier, part in table.groupby("classifier", sort=False):
        least, most = part.loc[part.over_aloft.idxmin()], part.loc[part.over_aloft.idxmax()]
        span = f"{least.over_aloft:+.1f} points of accuracy on {least.corpus}"
        if len(part) > 1:
            span = f"from {span} to {most.over_aloft:+.1f} on {most.corpus}"
        sentences.append(f"With {classifier_label(classifier)}, {span}.")
    if developed := [corpus for corpus in DEVELOPED_ON if corpus in set(table.corpus)]:
        sentences.append(f"Its setting was chosen on {listed(developed)}, which may flatter it there.")
    return " ".join(sentences)


def _first_or_level(table: pd.DataFrame) -> str:
    behind = table[table.over_best < 0]
    clearly_behind = table.mark_best.str.startswith("<").sum()
    clearly_ahead = table.mark_best.str.startswith(">").sum()
    answer = (
        f"{'No' if clearly_behind else 'Yes'}. Of {len(table)} pairs of a corpus and a classifier, it is clearly "
        f"first in {clearly_ahead}, level with the best rival in {len(table) - clearly_ahead - clearly_behind}, "
        f"and clearly behind in {clearly_behind or 'none'}."
    )
    places = [
        f"{row.over_best:+.1f} to {selector_label(row.best_rival)} on {row.corpus} "
        f"with {classifier_label(row.classifier)}"
        for row in behind.sort_values("over_best").itertuples()
    ]
    return f"{answer} Its mean is lower in {len(places)}: {listed(places)}." if places else answer


def _with_half(table: pd.DataFrame) -> str:
    reaches = table.half_over_aloft >= 0
    sentences = ["Yes." if reaches.all() else "Only on some corpora." if reaches.any() else "No."]
    for classifier, part in table.groupby("classifier", sort=False):
        reached = listed(part.corpus[part.half_over_aloft >= 0], 12) or "no corpus"
        sentences.append(f"With {classifier_label(classifier)} it does on {reached}.")
    if not reaches.all():
        worst = table.loc[table.half_over_aloft.idxmin()]
        sentences.append(f"At worst it is {-worst.half_over_aloft:.1f} points short, on {worst.corpus}.")
    return " ".join(sentences)
