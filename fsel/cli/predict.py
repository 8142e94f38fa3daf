"""`fsel predict`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from fsel.cli import options
from fsel.cli.output import print_json, print_notes
from fsel.corpus.formats.unlabelled import Batch, file_batches, folder_batches
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import FOR_UNLABELLED, ReadOptions
from fsel.errors import InputError
from fsel.files import reporting_read_errors, writing_output
from fsel.model.labelling import label_batches, new_log
from fsel.model.model import load_model
from fsel.report.labelled import write_labelled
from fsel.report.row_files import CSV, WRITERS
from fsel.settings import settings_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="from fsel train, or from the Apply page")
    parser.add_argument("file", metavar="FILE", help="the rows to label: a file, or a folder of texts")
    about = f"the file to write: {', '.join(WRITERS)} (default: CSV on standard output)"
    options.add_output(parser, "FILE", about, required=False)
    parser.add_argument("--json", action="store_true", help="print a summary as JSON; needs --output")
    group = parser.add_argument_group("reading the file (detected by default)")
    options.add_settings(group, (settings_of(ReadOptions)[key] for key in FOR_UNLABELLED))


def run(arguments: argparse.Namespace) -> None:
    output = arguments.output
    if arguments.json and not output:
        raise InputError("--json prints a summary, so the labelled rows need a file. Name one with --output.")
    options.check_output(output, arguments.file, arguments.model, *arguments.plugin)
    suffix = output.suffix.lower() if output else CSV
    if suffix not in (*WRITERS, ".txt", ""):  # the last two get CSV
        raise InputError(f"The labelled rows can't be written as {suffix}. Use one of: {', '.join(WRITERS)}.")
    model, path = load_model(arguments.model), options.user_path(arguments.file)
    log = new_log(model, path.name, ReadOptions(**{key: getattr(arguments, key) for key in FOR_UNLABELLED}))
    with writing_output(output) if output else nullcontext(sys.stdout.buffer) as stream:
        tally = write_labelled(label_batches(model, _batches(path, log), log), stream, suffix)
    if arguments.json:
        counts = {"rows": tally.rows, "blank": tally.blank, "without_terms": tally.without_terms}
        print_json(
            {"output": str(output), **counts, "labels": dict(tally.labels.most_common()), "notes": log.notes}
        )
        return
    print_notes(log.notes)
    print(tally.sentence(), file=sys.stdout if output else sys.stderr)


def _batches(path: Path, log: ReadLog) -> Iterator[Batch]:
    with reporting_read_errors(path):
        if path.is_dir():
            yield from folder_batches(path, log)
            return
        with path.open("rb") as stream:
            if not stream.seekable():
                raise InputError(
                    f"{path} is a pipe, and its start has to be read twice. Save it as a file first."
                )
            yield from file_batches(stream, log)
