"""`fsel ensemble`."""

import argparse

from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, showing_progress
from fsel.evaluation.result import Result
from fsel.report.ensemble_scores import fold_table, significance_table, summary_table, verdict
from fsel.settings import settings_of
from fsel.study import compute
from fsel.study.sections import EnsembleTrial, FoldSettings
from fsel.study.spec import SETTINGS, Spec
from fsel.workers import open_executor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    group = parser.add_argument_group("the ensemble")
    options.add_settings(group, [*settings_of(EnsembleSettings).values(), SETTINGS["banned"]])
    options.add_section(parser, "what it is measured against", EnsembleTrial)
    options.add_section(parser, "folds", FoldSettings)
    options.add_executor(parser)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    data = options.read_data(spec)
    result, stopped = None, ["Stopped early: these are the finished folds."]
    try:
        with open_executor(arguments.workers, arguments.scheduler) as executor, showing_progress("Models"):
            for so_far in compute.ensemble_scores(data).steps(executor):
                result = so_far
        stopped = []
    finally:  # Ctrl-C keeps the folds that are finished
        if result:
            _show(result, spec, [*data.notes, *result.notes, *stopped], arguments.json)


def _show(result: Result, spec: Spec, notes: list[str], as_json: bool) -> None:
    summary, tests = summary_table(result), significance_table(result)
    sentence = result.beside_guessing() if spec.trial.sweep else verdict(result)
    if as_json:
        tables = {"folds": records(fold_table(result)), "summary": records(summary), "tests": records(tests)}
        print_json(tables | {"setting": spec.ensemble.setting, "verdict": sentence, "notes": notes})
        return
    print_notes(notes)
    summary = summary.drop(columns=["model", "terms"] if spec.trial.sweep else "variant")
    print_table(summary.round({"n_features": 0}).astype({"n_features": int}))
    print_table(tests[tests.measure == "accuracy"])
    print(sentence)
