"""One class against the rest: balance, select three sets of terms, train nine models, weigh them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix, vstack

from fsel.classifiers.ensemble.balancing import NO_PAIRS, ClosePairs, close_pairs, prune, synthesise
from fsel.classifiers.ensemble.models import Model, fit_model
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.classifiers.ensemble.voting import shares
from fsel.errors import InputError
from fsel.selection.ranking import rank_terms
from fsel.selection.training import Training
from fsel.sparse import canonical, document_frequency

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
    seed: int
    min_df: int
    pairs: ClosePairs = NO_PAIRS

    @property
    def problems(self) -> list[int]:
        """The classes that are each learnt against the rest. Of two classes, the second is enough."""
        present = np.unique(self.codes).tolist()
        return present[1:] if len(present) == 2 else present

    @cached_property
    def vocabulary(self) -> np.ndarray:
        """A mask of the terms that occur in enough documents. Synthetic documents don't count."""
        return document_frequency(self.X) >= self.min_df


@dataclass(frozen=True, eq=False)
class Balance:
    """A record of what balancing did to one problem. Row numbers are those of `Split.X`."""

    before: tuple[int, int]  # documents in the class, and in the rest
    after: tuple[int, int]
    pruned: ClosePairs
    synthetic: csr_matrix
    note: str = ""


@dataclass(frozen=True, eq=False)
class ClassModel:
    """The fitted models of one class against the rest, with their terms and weights."""

    code: int
    balance: Balance
    terms: list[np.ndarray]  # by FEF, best first
    models: list[list[Model]]  # by classifier, then FEF
    weights: np.ndarray  # classifiers × FEFs; each row adds up to 1
    validated: bool
    approximate: bool

    def probabilities(self, X: csr_matrix) -> np.ndarray:
        """Return each model's probability that a document is in the class, as documents × classifiers × FEFs."""
        reduced = [X[:, terms] for terms in self.terms]
        each = [
            [model.probability(part) for model, part in zip(row, reduced, strict=True)] for row in self.models
        ]
        return np.moveaxis(np.array(each), 2, 0)


def split_training(
    X: csr_matrix, codes: np.ndarray, settings: EnsembleSettings, seed: int = 0, min_df: int = 1
) -> Split:
    """Set aside a stratified tenth, rounded down, then find the neighbours among the rest."""
    shuffled = np.random.default_rng(seed).permutation(len(codes))
    aside = np.zeros(len(codes), bool)
    for code, size in enumerate(np.bincount(codes)):
        aside[shuffled[codes[shuffled] == code][: int(size * VALIDATION_SHARE)]] = True
    split = Split(X[~aside], codes[~aside], np.flatnonzero(~aside), X[aside], codes[aside], seed, min_df)
    uneven = any(2 * np.count_nonzero(split.codes == code) != len(split.codes) for code in split.problems)
    return replace(split, pairs=close_pairs(split.X)) if settings.prunes and uneven else split


def balance(split: Split, code: int, settings: EnsembleSettings) -> tuple[csr_matrix, np.ndarray, Balance]:
    """Balance one class against the rest. Return the documents, their sides, and a record of what was done.

    Neither pruning nor SMOTE takes its side past the size of the other.
    """
    positive = split.codes == code
    class_is_smaller = 2 * positive.sum() <= len(positive)
    minority = positive if class_is_smaller else ~positive
    small, large = int(minority.sum()), int((~minority).sum())

    if settings.prune_distance is None:
        pruned = prune(split.pairs, ~minority, min(round(settings.prune * large), large - small))
    else:
        pruned = prune(split.pairs, ~minority, large - small, settings.prune_distance)
    kept = np.delete(np.arange(len(positive)), pruned.later)

    wanted = math.ceil(round(settings.smote * small, 9))
    wanted = min(wanted, large - len(pruned.later) - small)
    synthetic, note = split.X[:0], ""
    if wanted and small < 2:
        note = "SMOTE was skipped, since it needs two documents."
    elif wanted:
        synthetic = synthesise(split.X[minority], wanted, split.seed)

    X = canonical(vstack([split.X[kept], synthetic], format="csr", dtype=np.float64))
    sides = np.concatenate([positive[kept], np.full(synthetic.shape[0], class_is_smaller)])
    return X, sides, Balance(_side_sizes(positive), _side_sizes(sides), pruned, synthetic, note)


def fit_class(split: Split, code: int, settings: EnsembleSettings) -> ClassModel:
    # Balance the class against the rest.
    X, sides, balanced = balance(split, code, settings)

    # Select the k best terms by each FEF.
    training = Training(X, sides.astype(int), classes=np.array([0, 1]))
    allowed = split.vocabulary & (training.frequency > 0)
    if not allowed.any():
        raise InputError(
            f"No term occurs in {split.min_df} or more training documents. "
            "Lower “Fewest documents” (min_df), or add text."
        )
    k = settings.n_features_per_class
    terms = [rank_terms(training.scores(fef), allowed)[:k] for fef in settings.fefs]

    # Train each classifier on each set of terms.
    quick = settings.setting == "quick"
    reduced = [canonical(X[:, columns]) for columns in terms]
    models = [
        [fit_model(name, part, sides, quick, split.seed) for part in reduced] for name in settings.classifiers
    ]

    # Calibrate and weigh the models on the documents that were set aside.
    truth = split.codes_validation == code
    validated = min(_side_sizes(truth)) >= FEWEST_TO_WEIGH
    f1 = np.ones((len(models), len(terms)))
    for j, columns in enumerate(terms if validated else []):
        X_validation = split.X_validation[:, columns]
        for i, row in enumerate(models):
            row[j] = row[j].calibrated(X_validation, truth)
            if settings.weighted:
                f1[i, j] = _f1(truth, row[j].probability(X_validation) > 0.5)
    approximate = any(model.approximate for row in models for model in row)
    return ClassModel(code, balanced, terms, models, shares(f1), validated, approximate)


def _side_sizes(positive: np.ndarray) -> tuple[int, int]:
    return int(positive.sum()), int((~positive).sum())


def _f1(truth: np.ndarray, predicted: np.ndarray) -> float:
    return float(2 * (truth & predicted).sum() / (truth.sum() + predicted.sum()))
