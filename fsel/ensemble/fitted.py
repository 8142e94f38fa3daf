"""A whole fitted ensemble."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from fsel.ensemble.problems import ClassModel, Split, fit_class
from fsel.ensemble.settings import EnsembleSettings
from fsel.ensemble.svm import EXACT_ROWS, LANDMARKS
from fsel.ensemble.voting import Votes, vote
from fsel.evaluation.executors import run_all
from fsel.wording import quoted

APPROXIMATED = (
    f"Past {EXACT_ROWS:,} distinct training documents the RBF kernel is approximated "
    f"(Nyström, {LANDMARKS:,} landmarks), and it was here."
)


@dataclass(frozen=True, eq=False)
class Ensemble:
    codes: np.ndarray  # the classes that had training documents
    models: list[ClassModel]

    @property
    def terms(self) -> np.ndarray:
        """The distinct columns that any model uses."""
        return np.unique(np.concatenate([terms for model in self.models for terms in model.terms]))

    def votes(self, X: csr_matrix) -> Votes:
        return vote(
            self.codes, {model.code: (model.probabilities(X), model.weights) for model in self.models}
        )


def fit_classes(split: Split, settings: EnsembleSettings, executor: Executor | None) -> Iterator[ClassModel]:
    """Each class's model as it is finished."""
    return run_all(executor, deque(partial(fit_class, split, code, settings) for code in split.problems))


def assemble(split: Split, models: Sequence[ClassModel]) -> Ensemble:
    return Ensemble(np.unique(split.codes), sorted(models, key=lambda model: model.code))


def fitting_notes(models: Sequence[ClassModel], classes: Sequence[object]) -> list[str]:
    """Where a stage could not run as described."""
    models = sorted(models, key=lambda model: model.code)
    notes = [f"For {quoted([classes[m.code]])}, {m.balance.note}" for m in models if m.balance.note]
    if unweighted := [classes[model.code] for model in models if not model.validated]:
        notes.append(
            f"Too few documents to weigh the models of {quoted(unweighted)}, so their weights are equal."
        )
    return [*notes, APPROXIMATED] if any(model.approximate for model in models) else notes
