"""`fsel ensemble`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, progress, records
from fsel.corpus.splitting import make_folds
from fsel.ensemble.results import EnsembleResult
from fsel.ensemble.settings import MODELS, PAPER_FEFS, SETTINGS, EnsembleSettings
from fsel.ensemble.sweeps import SWEEP_FOLDS, SWEEPS, WHOLE
from fsel.ensemble.validation import cross_validate
from fsel.evaluation.executors import open_executor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    add = parser.add_argument
    add("--setting", choices=SETTINGS, default="paper", help=f"default: paper. {SETTINGS['quick']}")
    add("--n-features-per-class", type=int, default=300, metavar="K")
    add(
        "--prune",
        type=float,
        default=0.1,
        metavar="SHARE",
        help="of the larger side; 0 turns it off (default: 0.1)",
    )
    add("--prune-distance", type=float, metavar="LAMBDA", help="prune within this cosine distance instead")
    add(
        "--smote",
        type=float,
        default=0.1,
        metavar="SHARE",
        help="of the smaller side; 0 turns it off (default: 0.1)",
    )
    add("--equal-weights", dest="weighted", action="store_false")
    options.add_names(parser, "--fefs", default=PAPER_FEFS, about=f"default: {' '.join(PAPER_FEFS)}")
    options.add_names(parser, "--classifiers", default=tuple(MODELS), about=f"default: {' '.join(MODELS)}")
    options.add_names(parser, "--ban", about="terms to leave out")
    add("--no-baselines", dest="baselines", action="store_false")
    add(
        "--sweep",
        choices=SWEEPS,
        help=f"vary one thing, on the first {SWEEP_FOLDS} folds and without baselines",
    )
    options.add_folds(parser)
    options.add_executor(parser)


def run(arguments: argparse.Namespace) -> None:
    corpus, matrix = options.read_matrix(arguments)
    matrix = matrix.without(matrix.columns(arguments.ban))
    settings = EnsembleSettings(
        **{**options.values_for(EnsembleSettings, arguments), "min_df": matrix.min_df}
    )
    folds = make_folds(matrix, arguments.folds, arguments.seed, arguments.group_duplicates)
    variants = SWEEPS[arguments.sweep](settings) if arguments.sweep else {WHOLE: settings}
    result = EnsembleResult([], len(folds.held_out))
    try:
        with open_executor(arguments.workers, arguments.scheduler) as executor:
            for result in cross_validate(
                matrix,
                variants,
                folds,
                baselines=arguments.baselines and not arguments.sweep,
                first_folds=SWEEP_FOLDS if arguments.sweep else None,
                executor=executor,
            ):
                progress("Models", result.progress)
    finally:  # Ctrl-C keeps the folds that are finished
        if result.rows:
            stopped = ["Stopped early: these are the finished folds."] * (result.progress < 1)
            _show(result, [*corpus.notes, *matrix.notes, *result.notes, *stopped], arguments)


def _show(result: EnsembleResult, notes: list[str], arguments: argparse.Namespace) -> None:
    verdict = "" if arguments.sweep else result.verdict()
    if arguments.json:
        tables = {name: records(getattr(result, name)) for name in ("folds", "summary", "tests")}
        print_json(tables | {"setting": arguments.setting, "verdict": verdict, "notes": notes})
        return
    print_notes(notes)
    print_table(
        result.summary.drop(columns=["model", "terms"] if arguments.sweep else "variant")
        .round({"n_features": 0})
        .astype({"n_features": int})
    )
    print_table(result.tests[result.tests.measure == "accuracy"])
    print(verdict)
