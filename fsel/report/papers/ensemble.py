"""The class-specific paper's tables and claims, beside their reproduction."""

import pandas as pd

from fsel.papers.published import CLASS_SPECIFIC
from fsel.papers.records import Record, result_of
from fsel.registry import ENSEMBLE
from fsel.report.ensemble_scores import MODEL_LABELS, significance_table, summary_table
from fsel.report.papers.aloft import CLOSE
from fsel.report.papers.conclusions import Claim, Conclusions, outcome_of
from fsel.wording import listed

LEVEL = 0.5  # points of accuracy that still count as no gain


def ensemble_report(records: dict[str, Record]) -> Conclusions:
    rows, lines = [], []
    for corpus, record in records.items():
        result = result_of(record)
        tests = significance_table(result)
        summary = summary_table(result).set_index(["model", "terms"])
        marks = tests[tests.measure == "accuracy"].set_index(["against", "terms"]).mark
        for model in MODEL_LABELS:
            paper = CLASS_SPECIFIC.get(corpus, {}).get(model, (None,) * 3)
            at_k, used = (
                summary.loc[model, "used" if model == ENSEMBLE else terms] for terms in ("k", "used")
            )
            rows.append(
                {"corpus": corpus, "model": model}
                | {
                    key: value
                    for name, printed in zip(("accuracy", "precision", "recall"), paper, strict=True)
                    for key, value in ((f"{name}_paper", printed), (name, at_k[name]))
                }
                | {"mark": marks.get((model, "k"), ""), "terms_used": round(used.n_features)}
                | {"accuracy_used": used.accuracy, "mark_used": marks.get((model, "used"), "")}
            )
        lines.append(
            f"{corpus} {summary.accuracy[ENSEMBLE, 'used']:.3f}"
            + (f" (paper: {CLASS_SPECIFIC[corpus][ENSEMBLE][0]:.2f})" if corpus in CLASS_SPECIFIC else "")
        )
    table = pd.DataFrame(rows)
    rivals = table[table.model != ENSEMBLE]
    beaten = [
        rivals.groupby("corpus", sort=False)[column].agg(lambda m: m.str.startswith(">").all())
        for column in ("mark", "mark_used")
    ]
    losses = rivals[rivals.mark_used.str.startswith("<")]
    claim = (
        f"{'Yes' if beaten[0].all() and beaten[1].all() else 'No'}. "
        "Against baselines on 300 terms it beats all five on "
        f"{listed(beaten[0].index[beaten[0]]) or 'no corpus'}. Given as many terms as it uses, it does on "
        f"{listed(beaten[1].index[beaten[1]]) or 'no corpus'}"
    )
    if len(losses):
        claim += ", and loses to " + "; to ".join(
            f"{listed(MODEL_LABELS[model] for model in part.model)} on {corpus}"
            for corpus, part in losses.groupby("corpus", sort=False)
        )
    answers = {
        "Does the ensemble beat every baseline?": claim + ".",
        "Does it reach the published accuracy?": f"It scores {listed(lines)}.",
    }
    evidence = (
        f"It does on {beaten[0].sum()} of {len(beaten[0])} corpora if they get 300 terms, "
        f"and on {beaten[1].sum() or 'none'} if they get as many as it uses."
    )
    claims = [Claim("The ensemble beats every baseline", outcome_of(beaten[1]), evidence)]
    for row in table[(table.model == ENSEMBLE) & table.accuracy_paper.notna()].itertuples():
        outcome = outcome_of([row.accuracy >= row.accuracy_paper - CLOSE / 100])
        statement = f"The ensemble is {row.accuracy_paper:.0%} accurate on {row.corpus}"
        claims.append(Claim(statement, outcome, f"Here it is {row.accuracy:.1%}."))
    return Conclusions(answers, {"cells": table.round(3)}, tuple(claims))


def sweep_report(records: dict[str, Record]) -> Conclusions:
    means = {corpus: summary_table(result_of(record)) for corpus, record in records.items()}
    table = pd.DataFrame(
        {corpus: part.set_index(part.variant.astype(int)).accuracy for corpus, part in means.items()}
    )
    late, early = 100 * (table.iloc[-1] - table.loc[300]), 100 * (table.loc[300] - table.loc[100])
    verdict = "Yes" if (late <= LEVEL).all() else "Not everywhere" if (late <= LEVEL).any() else "No"
    answer = (
        f"{verdict}: from 300 to {table.index[-1]} terms a class, accuracy moves by "
        f"{listed(f'{gain:+.1f} points on {corpus}' for corpus, gain in late.items())}. "
        f"From 100 to 300 it moves by {listed(f'{gain:+.1f}' for gain in early)}."
    )
    level = f"{(late <= LEVEL).sum()} of {len(late)} corpora"
    evidence = f"It does on {level}, where {table.index[-1]} terms add at most {LEVEL} points."
    return Conclusions(
        {"Does accuracy level off at 300 terms?": answer},
        {"sweep": table.rename_axis("terms").reset_index().round(3)},
        (Claim("Accuracy levels off at 300 terms a class", outcome_of(late <= LEVEL), evidence),),
    )
