"""A `Spec`'s comparison on each of several corpora."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import replace

from fsel import progress
from fsel.corpus.reading import ReadOptions
from fsel.evaluation.across_corpora import CorporaResult, on_each_corpus
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.result import Result
from fsel.study.comparing import run_comparison
from fsel.study.counting import count_terms, drop_classes, for_corpus, for_matrix
from fsel.study.sources import Source
from fsel.study.spec import Spec
from fsel.wording import quoted


def run_on_corpora(
    corpora: Mapping[str, tuple[Source, ReadOptions]],
    spec: Spec,
    cache: FoldCache | None,
    executor: Executor | None = None,
) -> Iterator[CorporaResult]:
    """One corpus is in memory at a time. A ban, a pin or a dropped class acts on the corpora that have it."""

    def run(name: str) -> Result:
        source, reading = corpora[name]
        with progress.part(0, 1, 20):
            whole = source.read(reading)
            own = for_corpus(spec, whole)
            corpus = drop_classes(whole, own)
            matrix = count_terms(corpus, own)
        own = for_matrix(own, matrix)
        with progress.part(1, 19, 20):
            *_, result = run_comparison(matrix, own, executor, cache)
        return replace(result, notes=(*corpus.notes, *matrix.notes, *_unused(spec, own), *result.notes))

    return on_each_corpus(list(corpora), run)


def _unused(asked: Spec, in_force: Spec) -> list[str]:
    lists = {"banned": "ban", "pinned": "pin", "drop_classes": "drop"}
    absent = {verb: [item for item in asked[key] if item not in in_force[key]] for key, verb in lists.items()}
    return [f"It has no {quoted(items)} to {verb}." for verb, items in absent.items() if items]
