"""`fsel compare`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, progress, records
from fsel.corpus.splitting import make_folds
from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.evaluation.comparison import run_plan
from fsel.evaluation.executors import open_executor
from fsel.evaluation.plan import make_plan
from fsel.evaluation.tables import baseline_sentence, score_table
from fsel.selection.fefs import FEFS
from fsel.selection.selectors import SELECTORS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    about = f"{', '.join(SELECTORS)}; the first leads (default: aloft vr)"
    options.add_names(parser, "--selectors", "--selector", default=["aloft", "vr"], about=about)
    options.add_names(parser, "--fefs", "--fef", default=["chi"], about=f"{', '.join(FEFS)} (default: chi)")
    options.add_names(
        parser,
        "--classifiers",
        "--classifier",
        default=["nb"],
        about=f"{', '.join(CLASSIFIERS)} (default: nb)",
    )
    options.add_selection(parser)
    options.add_folds(parser)
    options.add_executor(parser)


def run(arguments: argparse.Namespace) -> None:
    corpus, matrix = options.read_matrix(arguments)
    grid = (arguments.selectors, arguments.fefs, arguments.classifiers)
    plan = make_plan(
        matrix, *grid, arguments.n_features, arguments.per_document, arguments.ban, arguments.pin
    )
    folds = make_folds(matrix, arguments.folds, arguments.seed, arguments.group_duplicates)
    with open_executor(arguments.workers, arguments.scheduler) as executor:
        for result in run_plan(matrix, plan, folds, executor):
            progress("Folds", result.progress)
    notes = [*corpus.notes, *matrix.notes, *result.notes]
    if arguments.json:
        tables = {name: records(getattr(result, name)) for name in ("folds", "summary", "tests")}
        print_json(tables | {"verdict": result.verdict(), "notes": notes})
        return
    print_notes(notes)
    print_table(score_table(result))
    print_table(result.tests[result.tests.measure != "paper_macro_f1"])
    print(f"{baseline_sentence(result)} {result.verdict()}".strip())
