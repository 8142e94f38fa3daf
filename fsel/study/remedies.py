"""What a change of settings, such as a finding's remedy, would do to the model's score."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from fsel import progress
from fsel.errors import InputError
from fsel.model.held_out import HeldOut
from fsel.study import compute, parts
from fsel.study.computation import Computation
from fsel.study.data import Data, with_spec
from fsel.study.modelling import estimated_search_seconds
from fsel.study.spec import Spec


def model_score(data: Data, spec: Spec) -> Computation[HeldOut]:
    """Score the model that Apply would train on the same documents under ``spec``."""
    test_digest = data.spec["test_digest"] if spec["test"] else ""
    part = parts.model(replace(spec, corpus=data.spec.corpus).change(test_digest=test_digest).for_model())
    estimate = partial(estimated_search_seconds, data.matrix, part)
    return Computation(
        "Scoring the model", part, partial(_score, data, part), is_stepwise=True, estimate=estimate
    )


def _score(data: Data, spec: Spec, executor: Executor | None) -> Iterator[HeldOut]:
    if not spec["test"]:
        data = replace(data, test=None)
    with progress.part(0, 1, 10):
        data = with_spec(data, spec).without_idle_words().without_idle_class_to_find()
    with progress.part(1, 8, 10):
        search = compute.model_search(data).result(executor)
    with progress.part(9, 1, 10):
        held_out = compute.model(data, search).result().model.held_out
    if held_out is None:
        raise InputError("There are too few documents to score the model.")
    yield held_out
