"""`fsel compare` on several corpora."""

import argparse
import os
from pathlib import Path

from fsel.cli.output import print_json, print_notes, print_table, records, with_progress
from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.corpus.loading import not_found
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.fold_cache import FoldCache
from fsel.report.standings import standings_caption, standings_table
from fsel.study import compute
from fsel.study.sources import named_source
from fsel.study.spec import Spec
from fsel.wording import quoted
from fsel.workers import open_executor


def compare(arguments: argparse.Namespace, spec: Spec, cache: FoldCache | None) -> CorporaResult:
    """Run the comparison on each corpus that the command names."""
    if spec.hold_out.test:
        raise InputError(
            "--test goes with one corpus. For several, mark the test rows and give --split-column."
        )
    if spec["relabel"]:
        raise InputError("--relabel names the rows of one corpus. Leave it out, or name only that corpus.")
    corpora = {
        name: (named_source(given), ReadOptions() if given in CATALOGUE else spec.corpus.reading)
        for name, given in _named(arguments.corpus).items()
    }
    with open_executor(arguments.workers, arguments.scheduler) as executor:
        result = with_progress(compute.comparison_on_several(corpora, spec, cache), executor)
    return result.testing(spec.verdict.tested)


def _named(sources: list[str]) -> dict[str, str]:
    """Check the corpora, and name each for the tables: a file by its name, or by its path if two share a name."""
    seen = set()
    for source in sources:
        path = os.path.expanduser(source)
        if source not in CATALOGUE and not os.path.exists(path):
            raise not_found(source)
        place = source if source in CATALOGUE else os.path.realpath(path)
        if place in seen:
            raise InputError(
                f"{quoted([source])} is named twice, and would count as two corpora. Name it once."
            )
        seen.add(place)
    names = [Path(source).name for source in sources]
    return {
        name if name and names.count(name) == 1 else source: source
        for name, source in zip(names, sources, strict=True)
    }


def print_result(result: CorporaResult, measure: str, notes: list[str], as_json: bool) -> None:
    notes = [*result.notes, *notes]
    if as_json:
        tables = {name: records(getattr(result, name)) for name in ("folds", "summary", "tests")}
        together = {"ranks": records(result.ranks(measure)), "verdict": result.verdict(measure)}
        print_json(tables | together | {"notes": notes})
        return
    print_notes(notes)
    for standings in result.standings(measure):
        print(standings.title)
        print_table(standings_table(standings))
        if standings.has_rivals and standings.ranking.has_enough_corpora:
            print(f"The critical difference is {standings.ranking.critical_difference:.2f} ranks.", end=" ")
        print(standings.verdict(), end="\n\n")
    print(standings_caption(standings))
