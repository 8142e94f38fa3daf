"""A whole result as the content of a saved run: compressed JSON."""

import json
import zlib
from typing import Any

import numpy as np

from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.keys import Key
from fsel.evaluation.result import FoldScore, Result
from fsel.evaluation.rows import overall_fields, with_overall_fields
from fsel.registry import ALL_TERMS

AnyResult = Result | CorporaResult


def result_bytes(result: AnyResult) -> bytes:
    """Encode a result. The predictions of a curve, or of several corpora, are large and never shown."""
    if isinstance(result, CorporaResult):
        content = {
            "corpora": {name: _encoded(part, has_details=False) for name, part in result.results.items()}
        }
    else:
        content = _encoded(result, has_details=not result.is_curve)
    return zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 1)


def result_from_bytes(data: bytes) -> AnyResult:
    """Decode what `result_bytes` wrote."""
    content = json.loads(zlib.decompress(data))
    if "corpora" in content:
        return CorporaResult({name: _decoded(part) for name, part in content["corpora"].items()})
    return _decoded(content)


def _encoded(result: Result, has_details: bool) -> dict[str, Any]:
    one_per_fold = {score.fold: score for score in result.scores if has_details}
    return {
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


def _decoded(content: dict[str, Any]) -> Result:
    folds = {
        int(n): {name: np.array(rows) for name, rows in fold.items()} for n, fold in content["folds"].items()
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
