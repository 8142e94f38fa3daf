"""All that a report says about a `Spec`, worked out."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from fsel import progress
from fsel.analysis.findings import Finding
from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.trust import check_trust
from fsel.evaluation.result import Result
from fsel.model.building import Trained
from fsel.model.held_out import HeldOut, Predictions
from fsel.model.search import Search
from fsel.study import compute
from fsel.study.computation import Computation
from fsel.study.data import Data, for_model
from fsel.study.exploration import Pair


@dataclass(frozen=True, eq=False)
class ReportResults:
    """The results that a report shows."""

    data: Data
    health: list[Finding]
    pair: Pair
    comparison: Result
    curve: Result
    keywords: Keywords
    model_data: Data  # with the model's own words
    trained: Trained

    @property
    def held_out(self) -> HeldOut:
        assert (
            self.trained.model.held_out
        )  # the comparison has refused a corpus that is too small to be scored
        return self.trained.model.held_out

    @property
    def predictions(self) -> Predictions:
        assert self.trained.predictions
        return self.trained.predictions

    @property
    def tested(self) -> Result:
        """The comparison, with the tests of the selector that the verdict is about."""
        return self.comparison.testing(self.data.spec.verdict.tested)


def gather(
    data: Data,
    executor: Executor | None = None,
    comparison: Result | None = None,
    curve: Result | None = None,
    search: Search | None = None,
) -> ReportResults:
    """Work out all that a report shows. A comparison, a curve or a model's search that is given is not run again."""
    with progress.part(0, 6, 30):
        comparison = comparison or compute.comparison(data).result(executor)
    with progress.part(6, 8, 30):
        curve = curve or compute.curve(data).result(executor)
    in_workers = partial(Computation.result, executor=executor)
    with progress.part(14, 1, 30):
        chosen = compute.exploration(data, in_workers)
    with progress.part(15, 1, 30):
        rival = compute.exploration(compute.as_rival(data, chosen), in_workers)
    with progress.part(16, 12, 30):
        model_data = for_model(data)
        search = search or compute.model_search(model_data).result(executor)
        trained = compute.model(model_data, search).result()
    with progress.part(28, 1, 30):
        health = compute.health(data).result()
    with progress.part(29, 1, 30):
        keywords = compute.all_keywords(data.change(by=None))
    findings = health + check_trust(keywords)
    return ReportResults(
        data, findings, Pair(chosen, rival), comparison, curve, keywords, model_data, trained
    )
