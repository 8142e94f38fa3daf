"""`fsel compare`."""

import argparse

from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, showing_progress
from fsel.errors import check_choice
from fsel.evaluation.metrics import MEASURES
from fsel.registry import ALL_TERMS
from fsel.report.comparison_tables import baseline_sentence, curve_table, score_table, shown_measures
from fsel.study.comparing import run_comparison
from fsel.study.spec import SETTINGS, VerdictSettings
from fsel.workers import open_executor

_METHODS = ("selectors", "fefs", "classifiers", "per_document", "banned", "pinned")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    about = "By default ALOFT and VR, with chi. The selector “all” adds the all-terms baseline."
    group = parser.add_argument_group("what to compare", about)
    options.add_settings(group, (SETTINGS[key] for key in _METHODS))
    about = "The number of terms, for each selector that takes one. Several, as in 25,100,400, give a curve."
    group.add_argument("--n-features", type=sizes, metavar="N[,N…]", help=about)
    options.add_hold_out(parser)
    options.add_section(parser, "the verdict", VerdictSettings)
    options.add_section(parser, "with --classifiers ensemble", EnsembleSettings)
    options.add_executor(parser)
    parser.set_defaults(all_terms=False)


def sizes(text: str) -> int | tuple[int, ...]:
    numbers = tuple(int(number) for number in text.split(","))
    return numbers if len(numbers) > 1 else numbers[0]


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    measure = check_choice("measure", spec.verdict.measure, MEASURES)
    if spec.verdict.tested:
        check_choice(
            "selector to test", spec.verdict.tested, [name for name in spec.selectors if name != ALL_TERMS]
        )
    spec.ensemble.check()
    if isinstance(spec["n_features"], tuple) and ALL_TERMS not in spec.selectors:
        spec = spec.change(all_terms=True)  # which a curve is measured against
    data = options.read_data(spec)
    with open_executor(arguments.workers, arguments.scheduler) as executor, showing_progress("Folds"):
        *_, as_run = run_comparison(data.scored_matrix, spec, executor)
    result = as_run.testing(spec.verdict.tested)
    notes = [*data.corpus.notes, *data.matrix.notes, *result.notes]
    if arguments.json:
        tables = {name: records(getattr(result, name)) for name in ("folds", "summary", "tests")}
        print_json(
            tables | {"verdict": result.verdict(measure), "scored_on": result.scored_on, "notes": notes}
        )
        return
    measures = shown_measures(measure)
    print_notes(notes)
    if result.is_curve:
        print_table(curve_table(result, measures))
    else:
        print_table(score_table(as_run, measures))
        print_table(result.tests[result.tests.measure.isin(measures)])
    sentences = f"Scored on {result.scored_on}.", baseline_sentence(result, measures), result.verdict(measure)
    print(" ".join(filter(None, sentences)))
