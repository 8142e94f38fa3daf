"""A `Spec`'s comparison."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import asdict
from functools import partial
from math import inf
from typing import Any

from fsel.corpus.reading import ReadOptions
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.comparison import compare_on_each, compare_on_one
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.folds import Folds
from fsel.evaluation.result import Result
from fsel.evaluation.splits import make_folds
from fsel.registry import ALL_TERMS, CLASSIFIERS, ENSEMBLE, SELECTORS, plugins, takes
from fsel.study import parts
from fsel.study.data import prepare
from fsel.study.edits import idle_edits
from fsel.study.sources import Source
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted

Corpora = Mapping[str, tuple[Source, ReadOptions]]  # by the name that each has in the tables

_ALL_TERMS_FACTOR = 4  # a classifier on every term, against one on a selection
_SMALLEST_FIT = 0.01  # in millions of counts: what even a tiny corpus costs


def compare_arguments(spec: Spec) -> dict[str, Any]:
    """Give the arguments of `fsel.compare` that say what to fit."""
    return {
        "selectors": (*spec.selectors, ALL_TERMS) if spec.comparison.all_terms else spec.selectors,
        "fefs": spec.fefs,
        "classifiers": tuple(
            ensemble_of(spec) if name == ENSEMBLE else name for name in spec.comparison.classifiers
        ),
        "n_features": spec.selection.n_features,
        "per_document": spec.selection.per_document,
        "banned": spec.selection.banned,
        "pinned": spec.selection.pinned,
        "word_list": parts.word_list(spec, *spec.selectors),
    }


def ensemble_of(spec: Spec) -> Any:
    """Build the ensemble that a Spec describes, not yet fitted."""
    spec.ensemble.check()
    return CLASSIFIERS[ENSEMBLE].load()(**asdict(spec.ensemble), random_state=spec.splits.seed)


def split_arguments(spec: Spec) -> dict[str, Any]:
    """Give the arguments of `fsel.compare` that say what to hold out, but for the test set."""
    columns = {key: spec[key] for key in ("split_column", "time_column")}
    return asdict(spec.splits) | columns | {"date_order": spec["date_order"] if spec["time_column"] else None}


def folds_of(matrix: TermMatrix, spec: Spec, *, within_training: bool = False) -> Folds:
    """Make a Spec's folds, or its single split. With a test set, the matrix is `Data.scored_matrix`."""
    return make_folds(matrix, **split_arguments(spec), within_training=within_training)


def run_comparison(
    matrix: TermMatrix, spec: Spec, cache: FoldCache | None = None, executor: Executor | None = None
) -> Iterator[Result]:
    """Run a Spec's comparison, and yield the result so far after each fold."""
    return compare_on_one(matrix, compare_arguments(spec), split_arguments(spec), executor, cache)


def run_on_corpora(
    corpora: Corpora, spec: Spec, cache: FoldCache | None = None, executor: Executor | None = None
) -> Iterator[CorporaResult]:
    """Run a Spec's comparison on several corpora. Each gets the edits whose columns and classes it has."""

    def load(source: Source, its_spec: Spec) -> tuple[TermMatrix, list[str]]:
        data = prepare(its_spec, source, lenient=True)
        idle = idle_edits(data.whole, its_spec)
        return data.matrix, data.notes + ([f"It has no column or class for {quoted(idle)}."] if idle else [])

    loaders = {
        name: partial(load, corpora[name][0], its_spec)
        for name, its_spec in spec_of_each(corpora, spec).items()
    }
    return compare_on_each(loaders, compare_arguments(spec), split_arguments(spec), executor, cache)


def spec_of_each(corpora: Corpora, spec: Spec) -> dict[str, Spec]:
    """Give each of several corpora the Spec with its own way to be read. Corrected labels are the first one's."""
    of_the_others = spec.change(relabel=(), decisions=())
    return {
        name: (of_the_others if place else spec).change(reading=reading)
        for place, (name, (_, reading)) in enumerate(corpora.items())
    }


def estimated_seconds(matrix: TermMatrix, spec: Spec) -> float:
    """Estimate a comparison's time on one core. The costs are from six corpora, and may be off severalfold."""
    if plugins(spec.fefs):
        return inf
    selectors = compare_arguments(spec)["selectors"]
    classifying = sum(CLASSIFIERS[name].cost for name in spec.comparison.classifiers)
    cost = 0.0
    for name in selectors:
        fits = len(spec.fefs) if takes(name, "fef") else 1
        cost += fits * (SELECTORS[name].cost + classifying * (_ALL_TERMS_FACTOR if name == ALL_TERMS else 1))
    folds = 1 if spec.has_single_split else min(spec.splits.folds, max(matrix.sizes.values()))
    counts = matrix.X.nnz + len(matrix.y) * len(matrix.classes) / 2  # many classes slow a fit too
    return folds * cost * (counts / 1e6 + _SMALLEST_FIT)
