"""`fsel train`."""

import argparse
from dataclasses import replace
from typing import Any

from fsel.classifiers.linear_model import check_is_linear
from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, with_progress
from fsel.model.building import Trained, check_class_to_find
from fsel.model.recipe import methods_for
from fsel.registry import FOR_MODELS, PRUNE
from fsel.report import model as about_model
from fsel.report.confidence import checking_sentence, checking_table
from fsel.report.corrections import before_corrections
from fsel.selection.selecting import check_selector_and_size
from fsel.settings import Setting, settings_of
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.modelling import model_folds
from fsel.study.sections import SelectionSettings
from fsel.study.spec import SETTINGS, Spec
from fsel.text.preprocessing import words_for_pruning
from fsel.workers import open_executor

CLASSES_PRINTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With no --selector, --fef or --classifier, it saves the best small model: prune chooses the terms and "
        "their number from all the words and word pairs, for the classifier linear, on up to 5 folds."
    )
    options.add_corpus(parser)
    options.add_output(parser, "MODEL", "the JSON file to write")
    about = f"one of {', '.join(FOR_MODELS)} (default: linear after prune, and else nb)"
    parser.add_argument("--classifier", metavar="NAME", help=about)
    parser.add_argument(
        "--no-score",
        action="store_true",
        help="give no score, and run no folds that the model can do without",
    )
    options.add_class_to_find(parser)
    selection = settings_of(SelectionSettings).values()
    options.add_settings(parser.add_argument_group("the selection"), map(_left_open, selection))
    options.add_hold_out(parser)
    options.add_executor(parser)
    parser.set_defaults(folds=None)


def run(arguments: argparse.Namespace) -> None:
    spec = _model_spec(arguments)
    options.check_output(arguments.output, arguments.corpus, arguments.test, *arguments.plugin)
    data = options.read_data(spec)
    check_class_to_find(data.matrix, spec["find_class"], spec["find_share"])  # before the slow work
    folds = arguments.folds
    if folds is None and (not arguments.no_score or spec["find_class"] is not None):
        folds = model_folds(spec)
    searching = compute.model_search_with(data, folds)
    workers = 1 if arguments.workers is None and not searching.is_slow else arguments.workers
    with open_executor(workers, arguments.scheduler) as executor:
        search = with_progress(searching, executor)
    trained = with_progress(compute.model(data, search))
    trained = replace(trained, model=with_progress(compute.model_to_hand_over(data, trained)))
    if arguments.no_score:
        trained = replace(trained, model=replace(trained.model, held_out=None))
    model, notes = trained.model, [*data.notes, *trained.model.notes]
    model.save(arguments.output)
    if arguments.json:
        about = {"model": str(arguments.output), "terms": model.terms, "classes": model.classes}
        print_json(about | {"held_out": _score_as_json(trained), "notes": notes})
        return
    print_notes(notes)
    _print_score(trained, data)
    print(f"Saved {arguments.output}: {model.summary()}.")


def _left_open(declared: Setting) -> Setting:
    """Take the default off the selector and the FEF, since each follows from the other methods."""
    return replace(declared, default=None) if declared.is_method else declared


def _model_spec(arguments: argparse.Namespace) -> Spec:
    """Make the Spec of the model that the flags describe, as `Spec.for_model` would give it."""
    selector, fef, classifier = methods_for(arguments.selector, arguments.fef, arguments.classifier)
    check_selector_and_size(selector, arguments.n_features)
    folds = SETTINGS["folds"].default if arguments.folds is None else arguments.folds
    spec = options.spec_of(arguments)
    spec = spec.change(selector=selector, fef=fef, classifiers=(check_is_linear(classifier),), folds=folds)
    return replace(spec, preprocessing=words_for_pruning(spec.preprocessing)) if selector == PRUNE else spec


def _score_as_json(trained: Trained) -> dict[str, Any] | None:
    if not (trained.model.held_out and trained.predictions):
        return None
    return trained.model.held_out.to_saved() | {"least_sure": records(checking_table(trained.predictions))}


def _print_score(trained: Trained, data: Data) -> None:
    held_out, predictions = trained.model.held_out, trained.predictions
    if not (held_out and predictions):
        return
    classes = about_model.classes_in_order(held_out)
    print_table(classes[:CLASSES_PRINTED][["class", "held_out", "recall", "precision"]])
    if len(classes) > CLASSES_PRINTED:
        print(f"Those are the rarest or weakest of {len(classes)} classes. --json has them all.\n")
    print_table(checking_table(predictions))
    sentences = (
        about_model.answer(trained.model),
        before_corrections(trained, data),
        about_model.how_it_was_scored(held_out),
        about_model.cost_of_finding(trained),
        checking_sentence(predictions),
    )
    print(*filter(None, sentences), sep="\n")
