"""A whole fitted ensemble."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from fsel.classifiers.ensemble.problems import ClassModel, Split, fit_class
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.classifiers.ensemble.voting import Votes, vote
from fsel.classifiers.rbf_svm import APPROXIMATED
from fsel.wording import quoted
from fsel.workers import run_all


@dataclass(frozen=True, eq=False)
class Ensemble:
    codes: np.ndarray  # the classes that had training documents
    models: list[ClassModel]

    @property
    def terms(self) -> np.ndarray:
        """The distinct columns that any model uses."""
        return np.unique(np.concatenate([terms for model in self.models for terms in model.terms]))

    def votes(self, X: csr_matrix) -> Votes:
        outputs = {model.code: (model.probabilities(X), model.weights) for model in self.models}
        return vote(self.codes, outputs)

    def notes(self, classes: Sequence[object]) -> list[str]:
        """Return a note for each stage that could not run as described."""
        notes = [f"For {quoted([classes[m.code]])}, {m.balance.note}" for m in self.models if m.balance.note]
        if unweighted := [classes[model.code] for model in self.models if not model.validated]:
            notes.append(
                f"Too few documents to weigh the models of {quoted(unweighted)}, so their weights are equal."
            )
        if any(model.approximate for model in self.models):
            notes.append(APPROXIMATED)
        return notes


def fit_ensemble(split: Split, settings: EnsembleSettings, executor: Executor | None) -> Ensemble:
    models = run_all(executor, [partial(fit_class, split, code, settings) for code in split.problems])
    return Ensemble(np.unique(split.codes), sorted(models, key=lambda model: model.code))


def fit_and_vote(
    split: Split, settings: EnsembleSettings, X: csr_matrix, executor: Executor | None
) -> tuple[Ensemble, Votes]:
    """Fit an ensemble, and return it with its votes on ``X``.

    This takes far less memory than `fit_ensemble`, since a class's models are let go once they have voted.
    """
    tasks = [partial(_fit_and_apply, split, code, settings, X) for code in split.problems]
    fitted = sorted(run_all(executor, tasks), key=lambda pair: pair[0].code)
    ensemble = Ensemble(np.unique(split.codes), [model for model, _ in fitted])
    outputs = {model.code: (probabilities, model.weights) for model, probabilities in fitted}
    return ensemble, vote(ensemble.codes, outputs)


def _fit_and_apply(
    split: Split, code: int, settings: EnsembleSettings, X: csr_matrix
) -> tuple[ClassModel, np.ndarray]:
    model = fit_class(split, code, settings)
    return replace(model, models=[]), model.probabilities(X)
