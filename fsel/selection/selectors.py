"""The table of selectors, and the one way to run any of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from fsel.errors import InputError, check_choice, check_count
from fsel.selection.fefs import FEFS, score
from fsel.selection.l1 import l1_selection
from fsel.selection.ranking import discovery_order, document_picks, rank_terms, take_turns
from fsel.selection.residual import ResidualStep, residual_selection
from fsel.selection.training import Scorer, Training


@dataclass(frozen=True)
class Recipe:
    """A selector with its settings. Banned and pinned terms are column numbers."""

    selector: str = "aloft"
    fef: Scorer = "chi"
    n_features: int | None = None
    per_document: int = 2
    banned: tuple[int, ...] = ()
    pinned: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_choice("selector", self.selector, SELECTORS)
        if not callable(self.fef) and not isinstance(self.fef, str):
            check_choice("FEF", self.fef, FEFS)
        check_count("per_document", self.per_document)
        if self.n_features is not None:
            check_count("n_features", self.n_features)
        if set(self.banned) & set(self.pinned):
            raise InputError("A term can't be both banned and pinned. Take it off one of the lists.")


@dataclass(frozen=True, eq=False)
class Selection:
    """The selected columns in the order found, with what the selector can tell of how it found them."""

    terms: np.ndarray
    picks: np.ndarray | None = None  # documents × picks, where documents choose
    givers: dict[int, int] | None = None  # term to class, where classes take turns
    steps: list[ResidualStep] | None = None


def _each_document(training: Training, recipe: Recipe) -> Selection:
    picks = document_picks(training.X, training.ranking(recipe.fef), recipe.per_document)
    return Selection(discovery_order(picks), picks)


def _aloft(training: Training, recipe: Recipe) -> Selection:
    return _each_document(training, replace(recipe, per_document=1))


def _count(training: Training, recipe: Recipe) -> int:
    """The number of terms to take: as asked, or else as many as ALOFT finds."""
    return recipe.n_features or len(
        run_selector(training, replace(recipe, selector="aloft", banned=())).terms
    )


def _variable_ranking(training: Training, recipe: Recipe) -> Selection:
    return Selection(training.ranking(recipe.fef)[: _count(training, recipe)])


def class_rankings(training: Training, fef: Scorer) -> dict[int, np.ndarray]:
    """For each class with documents, the terms ranked for that class against the rest."""
    name = check_choice("FEF for class-specific selection", fef, FEFS)
    return {
        code: rank_terms(score(training.counts.one_against_rest(code), name), training.allowed)
        for code in np.flatnonzero(training.counts.sizes).tolist()
    }


def _class_specific(training: Training, recipe: Recipe) -> Selection:
    rankings = class_rankings(training, recipe.fef)
    terms, turns = take_turns(list(rankings.values()), _count(training, recipe))
    return Selection(
        terms, givers=dict(zip(terms.tolist(), np.array(list(rankings))[turns].tolist(), strict=True))
    )


def _residual(training: Training, recipe: Recipe) -> Selection:
    steps = residual_selection(training, recipe.n_features, recipe.pinned)
    return Selection(np.array([step.term for step in steps], int), steps=steps)


def _l1(training: Training, recipe: Recipe) -> Selection:
    return Selection(l1_selection(training, _count(training, recipe)))


def _all(training: Training, recipe: Recipe) -> Selection:
    return Selection(np.flatnonzero(training.allowed))


@dataclass(frozen=True)
class Selector:
    label: str
    about: str
    run: Callable[[Training, Recipe], Selection]
    uses_fef: bool
    takes_count: bool


BASELINE = "all"
SELECTORS = {
    "aloft": Selector("ALOFT", "Every document contributes its best term.", _aloft, True, False),
    "vr": Selector(
        "VR", "Variable Ranking: the n terms with the best scores.", _variable_ranking, True, True
    ),
    "mfd": Selector("MFD", "Every document contributes its f best terms.", _each_document, True, False),
    "class-specific": Selector(
        "Class-specific", "The classes take turns to give their best term.", _class_specific, True, True
    ),
    "residual": Selector(
        "Residual",
        "Keeps adding the term that most helps the documents still served badly.",
        _residual,
        False,
        True,
    ),
    "l1": Selector("L1 SVM", "The terms that a linear SVM keeps under an L1 penalty.", _l1, False, True),
    BASELINE: Selector("All terms", "No selection: the baseline.", _all, False, False),
}


def run_selector(training: Training, recipe: Recipe) -> Selection:
    """Run a selector. Banned terms are out of its reach; pinned ones come first and count towards n."""
    training = training.banning(recipe.banned)
    pinned = tuple(term for term in recipe.pinned if training.counts.frequency[term] > 0)
    selector = SELECTORS[recipe.selector]
    found = selector.run(training, replace(recipe, pinned=pinned))
    if not pinned:
        return found
    terms = discovery_order(np.concatenate([pinned, found.terms]))
    return replace(
        found, terms=terms[: max(len(pinned), len(found.terms))] if selector.takes_count else terms
    )


def selector_label(name: str) -> str:
    return SELECTORS[name].label if name in SELECTORS else name
