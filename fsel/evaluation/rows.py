"""A `Result` as the rows of saved files and of ``--json``, and back. Their keys never change."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fsel.evaluation.keys import NAMES, Key
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import FOLD_VALUES, FoldScore, Result
from fsel.registry import ENSEMBLE

Row = dict[str, Any]

# The class-specific paper's names for the measures. All but accuracy are means over the classes.
ENSEMBLE_MEASURES = {"accuracy": "micro_f1", "precision": "precision", "recall": "recall", "f1": "macro_f1"}


def comparison_rows(result: Result) -> list[Row]:
    """List a row for each candidate on each fold, in the order of the folds."""
    return [
        dict(zip(NAMES, score.key, strict=False))
        | {"fold": score.fold}
        | {name: score.values[name] for name in FOLD_VALUES}
        for score in sorted(result.scores, key=lambda score: score.fold)
    ]


def comparison_pairs(result: Result) -> list[tuple[str, ...]]:
    """List what is tested against what, under every classifier: two selectors, each with its FEF."""
    return list(dict.fromkeys((*leader[:2], *other[:2]) for leader, other in result.pairs))


def comparison_from_rows(
    rows: Sequence[Mapping[str, Any]], pairs: Sequence[Sequence[str]], n_folds: int, notes: Sequence[str] = ()
) -> Result:
    scores = [
        FoldScore(
            Key(str(row["selector"]), str(row["fef"]), str(row["classifier"])),
            int(row["fold"]),
            {name: finite(row[name]) for name in FOLD_VALUES} | {"n_features": int(row["n_features"])},
        )
        for row in rows
    ]
    keys = list(dict.fromkeys(score.key for score in scores))
    scores.sort(key=lambda score: (keys.index(score.key), score.fold))
    tested = [
        (Key(leader, leaders_fef, classifier), Key(other, fef, classifier))
        for leader, leaders_fef, other, fef in pairs
        for classifier in dict.fromkeys(key.classifier for key in keys)
    ]
    return Result(scores, tested, n_folds, tuple(map(str, notes)))


def overall_fields(result: Result) -> Row:
    """Give what a saved file needs of a result besides its folds."""
    return {
        "split": result.split,
        "guessing": result.guessing,
        "pooled": result.pooled and [{"key": key, "scores": scores} for key, scores in result.pooled.items()],
        "fold_sizes": result.fold_sizes,
    }


def with_overall_fields(result: Result, saved: Mapping[str, Any]) -> Result:
    """Put the `overall_fields` back. Release 0.1 saved only the split, as "scored_on"."""
    pooled = {Key(*row["key"]): _finite_scores(row["scores"]) for row in saved.get("pooled") or []}
    return replace(
        result,
        split=str(saved.get("split", saved.get("scored_on", ""))),
        guessing=_finite_scores(saved["guessing"]) if saved.get("guessing") else None,
        pooled=pooled or None,
        fold_sizes=tuple(map(int, saved.get("fold_sizes", ()))),
    )


def _finite_scores(saved: Mapping[str, Any]) -> dict[str, float]:
    return {name: finite(saved[name]) for name in (*MEASURES, "precision", "recall")}


def ensemble_names(result: Result, key: Key) -> Row:
    """Name the variant, the model and the terms under which the ensemble's rows list a candidate.

    A baseline is listed under the ensemble's variant, and the ensemble under the terms that it used.
    """
    if key.classifier == ENSEMBLE:
        return {"variant": key.selector, "model": ENSEMBLE, "terms": "used"}
    return {"variant": result.pairs[0][0].selector, "model": key.classifier, "terms": key.selector}


def ensemble_rows(result: Result) -> list[Row]:
    return [
        ensemble_names(result, score.key)
        | {"fold": score.fold, "n_features": score.values["n_features"]}
        | {name: score.values[measure] for name, measure in ENSEMBLE_MEASURES.items()}
        for score in result.scores
    ]


def ensemble_from_rows(rows: Sequence[Mapping[str, Any]], n_folds: int) -> Result:
    scores = [
        FoldScore(
            Key(row["variant"] if row["model"] == ENSEMBLE else row["terms"], "", row["model"]),
            row["fold"],
            {"n_features": row["n_features"]}
            | {measure: row[name] for name, measure in ENSEMBLE_MEASURES.items()},
        )
        for row in rows
    ]
    keys = list(dict.fromkeys(score.key for score in scores))
    return Result(scores, [(keys[0], key) for key in keys if key.classifier != ENSEMBLE], n_folds)


def finite(value: Any) -> float:
    """Return a number as a float. Raise `ValueError` if it is infinite or NaN."""
    if not math.isfinite(value):
        raise ValueError(value)
    return float(value)
