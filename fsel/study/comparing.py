"""A `Spec`'s comparison, and its curves of F1 against the number of terms."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import asdict, replace
from typing import Any

from fsel.evaluation.driver import cross_validate
from fsel.evaluation.plan import plan_comparison
from fsel.evaluation.result import Key, Result
from fsel.evaluation.splits import Folds, make_folds
from fsel.registry import ALL_TERMS, CLASSIFIERS, ENSEMBLE, SELECTORS, takes
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix

_ALL_TERMS_FACTOR = 4  # a classifier on every term, against one on a selection
_SMALLEST_FIT = 0.01  # in millions of counts: what even a tiny corpus costs


def compare_arguments(spec: Spec) -> dict[str, Any]:
    """The arguments of `fsel.compare` that say what to fit."""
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
    spec.ensemble.check()
    return CLASSIFIERS[ENSEMBLE].load()(**asdict(spec.ensemble), random_state=spec.splits.seed)


def folds_of(matrix: TermMatrix, spec: Spec) -> Folds:
    return make_folds(matrix, **asdict(spec.splits))


def run_comparison(matrix: TermMatrix, spec: Spec, executor: Executor | None = None) -> Iterator[Result]:
    """`fsel.compare`, fold by fold."""
    candidates = plan_comparison(matrix, **compare_arguments(spec))
    return cross_validate(matrix, [candidates], folds_of(matrix, spec), executor)


def estimated_seconds(matrix: TermMatrix, spec: Spec) -> float:
    """Roughly how long a comparison takes on one core. The costs are from six corpora, and may be off severalfold."""
    selectors = compare_arguments(spec)["selectors"]
    classifying = sum(CLASSIFIERS[name].cost for name in spec.comparison.classifiers)
    cost = 0.0
    for name in selectors:
        fits = len(spec.fefs) if takes(name, "fef") else 1
        cost += fits * (SELECTORS[name].cost + classifying * (_ALL_TERMS_FACTOR if name == ALL_TERMS else 1))
    folds = min(spec.splits.folds, max(matrix.sizes.values()))
    counts = matrix.X.nnz + len(matrix.y) * len(matrix.classes) / 2  # many classes slow a fit too
    return folds * cost * (counts / 1e6 + _SMALLEST_FIT)


def run_curve(matrix: TermMatrix, spec: Spec, executor: Executor | None = None) -> Iterator[Result]:
    """The first selector at sizes that double from 2 up to every term."""
    doubling = [2**power for power in range(1, len(matrix.terms).bit_length())]
    fewest = len(matrix.columns(spec.selection.pinned))
    sizes = sorted({max(size, fewest) for size in (*doubling, len(matrix.terms))})
    return _first_terms(matrix, spec, sizes, executor)


def fewest_to_match(
    matrix: TermMatrix, spec: Spec, target: float, executor: Executor | None = None
) -> int | None:
    """The fewest of the first selector's n terms whose mean micro-F1 reaches ``target``."""
    *_, curve = _first_terms(matrix, spec, list(range(1, spec["n_features"] + 1)), executor)
    enough = [
        size for size, values in enumerate(curve.values.values(), 1) if values["micro_f1"].mean() >= target
    ]
    return enough[0] if enough else None


def _first_terms(
    matrix: TermMatrix, spec: Spec, sizes: list[int], executor: Executor | None
) -> Iterator[Result]:
    """The selector is fitted once a fold, at the largest size, and judged on its first terms."""
    largest = plan_comparison(matrix, **compare_arguments(spec.change(n_features=sizes[-1])))[0]
    candidates = [
        replace(largest, key=Key(str(size), largest.key.fef, largest.key.classifier), first_terms=size)
        for size in sizes
    ]
    return cross_validate(matrix, [candidates], folds_of(matrix, spec), executor)
