"""`fsel select`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, showing_progress
from fsel.report.selection import headline, term_table
from fsel.study.exploration import explore
from fsel.study.spec import SelectionSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_section(parser, "the selection", SelectionSettings)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    corpus, matrix = options.read_matrix(spec)
    with showing_progress("Selecting"):
        pair = explore(matrix, spec)
    found = pair.chosen
    terms = term_table(found)
    if not found.documents_pick:  # here a document counts for its first term in the selection, as promised
        terms["picked_by"] = found.newly_covered
    notes = [*corpus.notes, *matrix.notes]
    if arguments.json:
        print_json(
            {
                "selector": spec.selection.selector,
                "fef": spec.selection.fef,
                "n_features": len(found.terms),
                "terms": [matrix.terms[term] for term in found.terms],
                "coverage": found.coverage,
                "empty_documents": found.numbers(found.empty),
                "details": records(terms),
                "notes": notes,
            }
        )
        return
    print_notes(notes)
    print_table(terms)
    print(headline(pair))
