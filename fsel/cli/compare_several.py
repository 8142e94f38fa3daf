"""`fsel compare` on several corpora."""

import argparse
import os
from pathlib import Path

from fsel.cli.output import print_json, print_notes, print_table, records, showing_progress
from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.corpus.loading import not_found
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.fold_cache import FoldCache
from fsel.report.standings import standings_caption, standings_table
from fsel.study.corpora import run_on_corpora
from fsel.study.sources import named_source
from fsel.study.spec import Spec
from fsel.wording import quoted
from fsel.workers import open_executor


def compare_on_each(arguments: argparse.Namespace, spec: Spec, cache: FoldCache | None) -> CorporaResult:
    if spec.hold_out.test:
        raise InputError(
            "--test goes with one corpus. For several, mark the test rows and give --split-column."
        )
    corpora = {
        name: (named_source(given), ReadOptions() if given in CATALOGUE else spec.corpus.reading)
        for name, given in _named(arguments.corpus).items()
    }
    with open_executor(arguments.workers, arguments.scheduler) as executor, showing_progress("Corpora"):
        *_, result = run_on_corpora(corpora, spec, cache, executor)
    return result.testing(spec.verdict.tested)


def _named(sources: list[str]) -> dict[str, str]:
    """A file goes by its name, or by its path where two have one name. All are checked before any work is done."""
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
