"""`fsel export`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json
from fsel.corpus.loading import load
from fsel.errors import InputError
from fsel.model.model import load_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="from fsel train, or from the Apply page")
    about = "the file to write: .csv for a spreadsheet, .sql for PostgreSQL or DuckDB, or .html for a browser"
    options.add_output(parser, "FILE", about)
    about = "list the forms of the model's words from this corpus, as a model from fsel 0.1 needs"
    parser.add_argument("--texts", metavar="CORPUS", help=about)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    options.check_output(arguments.output, arguments.model, arguments.texts, *arguments.plugin)
    model = load_model(arguments.model)
    texts = load(arguments.texts).texts if arguments.texts else None
    if arguments.texts and texts is None:
        raise InputError(f"{arguments.texts} has counts, and no texts to list word forms from.")
    agreement = model.export(arguments.output, texts)
    if arguments.json:
        print_json({"output": str(arguments.output), "notes": [agreement]})
    else:
        print(f"Wrote {arguments.output}. {agreement}")
