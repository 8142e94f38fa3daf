"""All that a report says about a `Spec`, worked out."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from fsel import progress
from fsel.analysis.health import Finding, check_health
from fsel.evaluation.result import Result
from fsel.study.comparing import run_comparison
from fsel.study.counting import Data
from fsel.study.curves import run_curve
from fsel.study.ensemble import ClassTerms, class_terms
from fsel.study.exploration import Pair, explore
from fsel.workers import run_all


@dataclass(frozen=True, eq=False)
class ReportResults:
    data: Data
    health: list[Finding]
    pair: Pair
    comparison: Result
    curve: Result
    class_terms: ClassTerms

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
    """A comparison or a curve that has been run already is given, and not run again."""
    spec = data.spec
    with progress.part(0, 4, 10):
        if comparison is None:
            *_, comparison = run_comparison(data.scored_matrix, spec.for_comparison(), executor)
    with progress.part(4, 4, 10):
        if curve is None:
            *_, curve = run_curve(data.matrix, spec.for_curve(), executor)
    with progress.part(8, 1, 10):
        (pair,) = run_all(executor, [partial(explore, data.matrix, spec.for_pair())])
    with progress.part(9, 1, 10):
        words = class_terms(data.matrix, spec.for_bans())
    return ReportResults(data, check_health(data.corpus, data.matrix), pair, comparison, curve, words)
