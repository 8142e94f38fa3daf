"""`fsel keywords`."""

import argparse

from fsel.analysis.keywords.candidates import TOO_MUCH_TEXT
from fsel.analysis.keywords.finding import COLUMNS
from fsel.analysis.keywords.groupings import grouping_of
from fsel.analysis.keywords.trust import check_trust
from fsel.cli import options
from fsel.cli.findings import finding_as_json, finding_in_words
from fsel.cli.output import print_json, print_notes, records, with_progress
from fsel.csv_files import csv_bytes
from fsel.files import write_output
from fsel.report.keywords import sentences
from fsel.report.keywords.listing import Listing
from fsel.report.keywords.tables import download_table
from fsel.selection.suitability import check_presence
from fsel.study import compute
from fsel.study.spec import SETTINGS
from fsel.wording import counted, shortened

FOR_PRINTED, AGAINST_PRINTED = 10, 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_setting(parser, SETTINGS["by"])
    options.add_output(parser, "CSV", "write every keyword to this file, with its counts", required=False)


def run(arguments: argparse.Namespace) -> None:
    spec = options.spec_of(arguments)
    options.check_output(arguments.output, arguments.corpus, *arguments.plugin)
    data = options.read_data(spec)
    check_presence(data.matrix)
    grouping_of(data.matrix, spec["by"], spec["date_order"])  # a wrong column is refused before the slow work
    keywords = compute.all_keywords(data, with_progress)
    findings = check_trust(keywords) if keywords.grouping.column is None else []
    notes = [*data.notes, *filter(None, [sentences.copies(keywords), sentences.drift(keywords)])]
    if keywords.candidates.has_too_much_text:
        notes.append(TOO_MUCH_TEXT)
    if arguments.output:
        rules = with_progress(compute.rules(data, keywords))
        write_output(arguments.output, csv_bytes(download_table(keywords, rules)))
    if arguments.json:
        rows = records(keywords.table[COLUMNS])
        print_json({"keywords": rows, "findings": list(map(finding_as_json, findings)), "notes": notes})
        return
    print_notes(notes)
    listing = Listing(keywords)
    for code in range(len(keywords.grouping.names)):
        _print_class(listing, code)
    print(sentences.answer(listing))
    for finding in findings:
        print(finding_in_words(finding))
    if findings:
        print("Give those flags to fsel train, fsel compare or fsel report.")


def _print_class(listing: Listing, code: int) -> None:
    keywords = listing.keywords
    print(f"{keywords.grouping.names[code]} ({counted(keywords.counts.sizes[code], 'document')})")
    for_it, against_it = listing.sides_of_class(code, FOR_PRINTED, AGAINST_PRINTED)
    if not for_it:
        print(f"  {sentences.NO_KEYWORD}")
    for side, entries in (("for", for_it), ("against", against_it)):
        for entry in entries:
            remarks = ", ".join(filter(None, [sentences.sureness(entry.q), sentences.warning(entry)]))
            print(f"  {side:<8}{shortened(entry.term, 60):<24} {sentences.shares(entry)} ({remarks})")
    print()
