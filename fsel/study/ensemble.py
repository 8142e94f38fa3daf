"""A `Spec`'s ensemble: cross-validated, as one fold's fitted models to look inside, and as each class's terms."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from fsel import progress
from fsel.classifiers.ensemble.fitted import Ensemble, fit_ensemble
from fsel.classifiers.ensemble.problems import Split, split_training
from fsel.classifiers.ensemble.settings import EnsembleSettings
from fsel.classifiers.forest import RandomForest
from fsel.classifiers.rbf_svm import MulticlassRbfSvm
from fsel.errors import InputError, check_choice
from fsel.evaluation.driver import cross_validate
from fsel.evaluation.keys import Key
from fsel.evaluation.plan import Candidate
from fsel.evaluation.result import Result
from fsel.registry import CLASSIFIERS, ENSEMBLE
from fsel.selection.all_terms import AllTerms
from fsel.selection.class_specific import class_rankings
from fsel.selection.memory import training_of
from fsel.selection.suitability import check_presence, check_size
from fsel.selection.variable_ranking import VariableRanking
from fsel.sparse import without_columns
from fsel.study.comparing import ensemble_of, folds_of
from fsel.study.spec import Spec
from fsel.study.sweeps import SWEEP_FOLDS, SWEEPS, WHOLE
from fsel.text.matrix import TermMatrix
from fsel.workers import run_all

BASELINES = ("knn", "rf", "svm", "nb", "lr")  # the paper's, each on the terms that rank best over all classes
GLOBAL_FEF = "chi"  # the paper names none
FOLLOWED = 1_000  # held-out documents whose votes are counted


def variants(spec: Spec) -> dict[str, EnsembleSettings]:
    """List the ensembles to score, by name: those of the Spec's sweep, or else only its own."""
    if spec.trial.sweep is None:
        return {WHOLE: spec.ensemble}
    return SWEEPS[check_choice("sweep", spec.trial.sweep, SWEEPS)](spec.ensemble)


def run_ensemble(matrix: TermMatrix, spec: Spec, executor: Executor | None = None) -> Iterator[Result]:
    """Score the ensemble against its baselines, or each variant of a sweep, fold by fold.

    In a result's keys, the selector is a variant's name, or a baseline's size: "k" or "used".
    """
    _check(matrix, spec)
    banned = _banned(matrix, spec)
    groups = []
    for name, settings in variants(spec).items():
        ensemble = ensemble_of(replace(spec, ensemble=settings)).set_params(min_df=matrix.min_df)
        groups.append([Candidate(Key(name, "", ENSEMBLE), AllTerms(banned=banned), ensemble)])
    if spec.trial.sweep:
        return cross_validate(matrix, groups, folds_of(matrix, spec), executor, SWEEP_FOLDS)
    if spec.trial.baselines:
        groups[0] += _baselines(spec, banned, leader=groups[0][0].key)
    return cross_validate(matrix, groups, folds_of(matrix, spec), executor)


def _baselines(spec: Spec, banned: tuple[int, ...], leader: Key) -> list[Candidate]:
    """Plan each baseline on k terms, and on as many as the ensemble used. The SVM and forest follow its setting."""
    quick = spec.ensemble.setting == "quick"
    classifiers = {name: CLASSIFIERS[name].load()() for name in BASELINES}
    classifiers["rf"] = RandomForest(quick, spec.splits.seed)
    if not quick:
        classifiers["svm"] = MulticlassRbfSvm(spec.splits.seed)
    selectors = {
        "k": VariableRanking(GLOBAL_FEF, spec.ensemble.n_features_per_class, banned=banned),
        "used": VariableRanking(GLOBAL_FEF, banned=banned),
    }
    return [
        Candidate(Key(size, GLOBAL_FEF, name), selector, classifier, leader)
        for name, classifier in classifiers.items()
        for size, selector in selectors.items()
    ]


@dataclass(frozen=True, eq=False)
class FittedFold:
    """The ensemble of one fold, with the documents that it was and wasn't trained on."""

    ensemble: Ensemble
    split: Split  # with its rows numbered as in the whole matrix
    held_out: np.ndarray  # the first of them
    claims: np.ndarray  # for each of those, how many classes claim it


def fit_first_fold(matrix: TermMatrix, spec: Spec, executor: Executor | None = None) -> Iterator[FittedFold]:
    _check(matrix, spec)
    X = without_columns(matrix.X, _banned(matrix, spec))
    fold = folds_of(matrix, spec).folds[0]
    rows = np.delete(np.arange(len(matrix.y)), fold.unseen)
    task = partial(
        split_training, X[rows], matrix.codes[rows], spec.ensemble, spec.splits.seed, matrix.min_df
    )
    with progress.part(0, 1, 10):
        (split,) = run_all(executor, [task])
    with progress.part(1, 9, 10):
        ensemble = fit_ensemble(split, spec.ensemble, executor)
    followed = fold.held_out[:FOLLOWED]
    claims = ensemble.votes(X[followed]).claims.sum(axis=1)
    yield FittedFold(ensemble, replace(split, rows=rows[split.rows]), followed, claims)


@dataclass(frozen=True, eq=False)
class ClassTerms:
    """Each class's k best terms against the rest, over the whole corpus and before balancing."""

    by_fef: dict[str, dict[int, np.ndarray]]
    n_classes_with: Counter[int]  # for each term, how many classes have it under some FEF
    global_terms: np.ndarray  # for each class, how many of the global top k are most common in it

    def of_class(self, code: int) -> set[int]:
        return {term for rankings in self.by_fef.values() for term in rankings[code].tolist()}


def class_terms(matrix: TermMatrix, spec: Spec) -> ClassTerms:
    """Rank each class's terms against the rest, under each of the ensemble's FEFs."""
    spec.ensemble.check()
    check_presence(matrix)
    training, k = training_of(matrix), spec.ensemble.n_features_per_class
    counts, allowed = training.counts, training.vocabulary
    allowed[list(_banned(matrix, spec))] = False
    by_fef = {}
    for done, fef in enumerate(spec.ensemble.fefs):
        progress.report(done / len(spec.ensemble.fefs))
        rankings = class_rankings(training, fef, allowed)
        by_fef[fef] = {code: ranking[:k].copy() for code, ranking in rankings.items()}
    rates = counts.present[:, training.ranking(GLOBAL_FEF, allowed)[:k]] / counts.sizes[:, None]
    terms = ClassTerms(by_fef, Counter(), np.bincount(rates.argmax(axis=0), minlength=len(matrix.classes)))
    for code in range(len(matrix.classes)):
        terms.n_classes_with.update(terms.of_class(code))
    return terms


def estimated_seconds(matrix: TermMatrix, settings: EnsembleSettings, *, baselines: bool = False) -> float:
    """Estimate CPU seconds for one fold, to within a factor of two or so. The constants are from the catalogue."""
    documents, classes = len(matrix.y), len(matrix.classes)
    is_balanced = classes == 2 and len(set(matrix.sizes.values())) == 1
    seconds = 1e-8 * documents**2 if settings.prunes and not is_balanced else 0.0  # finding neighbours
    problems = (1 if classes == 2 else classes) * len(settings.fefs)
    if settings.setting == "quick":
        seconds += problems * (0.04 + 1.2e-5 * documents)
        return seconds + 0.5 + 4e-5 * documents * classes if baselines else seconds
    fits = problems + 2 + classes / 2 if baselines else problems
    return seconds + fits * (0.1 + 1.4e-6 * documents**1.5)


def _check(matrix: TermMatrix, spec: Spec) -> None:
    spec.ensemble.check()
    check_presence(matrix)
    check_size(CLASSIFIERS[ENSEMBLE], len(matrix.y), len(matrix.classes))


def _banned(matrix: TermMatrix, spec: Spec) -> tuple[int, ...]:
    banned = matrix.banned_columns(spec.selection.banned)
    if len(banned) == len(matrix.terms):
        raise InputError("Every term is banned. Take some off the list.")
    return banned
