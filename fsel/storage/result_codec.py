"""A whole `Result` as the content of a saved run: compressed JSON."""

import json
import zlib
from typing import Any

import numpy as np

from fsel.evaluation.keys import Key
from fsel.evaluation.result import FoldScore, Result
from fsel.evaluation.rows import overall_fields, with_overall_fields
from fsel.registry import ALL_TERMS


def result_bytes(result: Result) -> bytes:
    """A curve's predictions, and the baseline's list of every term, are large and never shown."""
    has_details = not result.is_curve
    one_per_fold = {score.fold: score for score in result.scores if has_details}
    content = {
        "n_folds": result.n_folds,
        "notes": result.notes,
        **overall_fields(result),
        "pairs": result.pairs,
        "folds": {
            score.fold: {"held_out": _listed(score.held_out), "truth": _listed(score.truth)}
            for score in one_per_fold.values()
        },
        "scores": [
            {
                "key": score.key,
                "fold": score.fold,
                "values": score.values,
                "predicted": _listed(score.predicted) if has_details else None,
                "terms": _listed(score.terms) if has_details and score.key.selector != ALL_TERMS else None,
            }
            for score in result.scores
        ],
    }
    return zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 1)


def result_from_bytes(data: bytes) -> Result:
    content = json.loads(zlib.decompress(data))
    folds = {
        int(n): {name: np.array(rows) for name, rows in own.items()} for n, own in content["folds"].items()
    }
    scores = [
        FoldScore(
            Key(*score["key"]),
            score["fold"],
            score["values"],
            predicted=_array(score["predicted"]),
            terms=_array(score["terms"]),
            **folds.get(score["fold"], {}),
        )
        for score in content["scores"]
    ]
    pairs = [(Key(*leader), Key(*other)) for leader, other in content["pairs"]]
    return with_overall_fields(Result(scores, pairs, content["n_folds"], tuple(content["notes"])), content)


def _listed(array: Any) -> list[int]:
    return array.tolist()


def _array(numbers: list[int] | None) -> np.ndarray | None:
    return None if numbers is None else np.array(numbers, np.int32)
