"""All that a report says about a `Spec`, worked out."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

from fsel import progress
from fsel.analysis.health import Finding
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.evaluation.result import Result
from fsel.model.training import HeldOut
from fsel.study import compute
from fsel.study.computation import Computation
from fsel.study.data import Data
from fsel.study.ensemble import ClassTerms
from fsel.study.exploration import Pair


@dataclass(frozen=True, eq=False)
class ReportResults:
    """The results that a report shows."""

    data: Data
    health: list[Finding]
    pair: Pair
    comparison: Result
    curve: Result
    class_terms: ClassTerms
    held_out: HeldOut  # the model's score

    @property
    def tested(self) -> Result:
        """The comparison, with the tests of the selector that the verdict is about."""
        return self.comparison.testing(self.data.spec.verdict.tested)


def gather(
    data: Data,
    executor: Executor | None = None,
    comparison: Result | None = None,
    curve: Result | None = None,
) -> ReportResults:
    """Work out all that a report shows. A comparison or a curve that is given is not run again."""
    with progress.part(0, 6, 20):
        comparison = comparison or compute.comparison(data).result(executor)
    with progress.part(6, 8, 20):
        curve = curve or compute.curve(data).result(executor)
    in_workers = partial(Computation.result, executor=executor)
    with progress.part(14, 1, 20):
        chosen = compute.exploration(data, in_workers)
    with progress.part(15, 1, 20):
        rival = compute.exploration(compute.as_rival(data, chosen), in_workers)
    with progress.part(16, 2, 20):
        held_out = compute.model_score(data).result(executor)
    with progress.part(18, 1, 20):
        health = compute.health(data).result()
    with progress.part(19, 1, 20):
        with_usual_ensemble = replace(data, spec=replace(data.spec, ensemble=EnsembleSettings()))
        class_terms = compute.terms_by_class(with_usual_ensemble).result()
    return ReportResults(data, health, Pair(chosen, rival), comparison, curve, class_terms, held_out)
