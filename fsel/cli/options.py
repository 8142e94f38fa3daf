"""The flags that several commands share."""

import argparse
from dataclasses import fields
from typing import Any

from fsel.cli.output import download_progress
from fsel.corpus.loading import open_corpus
from fsel.corpus.model import Corpus, TermMatrix
from fsel.corpus.preprocessing import LANGUAGES, PRESETS, Preprocessing
from fsel.corpus.reading import MULTI_LABEL, QUOTING, ReadOptions


class Names(argparse.Action):
    """Collects ``--flag a b``, ``--flag a,b`` and a repeated flag alike."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        before = getattr(namespace, self.dest)
        names = [name.strip() for value in values for name in value.split(",") if name.strip()]
        setattr(namespace, self.dest, ([] if before is self.default else before) + names)


def add_names(parser: Any, *flags: str, about: str, default: Any = ()) -> None:
    parser.add_argument(*flags, nargs="+", action=Names, default=default, metavar="NAME", help=about)


def add_corpus(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="NAME_OR_PATH", help="a catalogue name, a file or a folder")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add = parser.add_argument_group("reading a file (detected by default)").add_argument
    add("--format", help="csv, excel, json, parquet, arff, svmlight or archive")
    add("--encoding")
    add("--separator", help="one character, or tab")
    add("--quoting", choices=QUOTING)
    add("--sheet")
    add("--skip-rows", type=int, metavar="N", help="title rows above the table")
    add("--header", action=argparse.BooleanOptionalAction)
    add("--text-column", metavar="NAME")
    add("--label-column", metavar="NAME")
    add("--class-level", type=int, metavar="N", help="the depth of the folders that name the classes")
    add("--multi-label", choices=MULTI_LABEL, default="first")
    add("--no-merge-labels", dest="merge_labels", action="store_false", help="keep Food and food apart")
    add("--drop-class", action="append", default=[], metavar="LABEL")
    group = parser.add_argument_group("text to counts")
    add = group.add_argument
    add("--preset", choices=PRESETS)
    add("--language", metavar="NAME", help=", ".join(LANGUAGES))
    add("--no-stem", dest="stem", action="store_false")
    add_names(group, "--stop-words", about="more words to leave out")
    add("--min-df", type=int, metavar="N", help="the fewest training documents that a term must occur in")
    for flag in ("--word-pairs", "--strip-html", "--strip-headers", "--drop-empty"):
        add(flag, action="store_true")


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--n-features", type=int, metavar="N", help="default: as many as ALOFT, or the leader, finds"
    )
    parser.add_argument("--per-document", type=int, default=2, metavar="F", help="MFD's f (default: 2)")
    add_names(parser, "--ban", about="terms that are never selected")
    add_names(parser, "--pin", about="terms that are always selected")


def add_folds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--group-duplicates", action="store_true", help="keep copies of a document in one fold"
    )


def add_executor(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, metavar="N", help="local processes (default: one a core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")


def values_for(kind: Any, arguments: argparse.Namespace) -> dict[str, Any]:
    """The arguments that are named like the fields of a dataclass."""
    return {
        field.name: getattr(arguments, field.name) for field in fields(kind) if hasattr(arguments, field.name)
    }


def read_matrix(arguments: argparse.Namespace) -> tuple[Corpus, TermMatrix]:
    from fsel.corpus.vectorizing import vectorize

    corpus = open_corpus(
        arguments.corpus, ReadOptions(**values_for(ReadOptions, arguments)), download_progress
    )
    corpus = corpus.without_classes(arguments.drop_class)
    return corpus, vectorize(corpus, **values_for(Preprocessing, arguments))
