"""Which selections a comparison makes in each fold, and which of them sets the size of the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from fsel.corpus.model import TermMatrix
from fsel.errors import InputError, check_choice, check_count, several
from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.selection.fefs import FEFS, GIVEN
from fsel.selection.selectors import BASELINE, SELECTORS, Recipe
from fsel.selection.training import Scorer


@dataclass(frozen=True)
class Entry:
    """One selector with one FEF, under the names that the results give them."""

    selector: str
    fef: str
    recipe: Recipe
    leader: int | None = None  # the entry that this one is sized by and tested against
    min_df: int = 1
    estimator: Any = None  # a selector from another library, which keeps its own size


@dataclass(frozen=True)
class Plan:
    entries: tuple[Entry, ...]
    classifiers: tuple[str, ...]

    @property
    def pairs(self) -> list[tuple[str, str, str, str]]:
        """What is tested against what: the leader's selector and FEF, then the other's."""
        led = [(self.entries[entry.leader], entry) for entry in self.entries if entry.leader is not None]
        return [(leader.selector, leader.fef, other.selector, other.fef) for leader, other in led]


def make_plan(
    matrix: TermMatrix,
    selectors: Sequence[Any],
    fefs: Sequence[Scorer] | None,
    classifiers: Sequence[str],
    n_features: int | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
) -> Plan:
    """What was changed on an estimator stays. What is at its default yields to an argument given here."""
    # The baseline never leads.
    selectors = sorted(_some("selector", selectors), key=lambda selector: selector == BASELINE)
    is_grid = fefs is not None
    fefs = _some("FEF", [getattr(selectors[0], "fef", "chi")] if fefs is None else fefs)
    for fef in fefs:
        if not callable(fef):
            check_choice("FEF", fef, [*FEFS, GIVEN] if matrix.given_scores is not None else FEFS)
    shared = Recipe(
        "aloft", fefs[0], n_features, per_document, matrix.columns(banned), matrix.columns(pinned)
    )
    entries: list[Entry] = []
    for selector in selectors:
        keeps_fef = hasattr(selector, "fef") and (not is_grid or selector.fef != Recipe.fef)
        own = _entries(selector, shared, [selector.fef] if keeps_fef else fefs, matrix.X.shape[1])
        taken = {entry.selector for entry in entries}
        names = (own[0].selector, *(f"{own[0].selector} {i}" for i in range(2, len(taken) + 2)))
        name = next(name for name in names if name not in taken)
        leading = {entry.fef: i for i, entry in enumerate(entries) if entry.selector == entries[0].selector}
        follows = bool(entries) and name != BASELINE
        entries += [replace(e, selector=name, leader=leading.get(e.fef, 0) if follows else None) for e in own]
    return Plan(
        tuple(entries),
        tuple(check_choice("classifier", c, CLASSIFIERS) for c in _some("classifier", classifiers)),
    )


def _some(what: str, values: Any) -> list[Any]:
    """The distinct values as a list, given one or several."""
    if not (distinct := list(dict.fromkeys(several(values)))):
        raise InputError(f"Choose at least one {what}.")
    return distinct


def _entries(selector: Any, shared: Recipe, fefs: Sequence[Scorer], n_columns: int) -> list[Entry]:
    min_df = 1
    if isinstance(selector, str):
        recipe = replace(shared, selector=selector)
    elif hasattr(selector, "_recipe"):
        own, min_df = selector._recipe(n_columns), check_count("min_df", selector.min_df)
        recipe = replace(
            own,
            n_features=own.n_features or shared.n_features,
            per_document=shared.per_document if own.per_document == Recipe.per_document else own.per_document,
            banned=own.banned + shared.banned,
            pinned=own.pinned + shared.pinned,
        )
    elif hasattr(selector, "get_support") and not isinstance(selector, type):
        return [Entry(type(selector).__name__, "", shared, estimator=selector)]
    else:
        raise InputError(
            f"{selector!r} is no selector. Give an estimator, or one of: {', '.join(SELECTORS)}."
        )
    if not SELECTORS[recipe.selector].uses_fef:
        return [Entry(recipe.selector, "", replace(recipe, fef=fefs[0]), min_df=min_df)]
    names = [fef if isinstance(fef, str) else getattr(fef, "__name__", "custom") for fef in fefs]
    return [
        Entry(
            recipe.selector,
            f"{name} {i + 1}" if names.count(name) > 1 else name,
            replace(recipe, fef=fef),
            min_df=min_df,
        )
        for i, (name, fef) in enumerate(zip(names, fefs, strict=True))
    ]
