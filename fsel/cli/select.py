"""`fsel select`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records
from fsel.selection.exploration import explore, recipe_for
from fsel.selection.fefs import FEFS
from fsel.selection.selectors import SELECTORS
from fsel.selection.training import Training


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("--selector", default="aloft", help=f"{', '.join(SELECTORS)} (default: aloft)")
    parser.add_argument(
        "--fef", default="chi", help=f"{', '.join(FEFS)}, or s for the toy's own scores (default: chi)"
    )
    options.add_selection(parser)


def run(arguments: argparse.Namespace) -> None:
    corpus, matrix = options.read_matrix(arguments)
    asked = (arguments.selector, arguments.fef, arguments.n_features, arguments.per_document)
    recipe = recipe_for(matrix, *asked, arguments.ban, arguments.pin)
    found = explore(matrix, Training.from_matrix(matrix), recipe)
    notes = [*corpus.notes, *matrix.notes]
    if arguments.json:
        print_json(
            {
                "selector": recipe.selector,
                "fef": recipe.fef,
                "n_features": len(found.terms),
                "terms": [matrix.terms[term] for term in found.terms],
                "coverage": found.coverage,
                "empty_documents": found.numbers(found.empty),
                "details": records(found.term_table()),
                "notes": notes,
            }
        )
        return
    print_notes(notes)
    print_table(found.term_table())
    print(found.headline())
