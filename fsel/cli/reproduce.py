"""`fsel reproduce`."""

import argparse

from fsel.cli import options
from fsel.cli.output import print_json, print_table, showing_progress
from fsel.errors import check_choice
from fsel.files import write_output
from fsel.papers.records import Record, record_name, record_text
from fsel.papers.studies import STUDIES, reproduce
from fsel.report.papers import REPORTS
from fsel.workers import open_executor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "; ".join(f"{name}: {study.about}" for name, study in STUDIES.items())
    options.add_names(parser, "--study", default=["aloft"], help=f"default: aloft. {about}")
    options.add_names(parser, "--corpus", help="default: all of the study's")
    parser.add_argument(
        "--output",
        type=options.user_path,
        metavar="FOLDER",
        help="keep a record of each run here, fold by fold",
    )
    parser.add_argument("--json", action="store_true", help="print the records")
    options.add_executor(parser)


def run(arguments: argparse.Namespace) -> None:
    wanted = {
        study: [
            check_choice(f"corpus for {study}", name, STUDIES[study].corpora) for name in arguments.corpus
        ]
        or STUDIES[study].corpora
        for study in (check_choice("study", name, STUDIES) for name in arguments.study)
    }
    if arguments.output:
        for study, corpora in wanted.items():
            for corpus in corpora:
                options.check_output(arguments.output / record_name(study, corpus))
    records: dict[str, dict[str, Record]] = {study: {} for study in wanted}
    with open_executor(arguments.workers, arguments.scheduler) as executor:
        for study, corpora in wanted.items():
            for corpus in corpora:
                with showing_progress(f"{study} on {corpus}"):
                    for record in reproduce(study, corpus, executor):
                        records[study][corpus] = record
                        if arguments.output:
                            write_output(
                                arguments.output / record_name(study, corpus), record_text(record).encode()
                            )
    if arguments.json:
        print_json(records)
        return
    for study, by_corpus in records.items():
        report = REPORTS[study](by_corpus)
        for table in report.tables.values():
            print_table(table)
        for question, answer in report.answers.items():
            print(f"{question}\n  {answer}")
