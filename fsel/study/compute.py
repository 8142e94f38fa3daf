"""Everything that can be worked out from a Spec's `Data`, each as a `Computation`.

This is the one way from a Spec to a result, for the command line and the pages alike. Each function picks the
matrix and the part of the Spec that its work needs, and gives the work nothing else.
"""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from fsel.analysis.health import Finding, check_health
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.folds import Folds
from fsel.evaluation.result import Result
from fsel.model.model import Model
from fsel.model.training import HeldOut, model_on
from fsel.registry import SELECTORS, plugin_versions
from fsel.study import parts
from fsel.study.comparing import Corpora, estimated_seconds, folds_of, run_comparison, run_on_corpora
from fsel.study.computation import COMPARISON, CORPORA, CURVE, ENSEMBLE_RUN, Computation, Runner, quick, slow
from fsel.study.curves import estimated_curve_seconds, run_curve
from fsel.study.data import Data
from fsel.study.ensemble import ClassTerms, FittedFold, class_terms, fit_first_fold, run_ensemble
from fsel.study.exploration import (
    Exploration,
    Pair,
    fit_selection,
    ranks_under_every_fef,
    smallest_cover_found,
)
from fsel.study.scoring import score_model
from fsel.study.spec import Spec

# The corpus


def health(data: Data) -> Computation[list[Finding]]:
    """Look for the things in a corpus that would make its scores misleading."""
    call = partial(check_health, data.corpus, data.matrix)
    return Computation("Checking the corpus", parts.counting(data.spec), call)


def split(data: Data) -> Computation[Folds]:
    """Decide which documents are held out."""
    part = parts.splitting(data.spec)
    return Computation("Splitting", part, partial(folds_of, data.scored_matrix, part))


# Selections from the whole corpus


def selection(data: Data) -> Computation[Any]:
    """Fit the selector to every document."""
    part = parts.selection(data.spec)
    title = f"Selecting with {SELECTORS[part['selector']].label}"
    call = partial(fit_selection, data.matrix, part)
    return Computation(title, part, call, estimate=_as_slow_as(part["selector"]))


def exploration(data: Data, run: Runner = Computation.result) -> Exploration:
    """Run the `selection`, and wrap it with all that follows from its terms."""
    selecting = selection(data)
    return Exploration(data.matrix, selecting.spec, run(selecting))


def as_rival(data: Data, chosen: Exploration) -> Data:
    """Put the rival in the selector's place. If it takes a number of terms, it gets as many as were chosen."""
    n_features = data.spec["rival_features"] or len(chosen.terms) or None
    return data.change(selector=data.spec.rival, n_features=n_features)


def pair(data: Data, run: Runner = Computation.result) -> Pair:
    """Run the `selection` of the selector, and then that of its rival."""
    chosen = exploration(data, run)
    return Pair(chosen, exploration(as_rival(data, chosen), run))


def cover(data: Data) -> Computation[np.ndarray]:
    """Find a few terms that leave no document empty."""
    part = parts.bans(data.spec)
    return Computation("Finding a cover", part, partial(smallest_cover_found, data.matrix, part))


def ranks_by_fef(data: Data) -> Computation[dict[str, np.ndarray]]:
    """Rank the terms under every FEF, including those of plug-ins."""
    call = partial(ranks_under_every_fef, data.matrix)
    return Computation("Scoring under each FEF", parts.counting(data.spec), call, plugin_versions())


# Scores on held-out documents


def comparison(data: Data, cache: FoldCache | None = None) -> Computation[Result]:
    """Score the comparison's selectors at equal size. Folds that ``cache`` has are not run again."""
    part = parts.comparison(data.spec)
    call = partial(run_comparison, data.scored_matrix, part, cache)
    estimate = partial(estimated_seconds, data.matrix, part)
    return Computation("Comparison", part, call, is_stepwise=True, estimate=estimate, kept_as=COMPARISON)


def comparison_on_several(
    corpora: Corpora, spec: Spec, cache: FoldCache | None
) -> Computation[CorporaResult]:
    """Run the comparison on each of several corpora. Folds that ``cache`` has are not run again."""
    part = parts.several_corpora(spec)
    files = repr([(name, source.fingerprint, reading) for name, (source, reading) in corpora.items()])
    part = part.change(digest=hashlib.sha256(files.encode()).hexdigest())
    call = partial(run_on_corpora, corpora, part, cache)
    return Computation("Comparison", part, call, files, is_stepwise=True, estimate=slow, kept_as=CORPORA)


def curve(data: Data) -> Computation[Result]:
    """Score each selector at many numbers of terms."""
    part = parts.curve(data.spec)
    call = partial(run_curve, data.matrix, part)
    estimate = partial(estimated_curve_seconds, data.matrix, part)
    return Computation("The curve", part, call, is_stepwise=True, estimate=estimate, kept_as=CURVE)


def selection_score(data: Data) -> Computation[Result]:
    """Cross-validate the selector alone, with Naive Bayes."""
    return _cross_validation(data, parts.selection_score(data.spec))


def pair_score(data: Data) -> Computation[Result]:
    """Cross-validate the selector and its rival with Naive Bayes, at the sizes that a comparison gives them."""
    return _cross_validation(data, parts.pair_score(data.spec))


def _cross_validation(data: Data, spec: Spec) -> Computation[Result]:
    scoring = comparison(replace(data, spec=spec))
    return replace(scoring, title="Cross-validating", estimate=_as_slow_as(*spec.selectors), kept_as="")


def _as_slow_as(*selectors: str) -> Callable[[], float]:
    return slow if any(SELECTORS[name].slow for name in selectors) else quick


# The model


def model(chosen: Exploration, classifier: str) -> Computation[Model]:
    """Train a classifier on the terms of a selection."""
    part = chosen.spec.change(classifiers=(classifier,))
    call = partial(model_on, chosen.matrix, chosen.terms, part["selector"], part["fef"], classifier)
    return Computation("Training the model", part, call, other_inputs=chosen.matrix.corpus.name)


def model_score(data: Data) -> Computation[HeldOut]:
    """Score models that are made as `model` makes one, on documents that they have not seen."""
    part = parts.model_score(data.spec)
    call = partial(score_model, data.scored_matrix, part)
    estimate = partial(estimated_seconds, data.matrix, part)
    return Computation("Scoring the model", part, call, is_stepwise=True, estimate=estimate)


# The ensemble


def terms_by_class(data: Data) -> Computation[ClassTerms]:
    """Rank each class's terms against the rest, as the ensemble does."""
    part = parts.ensemble(data.spec)
    return Computation("Ranking each class's terms", part, partial(class_terms, data.matrix, part))


def first_fold(data: Data) -> Computation[FittedFold]:
    """Fit the ensemble on one fold, to look inside it."""
    part = parts.ensemble(data.spec)
    call = partial(fit_first_fold, data.matrix, part)
    return Computation("Fitting the ensemble", part, call, is_stepwise=True, estimate=slow, size="huge")


def ensemble_scores(data: Data) -> Computation[Result]:
    """Cross-validate the ensemble against its baselines, or the variants in the Spec's sweep."""
    data.spec.ensemble.check()
    part = parts.ensemble(data.spec)
    sweep = data.spec["sweep"]
    part = part.change(sweep=sweep) if sweep else part.change(baselines=data.spec["baselines"])
    call = partial(run_ensemble, data.matrix, part)
    return Computation("Ensemble", part, call, is_stepwise=True, estimate=slow, kept_as=ENSEMBLE_RUN)
