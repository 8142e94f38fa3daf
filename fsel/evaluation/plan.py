"""The arguments of `compare`, as the list of estimators to fit in each fold."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sklearn.base import clone

from fsel.errors import InputError, as_tuple, check_count
from fsel.evaluation.keys import Key
from fsel.registry import ALL_TERMS, CLASSIFIERS, SELECTORS, check_method, name_of, takes
from fsel.selection.selecting import (
    build_selector,
    check_fef,
    check_word_list,
    name_of_fef,
    selector_name,
    shared_parameters,
)
from fsel.selection.suitability import check_size
from fsel.selection.training import Scorer
from fsel.text.matrix import TermMatrix

DEFAULT_FEF = "chi"


@dataclass(frozen=True, eq=False)
class Candidate:
    """A selector and a classifier to cross-validate. Both are unfitted, and are copied for each fold."""

    key: Key
    selector: Any
    classifier: Any
    leader: Key | None = None  # is tested against this one, and gives it a size if it lacks one


def plan_comparison(
    matrix: TermMatrix,
    selectors: Sequence[Any],
    fefs: Sequence[Scorer] | None,
    classifiers: Sequence[Any],
    n_features: int | Iterable[int] | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
    word_list: Sequence[str] = (),
) -> list[Candidate]:
    """List the candidates of a comparison: every selector with every FEF and classifier.

    The first selector leads, unless it is the baseline.
    """
    if isinstance(n_features, Iterable) and not isinstance(n_features, str):
        candidates = plan_comparison(
            matrix, selectors, fefs, classifiers, None, per_document, banned, pinned, word_list
        )
        return _at_each_size(candidates, n_features)
    selectors = sorted(_distinct("selector", selectors), key=lambda selector: selector == ALL_TERMS)
    check_word_list(selectors, word_list)
    grid = [getattr(selectors[0], "fef", DEFAULT_FEF)] if fefs is None else _distinct("FEF", fefs)
    grid = [check_fef(fef, matrix) for fef in grid]
    shared = shared_parameters(matrix, n_features, per_document, banned, pinned, word_list)
    models = _named_classifiers(classifiers, matrix)

    candidates = []
    leader = ""
    leaders_fefs: list[str] = []
    for given in selectors:
        name = _unused(selector_name(given), {candidate.key.selector for candidate in candidates})
        # What was changed on an estimator stays. A FEF at its default yields to ``fefs``, if that was given.
        keeps_fef = hasattr(given, "fef") and (fefs is None or given.fef != DEFAULT_FEF)
        named_fefs = _named_fefs(selector_name(given), [given.fef] if keeps_fef else grid)
        for fef, scorer in named_fefs.items():
            selector = build_selector(matrix, given, scorer, shared)
            for model, classifier in models.items():
                follows = None
                if leader and name != ALL_TERMS:
                    follows = Key(leader, fef if fef in leaders_fefs else leaders_fefs[0], model)
                candidates.append(Candidate(Key(name, fef, model), selector, classifier, follows))
        if not leader:
            leader, leaders_fefs = name, list(named_fefs)
    return candidates


def lacks_size(selector: Any) -> bool:
    """Tell whether a selector takes a number of terms, and has not been given one."""
    return selector._takes_size and selector.n_features is None


def _at_each_size(candidates: list[Candidate], asked: Iterable[int]) -> list[Candidate]:
    """Make a curve's candidates: repeat each one that lacks a number of terms at each size, smallest first."""
    sizes = sorted({check_count("Each of n_features", size) for size in _distinct("size", asked)})
    if not any(lacks_size(candidate.selector) for candidate in candidates):
        raise InputError("None of these selectors takes a number of terms. Add one that does, such as vr.")
    return [
        replace(candidate, key=candidate.key._replace(size=size))
        for candidate in candidates
        for size in (sizes if lacks_size(candidate.selector) else [None])
    ]


def tested_pairs(candidates: Sequence[Candidate]) -> list[tuple[Key, Key]]:
    """Pair each candidate with its leader, the leader first.

    Along a curve, two that both have a size are paired only at the same size.
    """
    at_any_size = defaultdict(list)
    for candidate in candidates:
        at_any_size[candidate.key._replace(size=None)].append(candidate.key)
    return [
        (leader, candidate.key)
        for candidate in candidates
        if candidate.leader
        for leader in at_any_size[candidate.leader]
        if None in (leader.size, candidate.key.size) or leader.size == candidate.key.size
    ]


def _named_fefs(selector: str, fefs: Sequence[Scorer]) -> dict[str, Scorer]:
    """Give each FEF a distinct name. A selector that uses none runs once, under the empty name."""
    if selector not in SELECTORS or not takes(selector, "fef"):
        return {"": fefs[0]}
    names = [name_of_fef(fef) for fef in fefs]
    names = [f"{name} {i}" if names.count(name) > 1 else name for i, name in enumerate(names, 1)]
    return dict(zip(names, fefs, strict=True))


def _named_classifiers(classifiers: Sequence[Any], matrix: TermMatrix) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for given in _distinct("classifier", classifiers):
        if hasattr(given, "predict") and not isinstance(given, type):
            kind, estimator = name_of(given, CLASSIFIERS) or type(given).__name__, clone(given, safe=False)
        else:
            kind = check_method("classifier", given, CLASSIFIERS)
            estimator = CLASSIFIERS[kind].load()()
        if kind in CLASSIFIERS:
            check_size(CLASSIFIERS[kind], len(matrix.y), len(matrix.classes))
        if selects_terms(estimator):
            estimator.min_df = max(check_count("min_df", estimator.min_df), matrix.min_df)
        named[_unused(kind, named)] = estimator
    return named


def selects_terms(classifier: Any) -> bool:
    """Tell whether a classifier selects its own terms."""
    return any(isinstance(classifier, row.load()) for row in CLASSIFIERS.values() if row.selects_terms)


def _distinct(what: str, values: Any) -> list[Any]:
    """List the distinct values, given one or several. Refuse an empty list."""
    if hasattr(values, "fit"):  # a pipeline or a forest can be iterated over, but is one value
        return [values]
    if not (distinct := list(dict.fromkeys(as_tuple(values)))):
        raise InputError(f"Choose at least one {what}.")
    return distinct


def _unused(name: str, taken: Collection[str]) -> str:
    """Return ``name``, with a number after it if it is taken.

    >>> _unused("vr", ["aloft"]), _unused("vr", ["vr", "vr 2"])
    ('vr', 'vr 3')
    """
    numbered = (f"{name} {i}" for i in range(2, len(taken) + 2))
    return next(option for option in (name, *numbered) if option not in taken)
