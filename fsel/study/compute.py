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
import pandas as pd

from fsel import progress
from fsel.analysis.doubts import Doubts, find_doubts
from fsel.analysis.findings import Finding
from fsel.analysis.health import check_health
from fsel.analysis.keywords.candidates import Candidates, with_phrases, word_candidates
from fsel.analysis.keywords.finding import Keywords, find_keywords
from fsel.analysis.keywords.rules import tested_rules
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.folds import Folds
from fsel.evaluation.result import Result
from fsel.model.building import Trained, build, ready_to_hand_over
from fsel.model.model import Model
from fsel.model.search import Search
from fsel.registry import PRUNE, SELECTORS, plugin_versions
from fsel.selection.helpful_terms import helpful_terms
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
from fsel.study.modelling import estimated_search_seconds, is_a_size_of_pruning, model_folds, run_search
from fsel.study.spec import Spec

HELPFUL_WORDS = 5

# The corpus


def health(data: Data) -> Computation[list[Finding]]:
    """Look for the things in a corpus that would make its scores misleading."""
    call = partial(check_health, data.corpus, data.matrix)
    return Computation("Checking the corpus", parts.counting(data.spec), call)


def doubts(data: Data) -> Computation[Doubts]:
    """Ask a model that never saw a document what it makes of its label."""
    part = parts.doubts(data.spec)
    call = partial(find_doubts, data.scored_matrix, part["banned"])
    return Computation("Looking for doubtful labels", part, call, size="large")


def split(data: Data) -> Computation[Folds]:
    """Decide which documents are held out."""
    part = parts.splitting(data.spec)
    return Computation("Splitting", part, partial(folds_of, data.scored_matrix, part))


# Keywords


def words(data: Data) -> Computation[Candidates]:
    """Take the single words that may be keywords."""
    call = partial(word_candidates, data.matrix)
    return Computation(
        "Finding copies", parts.counting_as_read(data.spec), call, _which_rows(data), size="huge"
    )


def words_and_phrases(data: Data, single_words: Candidates) -> Computation[Candidates]:
    """Add the phrases and the shared passages to the result of `words`."""
    call = partial(with_phrases, single_words)
    return Computation(
        "Counting phrases", parts.counting_as_read(data.spec), call, _which_rows(data), size="large"
    )


def _which_rows(data: Data) -> str:
    """Stand for the rows that the edits have kept, in work that doesn't depend on their labels."""
    rows = data.corpus.kept_rows
    return "" if rows is None else hashlib.sha256(rows.tobytes()).hexdigest()


def keywords(data: Data, candidates: Candidates) -> Computation[Keywords]:
    """Find the keywords of each class, or of each value of the Spec's column."""
    part = parts.keywords(data.spec)
    call = partial(find_keywords, replace(candidates, matrix=data.matrix), part["by"], part["date_order"])
    return Computation("Finding keywords", part, call, _which_candidates(candidates), size="huge")


def all_keywords(data: Data, run: Runner = Computation.result) -> Keywords:
    """Run every step to the `keywords`, phrases included."""
    single_words = run(words(data))
    with progress.part(0, 9, 10):
        candidates = run(words_and_phrases(data, single_words))
    with progress.part(9, 1, 10):
        return run(keywords(data, candidates))


def rules(data: Data, found: Keywords) -> Computation[pd.DataFrame]:
    """Test the keywords as rules, on documents that had no part in finding them."""
    call = partial(tested_rules, found.candidates, found.grouping, found.rows)
    return Computation(
        "Testing each word as a rule", parts.keywords(data.spec), call, _which_candidates(found.candidates)
    )


def _which_candidates(candidates: Candidates) -> str:
    return "" if candidates.phrases else "single words"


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


def helpful_words(chosen: Exploration) -> Computation[dict[int, float]]:
    """Find the few terms that would help a selection most, each with the rise in accuracy that it promises."""
    call = partial(helpful_terms, chosen.training, chosen.terms, chosen.allowed, HELPFUL_WORDS)
    return Computation("Looking for helpful words", chosen.spec, call)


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


def model_search(data: Data) -> Computation[Search]:
    """Select the model's terms, and try them on held-out documents. The data is from `for_model`."""
    return model_search_with(data, model_folds(data.spec))


def model_search_with(data: Data, folds: int | None) -> Computation[Search]:
    """Describe a `model_search` with these ``folds``, as `fsel.train` takes them."""
    part, matrix = parts.model_search(data.spec), data.scored_matrix
    if part["selector"] == PRUNE and part["n_features"] and is_a_size_of_pruning(matrix, part):
        part = part.change(n_features=None)  # so that one search serves every size on its curve
    call = partial(run_search, matrix, part, folds)
    estimate = partial(estimated_search_seconds, data.matrix, part)
    other_folds = "" if folds == model_folds(part) else repr(folds)
    return Computation(
        "Training the model", part, call, other_folds, is_stepwise=True, estimate=estimate, size="large"
    )


def model(data: Data, search: Search) -> Computation[Trained]:
    """Build the model of the Spec's size from its search, which may have only some of its folds yet."""
    part = parts.model(data.spec)
    wishes = part["n_features"], part["find_class"], part["find_share"]
    call = partial(build, data.scored_matrix, data.corpus, search, *wishes)
    names = repr(
        [data.corpus.name, data.test and data.test.name, [scored.fold.number for scored in search.folds]]
    )
    return Computation("Fitting the model", part, call, names, size="huge")


def model_to_hand_over(data: Data, trained: Trained) -> Computation[Model]:
    """List the forms of the model's words, which its file and its exports have."""
    call = partial(ready_to_hand_over, data.scored_matrix, trained)
    return Computation(
        "Listing the word forms", parts.model(data.spec), call, trained.model.token, size="huge"
    )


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
