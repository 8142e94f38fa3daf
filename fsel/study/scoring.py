"""How well the model that a `Spec` describes does on held-out documents."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import numpy as np

from fsel.classifiers.linear_model import WithConfidence
from fsel.evaluation.driver import cross_validate
from fsel.evaluation.plan import plan_comparison
from fsel.model.training import HeldOut
from fsel.study.comparing import compare_arguments, folds_of
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix


def score_model(matrix: TermMatrix, spec: Spec, executor: Executor | None = None) -> Iterator[HeldOut]:
    """Score a Spec's only candidate on held-out documents, and note how sure it was of each."""
    (planned,) = plan_comparison(matrix, **compare_arguments(spec))
    candidate = replace(planned, classifier=WithConfidence(planned.key.classifier))
    for result in cross_validate(matrix, [[candidate]], folds_of(matrix, spec), executor):
        scores: Sequence[Any] = result.scores
        is_right = np.concatenate([score.predicted == score.truth for score in scores])
        confidence = np.concatenate([score.confidence for score in scores])
        order = np.argsort(confidence, kind="stable")
        yield HeldOut(is_right[order], confidence[order], result)
