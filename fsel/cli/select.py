"""`fsel select`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, with_progress
from fsel.report.selection import headline, term_table
from fsel.selection.selecting import check_selector_and_size
from fsel.study import compute
from fsel.study.sections import SelectionSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_section(parser, "the selection", SelectionSettings)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    check_selector_and_size(spec["selector"], spec["n_features"])
    data = options.read_data(spec)
    pair = compute.pair(data, with_progress)
    chosen = pair.chosen
    terms = term_table(chosen)
    if arguments.json:
        print_json(
            {
                "selector": spec.selection.selector,
                "fef": spec.selection.fef,
                "n_features": len(chosen.terms),
                "terms": [data.matrix.terms[term] for term in chosen.terms],
                "coverage": chosen.coverage,
                "empty_documents": chosen.numbers(chosen.empty),
                "details": records(terms),
                "notes": data.notes,
            }
        )
        return
    print_notes(data.notes)
    print_table(terms)
    print(headline(pair))
