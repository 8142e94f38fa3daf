"""`fsel compare`."""

import argparse

from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, showing_progress
from fsel.errors import check_choice
from fsel.evaluation.metrics import MEASURES
from fsel.registry import ALL_TERMS
from fsel.report.comparison_tables import baseline_sentence, score_table, shown_measures
from fsel.study.comparing import run_comparison
from fsel.study.spec import SETTINGS, FoldSettings, VerdictSettings
from fsel.workers import open_executor

_METHODS = ("selectors", "fefs", "classifiers", "n_features", "per_document", "banned", "pinned")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    about = "By default ALOFT and VR, with chi. The selector “all” adds the all-terms baseline."
    options.add_settings(
        parser.add_argument_group("what to compare", about), (SETTINGS[key] for key in _METHODS)
    )
    options.add_section(parser, "folds", FoldSettings)
    options.add_section(parser, "the verdict", VerdictSettings)
    options.add_section(parser, "with --classifiers ensemble", EnsembleSettings)
    options.add_executor(parser)
    parser.set_defaults(all_terms=False)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    measure = check_choice("measure", spec.verdict.measure, MEASURES)
    if spec.verdict.tested:
        check_choice(
            "selector to test", spec.verdict.tested, [name for name in spec.selectors if name != ALL_TERMS]
        )
    spec.ensemble.check()
    corpus, matrix = options.read_matrix(spec)
    with open_executor(arguments.workers, arguments.scheduler) as executor, showing_progress("Folds"):
        *_, as_run = run_comparison(matrix, spec, executor)
    result = as_run.testing(spec.verdict.tested)
    notes = [*corpus.notes, *matrix.notes, *result.notes]
    if arguments.json:
        tables = {name: records(getattr(result, name)) for name in ("folds", "summary", "tests")}
        print_json(tables | {"verdict": result.verdict(measure), "notes": notes})
        return
    measures = shown_measures(measure)
    print_notes(notes)
    print_table(score_table(as_run, measures))
    print_table(result.tests[result.tests.measure.isin(measures)])
    print(f"{baseline_sentence(result, measures)} {result.verdict(measure)}".strip())
