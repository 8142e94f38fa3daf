"""`fsel inspect`."""

import argparse
import shlex
import sys

from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.trust import check_trust
from fsel.cli import options
from fsel.cli.findings import finding_as_json, finding_in_words
from fsel.cli.output import print_json, print_notes, with_progress
from fsel.study import compute
from fsel.study.data import Data

add_arguments = options.add_corpus


def run(arguments: argparse.Namespace) -> None:
    data = options.read_data(options.spec_of(arguments))
    corpus, matrix, notes = data.corpus, data.matrix, data.notes
    findings = compute.health(data).result() + check_trust(_keywords(data))
    decided = {name: decision.value for name, decision in corpus.decisions.items()}
    decided |= {"language": matrix.preprocessing.language, "min_df": matrix.min_df}
    if arguments.json:
        print_json(
            {
                "documents": len(matrix.y),
                "classes": matrix.sizes,
                "terms": len(matrix.terms),
                "notes": notes,
                "findings": [finding_as_json(finding) for finding in findings],
                "decisions": decided,
            }
        )
        return
    print(f"{len(matrix.y):,} documents, {len(matrix.classes)} classes, {len(matrix.terms):,} terms\n")
    for label, size in matrix.sizes.items():
        print(f"{size:>9,}  {label}")
    print(
        "\nRead with: "
        + ", ".join(f"{name}={value!r}" for name, value in decided.items() if value is not None)
    )
    print_notes(notes, sys.stdout)
    if decision := corpus.decisions.get("label_column"):
        for name, values in decision.close.items():
            print(f"  --label-column {shlex.quote(name)} has {values}.")
    for finding in findings:
        print(f"Health: {finding_in_words(finding)}")


def _keywords(data: Data) -> Keywords:
    """Find the keywords. The phrases of a large corpus, and so its boilerplate, are left to `fsel keywords`."""
    if data.is_large:
        return compute.keywords(data, compute.words(data).result()).result()
    return compute.all_keywords(data, with_progress)
