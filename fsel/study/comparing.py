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
from fsel.study.data import prepare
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
    }


def ensemble_of(spec: Spec) -> Any:
    """Build the ensemble that a Spec describes, not yet fitted."""
    spec.ensemble.check()
    return CLASSIFIERS[ENSEMBLE].load()(**asdict(spec.ensemble), random_state=spec.splits.seed)


def split_arguments(spec: Spec) -> dict[str, Any]:
    """Give the arguments of `fsel.compare` that say what to hold out, but for the test set."""
    return asdict(spec.splits) | {key: spec[key] for key in ("split_column", "time_column", "date_order")}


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
    """Run a Spec's comparison on several corpora. A class is dropped from those that have it."""

    def load(source: Source, reading: ReadOptions) -> tuple[TermMatrix, list[str]]:
        data = prepare(spec.change(reading=reading), source, lenient=True)
        absent = [name for name in spec["drop_classes"] if name not in data.spec["drop_classes"]]
        return data.matrix, data.notes + ([f"It has no {quoted(absent)} to drop."] if absent else [])

    loaders = {name: partial(load, *corpus) for name, corpus in corpora.items()}
    return compare_on_each(loaders, compare_arguments(spec), split_arguments(spec), executor, cache)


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
