"""`fsel report`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_notes, showing_progress, with_progress
from fsel.errors import check_choice
from fsel.files import write_output
from fsel.model.building import check_class_to_find
from fsel.registry import ALL_TERMS
from fsel.report.document.page import answers, report_html
from fsel.selection.selecting import bans_and_pins
from fsel.study.data import for_model
from fsel.study.report_results import gather
from fsel.study.sections import FROM_SELECTION, SMALL_MODEL, SelectionSettings
from fsel.study.spec import SETTINGS
from fsel.workers import open_executor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_output(parser, "HTML", "the file to write")
    parser.add_argument("--with-texts", action="store_true", help="quote some misclassified documents")
    options.add_section(parser, "the selection", SelectionSettings)
    group = parser.add_argument_group("the comparison", "By default, the selector against its rival.")
    options.add_settings(group, (SETTINGS[key] for key in ("selectors", "fefs", "classifiers", "measure")))
    options.add_class_to_find(parser)
    options.add_hold_out(parser)
    options.add_executor(parser)
    parser.set_defaults(selector=None, fef=None)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    if spec["selectors"]:  # the report scores all terms anyway
        spec = spec.change(selectors=tuple(name for name in spec["selectors"] if name != ALL_TERMS) or None)
    # Naming a selector or a FEF asks for its model. Otherwise the model is the best small one, and the pick map
    # has the comparison's first selector and FEF.
    is_named = spec["selector"] or spec["fef"] or (spec["n_features"] and spec["selectors"])
    size = {} if is_named else {"model_terms": spec["n_features"]}
    spec = spec.change(model=FROM_SELECTION if is_named else SMALL_MODEL, **size)
    spec = spec.change(
        selector=spec["selector"] or next(iter(spec["selectors"] or ()), SETTINGS["selector"].default),
        fef=spec["fef"] or next(iter(spec["fefs"] or ()), SETTINGS["fef"].default),
    )
    for key in ("selector", "measure"):
        check_choice(key, spec[key], SETTINGS[key].choices or ())
    for name in spec.selectors:
        check_choice("selector", name, SETTINGS["selectors"].choices or ())
    options.check_output(arguments.output, arguments.corpus, arguments.test, *arguments.plugin)
    data = options.read_data(spec)
    check_class_to_find(data.matrix, spec["find_class"], spec["find_share"])
    if spec.has_small_model and (spec["banned"] or spec["pinned"]):
        # A word pair or a stop word is a term of the model alone. The rest of the report goes without it.
        bans_and_pins(for_model(data, with_progress).matrix, spec["banned"], spec["pinned"])
        data = data.without_idle_words()
    with open_executor(arguments.workers, arguments.scheduler) as executor, showing_progress("Working"):
        results = gather(data, executor)
    write_output(arguments.output, report_html(results, arguments.with_texts).encode())
    notes = [*data.notes, *results.comparison.notes]
    if arguments.json:
        print_json({"report": str(arguments.output), "answers": answers(results), "notes": notes})
        return
    print_notes(notes)
    print(*answers(results), f"Wrote {arguments.output}.", sep="\n")
