"""What a setup gives: its terms, their coverage, and their cross-validated F1."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

from fsel.corpus.model import TermMatrix
from fsel.corpus.splitting import make_folds
from fsel.evaluation.comparison import run_plan
from fsel.evaluation.plan import make_plan
from fsel.evaluation.results import Comparison
from fsel.experiment.setup import Setup
from fsel.selection.exploration import Exploration


@dataclass(frozen=True)
class Outcome:
    """Terms and coverage are over the whole corpus. F1 is Naive Bayes's, with the terms chosen afresh in each fold."""

    terms: tuple[str, ...]
    coverage: float
    micro_f1: float
    macro_f1: float

    @classmethod
    def of(cls, found: Exploration, scored: Comparison) -> "Outcome":
        (values,) = scored.values.values()
        terms = tuple(found.matrix.terms[term] for term in found.terms)
        return cls(terms, found.coverage, float(values["micro_f1"].mean()), float(values["macro_f1"].mean()))

    def terms_not_in(self, other: "Outcome") -> list[str]:
        known = set(other.terms)
        return [term for term in self.terms if term not in known]


def run_comparison(
    matrix: TermMatrix, setup: Setup, executor: Executor | None = None
) -> Iterator[Comparison]:
    """`fsel.compare` with a setup's arguments, fold by fold."""
    arguments = setup.within(matrix).compare_arguments()
    folds = make_folds(matrix, *(arguments.pop(name) for name in ("folds", "seed", "group_duplicates")))
    return run_plan(matrix, make_plan(matrix, **arguments), folds, executor)
