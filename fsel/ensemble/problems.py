"""One class against the rest: balance, select three sets of terms, train nine models, weigh them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix, vstack

from fsel.ensemble.balancing import NO_PAIRS, ClosePairs, close_pairs, prune, synthesise
from fsel.ensemble.models import Model, fit_model
from fsel.ensemble.settings import EnsembleSettings
from fsel.errors import InputError
from fsel.evaluation.metrics import by_class, confusion
from fsel.selection.counts import count_classes
from fsel.selection.fefs import score
from fsel.selection.ranking import rank_terms
from fsel.sparse import canonical

VALIDATION_SHARE = 0.1
FEWEST_TO_WEIGH = 2  # validation documents on each side


@dataclass(frozen=True, eq=False)
class Split:
    """The training documents, less a tenth set aside to weigh the models. Shared by all classes."""

    X: csr_matrix
    codes: np.ndarray
    rows: np.ndarray  # the place of each row of X among the training documents
    X_validation: csr_matrix
    codes_validation: np.ndarray
    pairs: ClosePairs

    @property
    def problems(self) -> list[int]:
        """The classes that get a problem. With two, the second's is enough."""
        present = np.unique(self.codes).tolist()
        return present[1:] if len(present) == 2 else present

    @cached_property
    def frequency(self) -> np.ndarray:
        return np.bincount(self.X.indices, minlength=self.X.shape[1])


@dataclass(frozen=True, eq=False)
class Balance:
    """What balancing did to one problem. Row numbers are those of `Split.X`."""

    before: tuple[int, int]  # documents in the class, and in the rest
    after: tuple[int, int]
    pruned: ClosePairs
    synthetic: csr_matrix
    note: str = ""


@dataclass(frozen=True, eq=False)
class ClassModel:
    code: int
    balance: Balance
    terms: list[np.ndarray]  # by FEF, best first
    models: list[list[Model]]  # by classifier, then FEF
    weights: np.ndarray  # classifiers × FEFs; each row adds up to 1
    validated: bool
    approximate: bool

    def probabilities(self, X: csr_matrix) -> np.ndarray:
        """Documents × classifiers × FEFs."""
        reduced = [X[:, terms] for terms in self.terms]
        each = [
            [model.probability(part) for model, part in zip(row, reduced, strict=True)] for row in self.models
        ]
        return np.moveaxis(np.array(each), 2, 0)


def split_training(X: csr_matrix, codes: np.ndarray, settings: EnsembleSettings) -> Split:
    """Set aside a stratified tenth, rounded down, then find the neighbours among the rest."""
    shuffled = np.random.default_rng(settings.seed).permutation(len(codes))
    aside = np.zeros(len(codes), bool)
    for code, size in enumerate(np.bincount(codes)):
        aside[shuffled[codes[shuffled] == code][: int(size * VALIDATION_SHARE)]] = True
    split = Split(X[~aside], codes[~aside], np.flatnonzero(~aside), X[aside], codes[aside], NO_PAIRS)
    uneven = any(2 * np.count_nonzero(split.codes == code) != len(split.codes) for code in split.problems)
    return replace(split, pairs=close_pairs(split.X)) if settings.prunes and uneven else split


def balance(split: Split, code: int, settings: EnsembleSettings) -> tuple[csr_matrix, np.ndarray, Balance]:
    """The balanced documents and their sides. Neither step takes its side past the size of the other."""
    positive = split.codes == code
    minority = positive if 2 * positive.sum() <= len(positive) else ~positive
    small, large = int(minority.sum()), int((~minority).sum())
    if settings.prune_distance is None:
        pruned = prune(split.pairs, ~minority, min(round(settings.prune * large), large - small))
    else:
        pruned = prune(split.pairs, ~minority, large - small, settings.prune_distance)
    wanted = min(int(np.ceil(round(settings.smote * small, 9))), large - len(pruned.later) - small)
    note = "SMOTE was skipped, since it needs two documents." if wanted and small < 2 else ""
    synthetic = synthesise(split.X[minority], wanted, settings.seed) if wanted and not note else split.X[:0]
    kept = np.delete(np.arange(len(positive)), pruned.later)
    X = canonical(vstack([split.X[kept], synthetic], format="csr", dtype=np.float64))
    sides = np.append(positive[kept], np.full(synthetic.shape[0], positive[minority][0]))
    before, after = ((int(side.sum()), int((~side).sum())) for side in (positive, sides))
    return X, sides, Balance(before, after, pruned, synthetic, note)


def fit_class(split: Split, code: int, settings: EnsembleSettings) -> ClassModel:
    X, sides, balanced = balance(split, code, settings)
    counts = count_classes(X, sides.astype(int), 2)
    allowed = (split.frequency >= settings.min_df) & (
        counts.frequency > 0
    )  # real documents set the vocabulary
    if not allowed.any():
        raise InputError(
            f"No term occurs in {settings.min_df} or more training documents. Lower min_df, or add text."
        )
    terms = [
        rank_terms(score(counts, fef), allowed)[: settings.n_features_per_class] for fef in settings.fefs
    ]
    reduced = [canonical(X[:, columns]) for columns in terms]
    models = [[fit_model(name, part, sides, settings) for part in reduced] for name in settings.classifiers]

    truth = split.codes_validation == code
    validated = bool(min(truth.sum(), (~truth).sum()) >= FEWEST_TO_WEIGH)
    f1 = np.ones((len(models), len(terms)))
    if validated:
        checks = [split.X_validation[:, columns] for columns in terms]
        models = [
            [model.calibrated(part, truth) for model, part in zip(row, checks, strict=True)] for row in models
        ]
        if settings.weighted:
            f1[:] = [
                [_f1(truth, m.probability(part)) for m, part in zip(row, checks, strict=True)]
                for row in models
            ]
    approximate = any(model.approximate for row in models for model in row)
    return ClassModel(code, balanced, terms, models, shares(f1), validated, approximate)


def shares(f1: np.ndarray) -> np.ndarray:
    """Each row scaled to add up to 1. A row of zeros gets equal shares."""
    f1 = np.where(f1.sum(axis=1, keepdims=True) > 0, f1, 1.0)
    return f1 / f1.sum(axis=1, keepdims=True)


def _f1(truth: np.ndarray, probability: np.ndarray) -> float:
    return float(by_class(confusion(truth, probability > 0.5, 2))[2][1])
