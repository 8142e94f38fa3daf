"""`fsel compare`."""

import argparse
from pathlib import Path

from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.cli import compare_several, options
from fsel.cli.output import print_json, print_notes, print_table, records, with_progress
from fsel.errors import InputError, check_choice
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.result import Result
from fsel.files import write_output
from fsel.registry import ALL_TERMS
from fsel.report.comparison_tables import (
    baseline_sentence,
    curve_table,
    mark_table,
    score_table,
    shown_measures,
)
from fsel.report.corrections import comparison_before_corrections
from fsel.storage.location import workspace_folder
from fsel.study import compute
from fsel.study.sections import VerdictSettings
from fsel.study.spec import SETTINGS, Spec
from fsel.wording import counted
from fsel.workers import open_executor

_WHAT_TO_COMPARE = ("selectors", "fefs", "classifiers", "per_document", "banned", "pinned", "word_list")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser, several=True)
    about = "By default ALOFT and VR, with chi. The selector “all” also scores all terms."
    group = parser.add_argument_group("what to compare", about)
    options.add_settings(group, (SETTINGS[key] for key in _WHAT_TO_COMPARE))
    about = "The number of terms, for each selector that takes one. Several, as in 25,100,400, give a curve."
    group.add_argument("--n-features", type=sizes, metavar="N[,N…]", help=about)
    options.add_hold_out(parser)
    options.add_section(parser, "the verdict", VerdictSettings)
    options.add_section(parser, "with --classifiers ensemble", EnsembleSettings)
    options.add_executor(parser)
    parser.add_argument(
        "--latex", type=options.user_path, metavar="FILE", help="also write the table for LaTeX"
    )
    about = "with several corpora, also write the critical-difference diagram"
    parser.add_argument("--diagram", type=options.user_path, metavar="FILE.svg", help=about)
    keeping = parser.add_mutually_exclusive_group()
    about = (
        "keep finished folds here, to resume from (default for several corpora: the dashboard's workspace)"
    )
    keeping.add_argument("--workspace", metavar="FOLDER", default=argparse.SUPPRESS, help=about)
    keeping.add_argument(
        "--no-workspace", action="store_true", default=argparse.SUPPRESS, help="keep nothing"
    )
    parser.set_defaults(all_terms=False)


def sizes(text: str) -> int | tuple[int, ...]:
    numbers = tuple(int(number) for number in text.split(","))
    return numbers if len(numbers) > 1 else numbers[0]


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments).change(corpus=arguments.corpus[0])
    measure = check_choice("measure", spec.verdict.measure, MEASURES)
    if spec.verdict.tested:
        check_choice(
            "selector to test", spec.verdict.tested, [name for name in spec.selectors if name != ALL_TERMS]
        )
    spec.ensemble.check()
    has_several = len(arguments.corpus) > 1
    if arguments.diagram and not has_several:
        raise InputError("--diagram ranks the methods over several corpora. Name more than one.")
    if arguments.diagram and arguments.diagram.suffix.lower() != ".svg":
        raise InputError("The diagram is written as SVG. Give --diagram a name that ends in .svg.")
    for output in (arguments.latex, arguments.diagram):
        options.check_output(output, *arguments.corpus, spec.hold_out.test, *arguments.plugin)
    workspace = _workspace(arguments, has_several)
    cache = FoldCache(workspace) if workspace else None

    result: Result | CorporaResult
    if has_several:
        result = compare_several.compare(arguments, spec, cache)
        compare_several.print_result(result, measure, _notes_on_resuming(cache), arguments.json)
        if arguments.diagram:
            write_output(arguments.diagram, result.to_svg(measure).encode())
    else:
        result = _compare_on_one(arguments, spec, cache)
    if arguments.latex:
        write_output(arguments.latex, result.to_latex(measure).encode())


def _workspace(arguments: argparse.Namespace, has_several: bool) -> Path | None:
    if arguments.workspace:
        return Path(arguments.workspace).expanduser()
    return workspace_folder() if has_several and not arguments.no_workspace else None


def _notes_on_resuming(cache: FoldCache | None) -> list[str]:
    if not (cache and cache.n_hits):
        return []
    return [f"Resumed: {counted(cache.n_hits, 'fold score')} came from the workspace, and did not run again."]


def _compare_on_one(arguments: argparse.Namespace, spec: Spec, cache: FoldCache | None) -> Result:
    if isinstance(spec["n_features"], tuple) and ALL_TERMS not in spec.selectors:
        spec = spec.change(all_terms=True)  # a curve needs that score as its reference
    data = options.read_data(spec)
    with open_executor(arguments.workers, arguments.scheduler) as executor:
        result = with_progress(compute.comparison(data, cache), executor)
    notes = [
        *data.notes,
        *result.notes,
        comparison_before_corrections(result, data),
        *_notes_on_resuming(cache),
    ]
    _print_result(result, spec, list(filter(None, notes)), arguments.json)
    return result


def _print_result(as_run: Result, spec: Spec, notes: list[str], as_json: bool) -> None:
    result, measure = as_run.testing(spec.verdict.tested), spec.verdict.measure
    if as_json:
        tables = {name: records(getattr(result, name)) for name in ("folds", "summary", "tests")}
        print_json(
            tables
            | {"verdict": result.verdict(measure), "guessing": result.guessing}
            | {"scored_on": result.scored_on, "notes": notes}
        )
        return
    measures = shown_measures(measure)
    print_notes(notes)
    if result.is_curve:
        print_table(curve_table(result, measures))
    else:
        print_table(score_table(as_run, measures))
        print_table(mark_table(result, measures))
    sentences = f"Scored on {result.scored_on}.", baseline_sentence(result, measures), result.verdict(measure)
    print(" ".join(filter(None, sentences)))
