"""Saved runs in words, and side by side."""

from collections.abc import Sequence
from datetime import datetime

import pandas as pd

from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.registry import ENSEMBLE, classifier_label, selector_label
from fsel.report import ensemble_scores
from fsel.report.comparison_tables import key_label
from fsel.report.settings import setting_in_words
from fsel.storage.workspace import COMPARISON, CURVE, SavedRun
from fsel.study.spec import SETTINGS, Spec
from fsel.version import EARLIER_VERSION
from fsel.wording import listed

_SAID_OTHERWISE = ("corpus", "test", "folds", "split_column", "group_column")
_IN_THE_TITLE = (*_SAID_OTHERWISE, "selectors", "classifiers", "fefs")


def when(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def title(run: SavedRun) -> str:
    """What stands for a run until it has a name."""
    if run.kind == COMPARISON:
        return f"{listed(map(selector_label, run.spec.selectors))} on {run.corpus_name}"
    return f"{'The curve' if run.kind == CURVE else 'The ensemble'} on {run.corpus_name}"


def details(run: SavedRun) -> str:
    """When it ran, and the settings that are not the usual ones."""
    spec, usual = run.spec, Spec().for_comparison()
    changed = [key for key in spec.differences(usual) if key not in _IN_THE_TITLE]
    parts = [
        when(run.item.saved),
        *([] if run.is_current else [f"from {EARLIER_VERSION}"]),
        *([title(run)] if run.name else []),
    ]
    if run.kind in (COMPARISON, CURVE):
        parts += [setting_in_words(spec, "fefs")[1], listed(map(classifier_label, spec["classifiers"]))]
    return " · ".join(
        [*parts, f"on {run.scored_on}", *(": ".join(setting_in_words(spec, key)) for key in changed)]
    )


def side_by_side(runs: Sequence[SavedRun], measure: str) -> pd.DataFrame:
    """A column for each run. The rows are what they found, and then the settings in which they differ."""
    differing = {key for run in runs for key in run.spec.differences(runs[0].spec)} - set(_SAID_OTHERWISE)
    found, settings = {}, {}
    for number, run in enumerate(runs, 1):
        result, name = run.result(), f"{number}. {run.name or when(run.item.saved)}"
        found[name] = {
            "Corpus": run.corpus_name,
            "Scored on": result.scored_on,
            **_scores(run, result, measure),
        }
        if result.guessing:
            shown_measure = measure if run.kind in (COMPARISON, CURVE) else "micro_f1"
            found[name]["Guessing the largest class"] = f"{result.guessing[shown_measure]:.1%}"
        if not run.is_current:
            found[name]["Made by"] = EARLIER_VERSION
        settings[name] = dict(
            setting_in_words(run.spec, key) for key in ("reading", *SETTINGS) if key in differing
        )
    rows = dict.fromkeys(row for part in (found, settings) for own in part.values() for row in own)
    table = {name: [(found[name] | settings[name]).get(row, "") for row in rows] for name in found}
    return pd.DataFrame({" ": list(rows)} | table)


def _scores(run: SavedRun, result: Result, measure: str) -> dict[str, str]:
    if run.kind == CURVE:
        return {"How few terms": result.verdict(measure)}
    if run.kind != COMPARISON:
        return _ensemble_scores(result)
    # With one setting, rows line up between runs.
    has_one_setting = len(run.spec.fefs) == len(run.spec["classifiers"]) == 1
    scores = {}
    for key, own in result.overall.items():
        name = selector_label(key.selector) if has_one_setting else key_label(key)
        scores[f"{name}: {MEASURES[measure][0]}"] = f"{own[measure]:.1%} with {own['n_features']:,.0f} terms"
    return scores


def _ensemble_scores(result: Result) -> dict[str, str]:
    scores = {}
    for row in ensemble_scores.summary_table(result).itertuples():
        name = f"{row.variant} · {ensemble_scores.MODEL_LABELS[row.model]}"
        if row.model != ENSEMBLE:
            name += " on one class's number of terms" if row.terms == "k" else " on as many terms"
        scores[name] = f"accuracy {row.accuracy:.1%} with {row.n_features:,.0f} terms"
    return scores
