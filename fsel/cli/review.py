"""`fsel review`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_notes, print_table, records, with_progress
from fsel.csv_files import csv_bytes
from fsel.files import write_output
from fsel.report.review.tables import doubts_table
from fsel.study import compute
from fsel.study.spec import SETTINGS
from fsel.wording import counted, shortened

ROWS_PRINTED = 15


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_setting(parser, SETTINGS["banned"])
    options.add_output(parser, "CSV", "write the whole list to this file, with the texts", required=False)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    options.check_output(arguments.output, arguments.corpus, *arguments.plugin)
    data = options.read_data(spec)
    table = doubts_table(with_progress(compute.doubts(data)))
    if arguments.output:
        write_output(arguments.output, csv_bytes(table))
    if arguments.json:
        print_json({"doubtful": records(table), "notes": data.notes})
        return
    print_notes(data.notes)
    first = table.head(ROWS_PRINTED)
    print_table(first.assign(text=[shortened(text, 70) for text in first.text]))
    print(
        f"A model that never saw them disagrees with {len(table):,} of {counted(len(data.matrix.y), 'label')}. "
        "Many of those are its own mistakes, so read a text before you give --relabel ROW=CLASS."
    )
