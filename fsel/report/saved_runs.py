"""Saved runs in words, and side by side."""

from collections.abc import Sequence
from datetime import datetime

import pandas as pd

from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.registry import ENSEMBLE, classifier_label, selector_label
from fsel.report import ensemble_scores
from fsel.report.comparison_tables import key_label
from fsel.report.settings import setting_in_words
from fsel.storage.workspace import SavedRun
from fsel.study import parts
from fsel.study.computation import COMPARISON, CORPORA, CURVE, ENSEMBLE_RUN
from fsel.study.spec import SETTINGS, Spec
from fsel.version import EARLIER_VERSION
from fsel.wording import listed

_TOLD_BY_CORPUS_AND_SPLIT = ("corpus", "also_on", "test", "folds", "split_column", "group_column")
_SHOWN_ANYWAY = (*_TOLD_BY_CORPUS_AND_SPLIT, "selectors", "classifiers", "fefs")


def when(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def title(run: SavedRun) -> str:
    """Describe a run in a few words, which stand for it until it has a name."""
    selectors = listed(map(selector_label, run.spec.selectors))
    if run.kind == CORPORA:
        return f"{selectors} on {len(run.spec['also_on']) + 1} corpora"
    if run.kind == COMPARISON:
        return f"{selectors} on {run.corpus_name}"
    return f"{'The curve' if run.kind == CURVE else 'The ensemble'} on {run.corpus_name}"


def details(run: SavedRun) -> str:
    """Say when a run was made, and list the settings that are not the usual ones."""
    spec, usual = run.spec, parts.comparison(Spec())
    if run.kind == CORPORA:
        usual = usual.change(all_terms=False)
    changed = [key for key in spec.differences(usual) if key not in _SHOWN_ANYWAY]
    facts = [
        when(run.item.saved),
        *([] if run.is_current else [f"from {EARLIER_VERSION}"]),
        *([title(run)] if run.name else []),
    ]
    if run.kind != ENSEMBLE_RUN:
        facts += [setting_in_words(spec, "fefs")[1], listed(map(classifier_label, spec["classifiers"]))]
    return " · ".join(
        [*facts, f"on {run.scored_on}", *(": ".join(setting_in_words(spec, key)) for key in changed)]
    )


def side_by_side(runs: Sequence[SavedRun], measure: str) -> pd.DataFrame:
    """Make a column for each run. The rows are what they found, and then the settings in which they differ."""
    differing = {key for run in runs for key in run.spec.differences(runs[0].spec)} - set(
        _TOLD_BY_CORPUS_AND_SPLIT
    )
    findings, settings = {}, {}
    for number, run in enumerate(runs, 1):
        name = f"{number}. {run.name or when(run.item.saved)}"
        findings[name] = _findings(run, measure) | ({} if run.is_current else {"Made by": EARLIER_VERSION})
        settings[name] = dict(
            setting_in_words(run.spec, key) for key in ("reading", *SETTINGS) if key in differing
        )
    rows = dict.fromkeys(row for part in (findings, settings) for column in part.values() for row in column)
    table = {name: [(findings[name] | settings[name]).get(row, "") for row in rows] for name in findings}
    return pd.DataFrame({" ": list(rows)} | table)


def _findings(run: SavedRun, measure: str) -> dict[str, str]:
    result = run.result()
    if isinstance(result, CorporaResult):
        return {"Corpus": result.scored_on, "Ranks": result.verdict(measure)}
    findings = {"Corpus": run.corpus_name, "Scored on": result.scored_on, **_scores(run, result, measure)}
    if result.guessing:
        shown_measure = "micro_f1" if run.kind == ENSEMBLE_RUN else measure
        findings["Guessing the largest class"] = f"{result.guessing[shown_measure]:.1%}"
    return findings


def _scores(run: SavedRun, result: Result, measure: str) -> dict[str, str]:
    if run.kind == CURVE:
        return {"How few terms": result.verdict(measure)}
    if run.kind != COMPARISON:
        return _ensemble_scores(result)
    # With one setting, rows line up between runs.
    has_one_setting = len(run.spec.fefs) == len(run.spec["classifiers"]) == 1
    scores = {}
    for key, overall in result.overall.items():
        name = selector_label(key.selector) if has_one_setting else key_label(key)
        scores[f"{name}: {MEASURES[measure][0]}"] = (
            f"{overall[measure]:.1%} with {overall['n_features']:,.0f} terms"
        )
    return scores


def _ensemble_scores(result: Result) -> dict[str, str]:
    scores = {}
    for row in ensemble_scores.summary_table(result).itertuples():
        name = f"{row.variant} · {ensemble_scores.MODEL_LABELS[row.model]}"
        if row.model != ENSEMBLE:
            name += (
                " on one class's number of terms" if row.terms == "k" else " on as many terms as the ensemble"
            )
        scores[name] = f"accuracy {row.accuracy:.1%} with {row.n_features:,.0f} terms"
    return scores
