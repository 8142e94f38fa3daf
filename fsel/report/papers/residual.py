"""The residual selector beside ALOFT, VR and the L1 selection, all at ALOFT's feature count."""

import pandas as pd

from fsel.evaluation.significance import both_tests
from fsel.report.papers.conclusions import Conclusions
from fsel.study.papers.records import Record, result_of
from fsel.wording import listed


def residual_report(records: dict[str, Record]) -> Conclusions:
    rows = []
    for corpus, record in records.items():
        values = result_of(record).values
        for classifier in record["settings"]["classifiers"]:
            own = {key.selector: scores for key, scores in values.items() if key.classifier == classifier}
            f1 = {name: own[name]["micro_f1"] for name in ("vr", "aloft", "l1", "residual")}
            tests = {
                name: both_tests(f1["residual"], f1[name], 1 / (record["n_folds"] - 1))
                for name in ("aloft", "l1")
            }
            rows.append(
                {"corpus": corpus, "classifier": classifier, "m": round(own["aloft"]["n_features"].mean())}
                | {name: 100 * scores.mean() for name, scores in f1.items()}
                | {"over_aloft": 100 * (f1["residual"].mean() - f1["aloft"].mean())}
                | {"mark_aloft": tests["aloft"]["mark"], "mark_l1": tests["l1"]["mark"]}
            )
    table = pd.DataFrame(rows)
    bayes = table[table.classifier == "nb"]
    wins, losses = (table.mark_aloft.str.startswith(sign).sum() for sign in "><")
    gains = listed(f"{row.over_aloft:+.1f} on {row.corpus}" for row in bayes.itertuples())
    fewest = listed(
        f"{records[row.corpus]['fewest_to_match_aloft'] or 'more'} terms for ALOFT's {row.m} on {row.corpus}"
        for row in bayes.itertuples()
    )
    answers = {
        "Can ALOFT be beaten at its own feature count?": (
            f"With Naive Bayes, the residual selector moves micro-F1 by {gains}. "
            "Over all three classifiers it is "
            f"significantly better in {wins} of {len(table)} comparisons, and worse in {losses}."
        ),
        "How few terms does it need to match ALOFT?": f"With Naive Bayes, {fewest}.",
    }
    return Conclusions(answers, {"cells": table.round(1)})
