"""The report as a whole."""

from collections.abc import Iterator
from concurrent.futures import Executor
from datetime import date
from functools import partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fsel.analysis.health import NOTHING_FOUND
from fsel.evaluation.result import Result
from fsel.model.search import Search
from fsel.report.corpus import size_sentence
from fsel.report.document import appendix, pictures
from fsel.report.document.first_page import first_page
from fsel.report.selection import headline
from fsel.report.snippet import report_snippet
from fsel.study import compute
from fsel.study.computation import Computation
from fsel.study.data import Data
from fsel.study.modelling import estimated_search_seconds
from fsel.study.report_results import ReportResults, gather
from fsel.version import __version__

_TEMPLATES = Environment(
    loader=PackageLoader("fsel.report.document"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def answers(results: ReportResults) -> list[str]:
    """Sum the report's figures up, for the command line."""
    data, measure = results.data, results.data.spec.verdict.measure
    return [
        size_sentence(data.corpus.name, data.matrix.sizes, len(data.matrix.terms)),
        appendix.model_sentence(results),
        headline(results.pair),
        f"{results.tested.verdict(measure)} Scored on {results.comparison.scored_on}.",
        results.curve.verdict(measure),
    ]


def report_html(results: ReportResults, with_texts: bool = False) -> str:
    """Write the report. Without ``with_texts`` it has terms and class names, but quotes no document."""
    return _TEMPLATES.get_template("report.html").render(
        version=__version__,
        today=date.today(),
        with_texts=with_texts,
        has_passages=bool(results.data.spec["strip_passages"]),
        first=first_page(results),
        word_bars=pictures.word_bars(results),
        found=pictures.recall_bars(results),
        changes=appendix.changes(results),
        glossary=appendix.glossary(results),
        corpus=appendix.corpus(results),
        health=appendix.health(results, with_texts),
        nothing_found=NOTHING_FOUND,
        model=appendix.model(results),
        verdict=appendix.verdict(results),
        curve=pictures.curve(results),
        pick_map=pictures.pick_map(results),
        class_words=appendix.class_words(results),
        settings=appendix.settings(results),
        code=report_snippet(results),
    )


def both_reports(
    data: Data, comparison: Result | None, curve: Result | None, search: Search | None
) -> Computation[dict[bool, str]]:
    """Describe the writing of the report with texts (True) and without. Results that are given are not run again."""

    def estimate() -> float:
        to_do: list[Computation[Any]] = [compute.pair_score(data)]
        to_do += [] if comparison else [compute.comparison(data)]
        to_do += [] if curve else [compute.curve(data)]
        for_the_model = 0 if search else estimated_search_seconds(data.matrix, data.spec.for_model())
        return for_the_model + sum(computation.estimate() for computation in to_do)

    names = repr([data.corpus.name, data.test and data.test.name, data.asked and data.asked.selection])
    call = partial(_write_both, data, comparison, curve, search)
    return Computation("Writing the report", data.spec, call, names, is_stepwise=True, estimate=estimate)


def _write_both(
    data: Data,
    comparison: Result | None,
    curve: Result | None,
    search: Search | None,
    executor: Executor | None,
) -> Iterator[dict[bool, str]]:
    results = gather(data, executor, comparison, curve, search)
    yield {with_texts: report_html(results, with_texts) for with_texts in (False, True)}
