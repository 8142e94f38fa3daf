"""`fsel train`."""

import argparse

from fsel.classifiers.linear_model import check_is_linear
from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, with_progress
from fsel.errors import InputError
from fsel.model.training import HeldOut
from fsel.registry import FOR_MODELS
from fsel.report.labelled import trust_sentence, trust_table
from fsel.selection.selecting import check_selector_and_size
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.sections import SelectionSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_output(parser, "MODEL", "the JSON file to write")
    about = f"one of {', '.join(FOR_MODELS)} (default: nb)"
    parser.add_argument("--classifier", default="nb", metavar="NAME", help=about)
    parser.add_argument("--no-score", action="store_true", help="don't measure it on held-out documents")
    options.add_section(parser, "the selection", SelectionSettings)
    options.add_hold_out(parser)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments).change(classifiers=(check_is_linear(arguments.classifier),))
    check_selector_and_size(spec["selector"], spec["n_features"])
    options.check_output(arguments.output, arguments.corpus, arguments.test, *arguments.plugin)
    data = options.read_data(spec)
    notes = data.notes
    chosen = compute.exploration(data, with_progress)
    model = with_progress(compute.model(chosen, arguments.classifier))
    held_out = None if arguments.no_score else _score(data, notes)
    model.save(arguments.output)
    if arguments.json:
        scores = held_out and {
            "accuracy": held_out.accuracy,
            "majority": held_out.result.guessing and held_out.result.guessing["micro_f1"],
            "scored_on": held_out.result.scored_on,
            "least_sure": records(trust_table(held_out)),
        }
        about = {"model": str(arguments.output), "terms": model.terms, "classes": model.classes}
        print_json(about | {"held_out": scores, "notes": notes})
        return
    print_notes(notes)
    if held_out:
        print_table(trust_table(held_out))
        print(f"{trust_sentence(held_out)} Scored on {held_out.result.scored_on}.")
    print(f"Saved {arguments.output}: {model.summary()}.")


def _score(data: Data, notes: list[str]) -> HeldOut | None:
    """Score the model. A corpus too small for folds only adds a note, but a split that was asked for must work."""
    try:
        held_out = with_progress(compute.model_score(data))
    except InputError as error:
        if data.spec.way_to_hold_out:
            raise
        notes.append(f"The model was not scored. {error}")
        return None
    notes += held_out.result.notes
    return held_out
