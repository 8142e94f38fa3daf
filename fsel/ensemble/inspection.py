"""The ensemble laid open: each class's terms, and one fold's fitted models to look inside."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace

import numpy as np

from fsel.corpus.model import TermMatrix
from fsel.ensemble.baselines import GLOBAL_FEF
from fsel.ensemble.fitted import Ensemble, assemble, fit_classes
from fsel.ensemble.problems import Split, split_training
from fsel.ensemble.settings import EnsembleSettings
from fsel.selection.selectors import class_rankings
from fsel.selection.training import Training


@dataclass(frozen=True, eq=False)
class ClassTerms:
    """Each class's k best terms against the rest, over the whole corpus and before balancing."""

    by_fef: dict[str, dict[int, np.ndarray]]
    sharers: Counter[int]  # for each term, how many classes have it under some FEF
    served: np.ndarray  # for each class, how many of the global top k are most common in it

    def of_class(self, code: int) -> set[int]:
        return {term for rankings in self.by_fef.values() for term in rankings[code].tolist()}


def class_terms(training: Training, k: int, fefs: tuple[str, ...]) -> ClassTerms:
    by_fef = {
        fef: {code: ranking[:k].copy() for code, ranking in class_rankings(training, fef).items()}
        for fef in fefs
    }
    rates = training.counts.present[:, training.ranking(GLOBAL_FEF)[:k]] / training.counts.sizes[:, None]
    found = ClassTerms(by_fef, Counter(), np.bincount(rates.argmax(axis=0), minlength=len(training.classes)))
    for code in range(len(training.classes)):
        found.sharers.update(found.of_class(code))
    return found


@dataclass(frozen=True, eq=False)
class FittedFold:
    progress: float
    held_out: np.ndarray
    split: Split  # with its rows numbered as in the whole matrix
    ensemble: Ensemble | None = None  # once every class is fitted


def fit_fold(
    matrix: TermMatrix, settings: EnsembleSettings, held_out: np.ndarray, executor: Executor
) -> Iterator[FittedFold]:
    """Fit on all but ``held_out``, reporting after each class."""
    settings = replace(settings, min_df=matrix.min_df)
    kept = np.delete(np.arange(len(matrix.y)), held_out)
    split = executor.submit(split_training, matrix.X[kept], matrix.codes[kept], settings).result()
    shown, models = replace(split, rows=kept[split.rows]), []
    for model in fit_classes(split, settings, executor):
        models.append(model)
        done = len(models) == len(split.problems)
        yield FittedFold(
            len(models) / len(split.problems), held_out, shown, assemble(split, models) if done else None
        )


def estimated_seconds(matrix: TermMatrix, settings: EnsembleSettings, *, baselines: bool = False) -> float:
    """CPU seconds for one fold, to within a factor of about two. The constants are from the benchmark corpora."""
    documents, classes = len(matrix.y), len(matrix.classes)
    problems = (1 if classes == 2 else classes) * len(settings.fefs)
    neighbours = 1e-8 * documents**2 * (settings.prunes and len(set(matrix.sizes.values())) + classes > 3)
    if settings.setting == "quick":
        return (
            neighbours
            + problems * (0.04 + 1.2e-5 * documents)
            + baselines * (0.5 + 4e-5 * documents * classes)
        )
    return neighbours + (problems + baselines * (2 + classes / 2)) * (0.1 + 1.4e-6 * documents**1.5)
