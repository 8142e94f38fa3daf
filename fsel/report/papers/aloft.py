"""The ALOFT paper's tables and claims, beside their reproduction."""

import pandas as pd

from fsel.evaluation.keys import Key
from fsel.papers.published import aloft_tables
from fsel.papers.records import NO_HEADERS, Record, result_of
from fsel.registry import fef_label
from fsel.report.papers.conclusions import Claim, Conclusions, outcome_of
from fsel.wording import listed

CLOSE = 3.0  # points of F1
NEAR = 0.9  # of a published count, or of a table's cells
KEYS = ["corpus", "classifier", "fef", "measure"]
NEAR_COUNT = 0.1  # how far a number of terms may be from the published one, as a share of it
_IN_THE_PAPER = {"mor-skip": "mor"}


def reproduced_cells(records: dict[str, Record]) -> pd.DataFrame:
    """Make a table of the reproduced results, in the shape of the published table."""
    rows = []
    for corpus, record in records.items():
        result = result_of(record)
        for test in result.tests[result.tests.measure != "macro_f1"].itertuples():
            aloft, vr = (result.values[Key(name, test.fef, test.classifier)] for name in ("aloft", "vr"))
            means = (
                aloft["n_features"].mean(),
                100 * aloft[test.measure].mean(),
                100 * vr[test.measure].mean(),
            )
            rows.append((corpus, test.classifier, test.fef, test.measure, *means, test.mark))
    return pd.DataFrame(rows, columns=[*KEYS, "m", "aloft", "vr", "mark"])


def aloft_report(records: dict[str, Record]) -> Conclusions:
    ours = reproduced_cells(records)
    as_run = {_IN_THE_PAPER.get(fef, fef): fef for fef in ours.fef}
    cells = aloft_tables().replace({"fef": as_run}).merge(ours, on=KEYS, suffixes=("_paper", ""))
    cells = cells[
        [*KEYS, *(f"{name}{side}" for name in ("m", "aloft", "vr", "mark") for side in ("_paper", ""))]
    ]
    answers, tables = {}, {"cells": cells.round(3)}
    if len(cells):
        answers = {
            "Is ALOFT no worse than VR in 58 of 60 comparisons, and better in 37?": _marks(cells),
            "Is CHI the best FEF?": _best_fef(cells),
            "Does Table 3 reproduce?": _closeness(cells),
            "Do its numbers of terms reproduce?": _term_counts(cells),
            "Which reading of the paper is this?": _reading(cells),
        }
    if {"20ng", NO_HEADERS} <= set(records):
        both = ours[(ours.measure == "micro_f1") & ours.corpus.isin(["20ng", NO_HEADERS])]
        kept, stripped = (
            both[both.corpus == name][["classifier", "fef", "m", "aloft", "vr"]]
            for name in ("20ng", NO_HEADERS)
        )
        tables["headers"] = kept.merge(
            stripped, on=["classifier", "fef"], suffixes=("", "_no_headers")
        ).round(1)
        row = tables["headers"].set_index(["classifier", "fef"]).loc["nb", "chi"]
        answers["What do 20ng's headers contribute?"] = (
            "With its headers, which name the group, "
            f"ALOFT with CHI and Naive Bayes gets {row.aloft:.1f}% from "
            f"{row.m:.0f} terms. "
            f"Without them it gets {row.aloft_no_headers:.1f}% from {row.m_no_headers:.0f}."
        )
    return Conclusions(answers, tables, _claims(cells) if len(cells) else ())


def _claims(cells: pd.DataFrame) -> tuple[Claim, ...]:
    """Judge each claim of the ALOFT paper by the reproduced cells.

    A count holds if it reaches the published one. It holds in part if it reaches the share `NEAR` of that.
    """
    claims = []
    published, reproduced = _tally(cells.mark_paper), _tally(cells.mark)
    for wording, paper, ours in zip(("no worse than", "better than"), published, reproduced, strict=True):
        statement = f"ALOFT is {wording} VR in {paper} of {len(cells)} comparisons"
        claims.append(
            Claim(statement, outcome_of([ours >= paper, ours >= NEAR * paper]), f"Here it is in {ours}.")
        )
    best = _mean_by_fef(cells).idxmax(axis=1)
    evidence = f"The best is {listed(f'{fef_label(fef)} on {corpus}' for corpus, fef in best.items())}."
    claims.append(Claim("CHI is the best FEF for ALOFT", outcome_of(best == "chi"), evidence))
    for corpus, part in _gaps(cells).groupby("corpus"):
        outcome = outcome_of([part.close.mean() >= NEAR, part.close.mean() >= 0.5])
        evidence = f"{part.close.sum()} of {len(part)} cells are within {CLOSE:.0f} points."
        claims.append(Claim(f"The F1 scores of Table 3 on {corpus}", outcome, evidence))
    return tuple(claims)


def _tally(marks: pd.Series) -> tuple[int, int]:
    """Count how often ALOFT is no worse than VR, and how often it is better."""
    return int((~marks.str.startswith("<")).sum()), int(marks.str.startswith(">").sum())


def _mean_by_fef(cells: pd.DataFrame) -> pd.DataFrame:
    return cells[cells.measure == "micro_f1"].groupby(["corpus", "fef"]).aloft.mean().unstack()


def _gaps(cells: pd.DataFrame) -> pd.DataFrame:
    """List each F1 cell with its gap from the published one, and whether that gap is within `CLOSE`."""
    gaps = pd.concat([cells.assign(gap=cells[name] - cells[f"{name}_paper"]) for name in ("aloft", "vr")])
    return gaps.assign(close=gaps.gap.abs() <= CLOSE)


def _marks(cells: pd.DataFrame) -> str:
    (no_worse, better), paper = _tally(cells.mark), _tally(cells.mark_paper)
    verdict = (
        "Yes"
        if no_worse >= paper[0] and better >= paper[1]
        else "Partly"
        if no_worse >= paper[0] or better >= paper[1]
        else "No"
    )
    same, direction = (
        (cells.mark == cells.mark_paper).sum(),
        (cells.mark.str[0] == cells.mark_paper.str[0]).sum(),
    )
    return (
        f"{verdict}: here it is no worse in {no_worse} of {len(cells)} (paper: "
        f"{paper[0]}) and better in {better} "
        f"(paper: {paper[1]}). {same} of Table 4's marks agree exactly, and {direction} in direction."
    )


def _best_fef(cells: pd.DataFrame) -> str:
    micro = cells[cells.measure == "micro_f1"]
    means = _mean_by_fef(cells)
    best, gap = means.idxmax(axis=1), means.max(axis=1) - means["chi"]
    verdict = "Yes" if (best == "chi").all() else "Only in part" if (best == "chi").any() else "No"
    places = listed(f"{fef_label(fef)} on {corpus}" for corpus, fef in best.items())
    sizes = micro.groupby("fef").m.mean()
    return (
        f"{verdict}: ALOFT's micro-F1 is highest with {places}. "
        f"CHI is at most {gap.max():.1f} points behind, with "
        f"{sizes['chi']:.0f} terms on average where the FEFs need from {sizes.min():.0f} to "
        f"{sizes.max():.0f}."
    )


def _closeness(cells: pd.DataFrame) -> str:
    gaps = _gaps(cells)
    by_corpus = listed(
        f"{part.close.sum()} of {len(part)} on {corpus}" for corpus, part in gaps.groupby("corpus")
    )
    groups = [
        f"{corpus} {'micro' if measure == 'micro_f1' else 'macro'}-F1 with "
        f"{'kNN' if classifier == 'knn' else 'Naive Bayes'} "
        f"({part.gap.min():+.0f} to {part.gap.max():+.0f})"
        for (corpus, classifier, measure), part in gaps.groupby(["corpus", "classifier", "measure"])
        if part.close.mean() < 0.5
    ]
    differing = (
        f" Most cells differ in {listed(groups, 12)}; the range of the gaps is in brackets." if groups else ""
    )
    return (
        f"{gaps.close.sum()} of {len(gaps)} F1 cells are within {CLOSE:.0f} points: {by_corpus}.{differing}"
    )


def _term_counts(cells: pd.DataFrame) -> str:
    counts = cells.drop_duplicates(["corpus", "fef"])
    off = counts[(counts.m - counts.m_paper).abs() > NEAR_COUNT * counts.m_paper]
    answer = f"{len(counts) - len(off)} of {len(counts)} are within {NEAR_COUNT:.0%}."
    others = [
        f"{fef_label(row.fef)} on {row.corpus} ({row.m:.0f} for {row.m_paper:.0f})"
        for row in off.itertuples()
    ]
    return f"{answer} The rest are {listed(others, 15)}." if others else answer


def _reading(cells: pd.DataFrame) -> str:
    if "mor-skip" in set(cells.fef):
        return (
            "The iterated Lovins stemmer, and a MOR that skips a class where it is undefined. The paper states "
            "neither choice: both are inferred from the fit, after many others failed, and no source confirms them."
        )
    return "The Porter stemmer, and a MOR whose rates are clipped. That is what the paper preset alone gives."
