"""`fsel fetch`."""

import argparse
import sys

from fsel.cli.output import print_json, showing_progress
from fsel.corpus.catalogue.downloads import cache_folder
from fsel.corpus.catalogue.entries import CATALOGUE, TEST_SETS, read_catalogue
from fsel.corpus.catalogue.prepared import save_prepared
from fsel.errors import InputError, check_choice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(CATALOGUE)}")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    """Download and prepare the corpora. One that fails does not keep the others from being fetched."""
    ready, failures = {}, []
    names = [check_choice("corpus", name, CATALOGUE) for name in arguments.names] or list(CATALOGUE)
    names += [TEST_SETS[name] for name in names if name in TEST_SETS]
    for name in dict.fromkeys(names):
        print(f"Preparing {name}", file=sys.stderr)
        try:
            with showing_progress("Downloading"):
                corpus = read_catalogue(name)
        except InputError as error:
            failures.append(str(error))
            continue
        save_prepared(corpus)
        ready[name] = len(corpus.labels)
    if arguments.json:
        print_json({"ready": ready, "folder": str(cache_folder())})
    elif ready:
        print(f"Ready without a network, in {cache_folder()}: {', '.join(ready)}")
    if failures:
        raise InputError("\n".join(dict.fromkeys(failures)))
