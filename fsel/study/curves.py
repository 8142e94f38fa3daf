"""A `Spec`'s curve of the score against the number of terms."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace

from fsel.evaluation.driver import cross_validate
from fsel.evaluation.plan import Candidate, plan_comparison
from fsel.evaluation.result import Result
from fsel.registry import PRUNE, SELECTORS
from fsel.selection.base import adds_in_order
from fsel.study.comparing import compare_arguments, estimated_seconds, folds_of
from fsel.study.sections import MOST_TERMS, HoldOutSettings
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix

MOST_IF_SLOW = 1_000  # terms that a slow selector is taken to
# Sizes in each power of ten. The fine ones are for where a size costs next to nothing.
_FINE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
_COARSE = (1, 2, 5)


def run_curve(matrix: TermMatrix, spec: Spec, executor: Executor | None = None) -> Iterator[Result]:
    """Score each selector at many sizes. A size is chosen from the result, so test documents play no part."""
    fine, coarse = (round_sizes(steps, len(matrix.terms)) for steps in (_FINE, _COARSE))

    def is_affordable(candidate: Candidate) -> bool:
        size = candidate.key.size
        if size is None:
            return True
        if stops_early(candidate.key.selector) and size > MOST_IF_SLOW:
            return False
        return size in coarse or (adds_in_order(candidate.selector) and candidate.key.classifier == "nb")

    arguments = compare_arguments(spec)
    arguments["n_features"] = fine
    planned = plan_comparison(matrix, **arguments)
    # Nothing is tested along a curve, so no candidate needs a leader.
    candidates = [replace(candidate, leader=None) for candidate in planned if is_affordable(candidate)]
    return cross_validate(matrix, [candidates], folds_of(matrix, spec, within_training=True), executor)


def stops_early(selector: str) -> bool:
    """Tell whether a curve takes a selector only to `MOST_IF_SLOW` terms. Pruning passes every size anyway."""
    return SELECTORS[selector].slow and selector != PRUNE


def round_sizes(steps: tuple[float, ...], n_terms: int) -> list[int]:
    """List round numbers of terms, with these steps in each power of ten.

    >>> round_sizes((1, 2, 5), 130)
    [2, 5, 10, 20, 50, 100, 130]
    """
    largest = min(n_terms, MOST_TERMS)
    sizes = {round(step * 10**power) for power in range(6) for step in steps}
    return sorted({size for size in sizes if 2 <= size < largest} | {largest})


def estimated_curve_seconds(matrix: TermMatrix, spec: Spec) -> float:
    """Estimate a curve's time. Naive Bayes follows a selector through its sizes, and others are fitted at each."""
    fits = 1 if spec.comparison.classifiers == ("nb",) else len(round_sizes(_COARSE, len(matrix.terms)))
    return fits * estimated_seconds(matrix, replace(spec, hold_out=HoldOutSettings()))
