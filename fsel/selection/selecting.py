"""`select`, and the way from a selector's name to its estimator and from an estimator to its terms."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone

from fsel.errors import InputError, as_tuple, check_count
from fsel.registry import FEFS, GIVEN, OWN_LIST, SELECTORS, check_method, name_of, takes
from fsel.selection.base import TermSelector, checked_columns, has_usual_fit
from fsel.selection.foreign import ForeignSelector
from fsel.selection.memory import training_of
from fsel.selection.ranking import in_order_found
from fsel.selection.suitability import check_selector
from fsel.selection.training import Scorer, Training
from fsel.selection.word_list import listed_columns, note_on_unknown_words
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted


def select(
    matrix: TermMatrix,
    selector: str = "aloft",
    fef: Scorer = "chi",
    *,
    n_features: int | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
    word_list: Sequence[str] = (),
) -> list[str]:
    """List the terms that a selector chooses from a whole corpus, in the order found.

    The arguments are those of `fsel.compare`, for one selector and one FEF. To judge a selection use
    that function: this one learns from every document.

    Examples
    --------
    >>> import fsel
    >>> fsel.select(fsel.vectorize(fsel.load("toy")), "aloft", fef="s")
    ['w2', 'w4', 'w8', 'w6']
    """
    if not isinstance(matrix, TermMatrix):
        raise InputError(f"select takes the result of fsel.vectorize, not a {type(matrix).__name__}.")
    fitted = fit_to_matrix(matrix, selector, fef, n_features, per_document, banned, pinned, word_list)
    if note := note_on_unknown_words(matrix, word_list):
        warnings.warn(note, UserWarning, stacklevel=2)
    return [matrix.terms[term] for term in fitted.selected_]


def fit_to_matrix(
    matrix: TermMatrix,
    selector: str,
    fef: Scorer,
    n_features: int | None,
    per_document: int,
    banned: Sequence[str],
    pinned: Sequence[str],
    word_list: Sequence[str],
) -> TermSelector:
    """Build the selector that the arguments of `select` describe, and fit it to every document."""
    estimator = checked_selector(matrix, selector, fef, n_features, per_document, banned, pinned, word_list)
    estimator.selected_ = fit_selector(estimator, training_of(matrix))
    return estimator


def checked_selector(
    matrix: TermMatrix,
    selector: str,
    fef: Scorer,
    n_features: int | None,
    per_document: int,
    banned: Sequence[str],
    pinned: Sequence[str],
    word_list: Sequence[str],
) -> TermSelector:
    """Check the arguments of `select`, and build the unfitted selector that they describe."""
    check_selector_and_size(selector, n_features)
    check_word_list([selector], word_list)
    if fef != GIVEN:  # which is refused where it is used, and harmless where it is not
        check_fef(fef, matrix)
    shared = shared_parameters(matrix, n_features, per_document, banned, pinned, word_list)
    return build_selector(matrix, selector, fef, shared)


def check_selector_and_size(selector: str, n_features: int | None) -> None:
    """Refuse an unknown selector, and a number of terms for one that finds its own."""
    method = SELECTORS[check_method("selector", selector, SELECTORS)]
    if n_features is not None and not takes(selector, "n_features"):
        raise InputError(f"{method.label} finds its own number of terms. Leave n_features out, or use vr.")


def check_word_list(selectors: Sequence[Any], word_list: Sequence[str]) -> None:
    """Refuse the selector "list" without words, and words without that selector."""
    if OWN_LIST in selectors and not as_tuple(word_list):
        raise InputError("Your list has no words. Type them on Explore, or give word_list (--word-list).")
    if OWN_LIST not in selectors and as_tuple(word_list):
        raise InputError(
            f"A list of words is for the selector “{OWN_LIST}”. Choose that, or leave the list out."
        )


def selector_name(given: Any) -> str:
    """Name a selector that was given by its name or as an estimator. A subclass goes by its parent's name."""
    if isinstance(given, str):
        return check_method("selector", given, SELECTORS)
    if isinstance(given, TermSelector):
        return name_of(given, SELECTORS) or type(given).__name__
    if hasattr(given, "get_support") and not isinstance(given, type):
        return type(given).__name__
    raise InputError(f"{given!r} is no selector. Give an estimator, or one of: {', '.join(SELECTORS)}.")


def build_selector(matrix: TermMatrix, given: Any, fef: Scorer, shared: dict[str, Any]) -> Any:
    """Make an unfitted selector from a name or an estimator, and refuse one that can't work on the matrix.

    ``shared`` is from `shared_parameters`. Its sizes replace only those that an estimator has left at their
    defaults, and its bans and pins are added to the estimator's.
    """
    name = selector_name(given)
    if isinstance(given, str):
        estimator = SELECTORS[name].load()()
    elif isinstance(given, TermSelector):
        estimator = clone(given)
    else:
        estimator = ForeignSelector(given)
    if name in SELECTORS:
        check_selector(name, fef, matrix)

    if hasattr(estimator, "fef"):
        estimator.fef = fef
    for parameter, default in (("n_features", None), ("per_document", 2), ("word_list", None)):
        if hasattr(estimator, parameter) and getattr(estimator, parameter) == default:
            setattr(estimator, parameter, shared[parameter])
    for parameter in ("banned", "pinned"):
        columns = checked_columns(parameter, getattr(estimator, parameter, None), len(matrix.terms))
        setattr(estimator, parameter, (*columns.tolist(), *shared[parameter]))
    estimator.min_df = check_count("min_df", getattr(estimator, "min_df", 1))
    return estimator


def shared_parameters(
    matrix: TermMatrix,
    n_features: int | None,
    per_document: int,
    banned: Sequence[str],
    pinned: Sequence[str],
    word_list: Sequence[str],
) -> dict[str, Any]:
    """Check the arguments that `select` and `compare` share, and put them in the form that estimators take."""
    banned_columns, pinned_columns = bans_and_pins(matrix, banned, pinned)
    return {
        "n_features": None if n_features is None else check_count("n_features", n_features),
        "per_document": check_count("per_document", per_document),
        "banned": banned_columns,
        "pinned": pinned_columns,
        "word_list": listed_columns(matrix, word_list),
    }


def bans_and_pins(
    matrix: TermMatrix, banned: Sequence[str], pinned: Sequence[str]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Turn words and patterns into columns. A ban covers a word's other forms and pairs, unless one is pinned.

    Between a word and a pattern that it fits, the word wins.
    """
    banned, pinned = as_tuple(banned), as_tuple(pinned)
    bans, pins = matrix.banned_columns(banned), matrix.columns(pinned)
    banned_by_name = {matrix.find(word) for word in banned}
    if both := [word for word in pinned if matrix.find(word) in banned_by_name - {None}]:
        raise InputError(f"{quoted(both)} can't be both banned and pinned. Take it off one of the lists.")
    pins = tuple(term for term in pins if term not in banned_by_name)
    kept = set(pins)
    return tuple(term for term in bans if term not in kept), pins


def check_fef(fef: Scorer, matrix: TermMatrix) -> Scorer:
    """Return ``fef`` if it is a function, or the name of a FEF that can score this matrix."""
    if callable(fef):
        return fef
    return check_method("FEF", fef, FEFS if matrix.given_scores is None else [*FEFS, GIVEN])


def fit_selector(selector: TermSelector, training: Training) -> np.ndarray:
    """Fit one of fsel's selectors, or a subclass of one. Return its columns in the order found."""
    if has_usual_fit(selector):
        selector.fit_training(training)
    else:  # a user's own ``fit`` expects a plain matrix and labels
        selector.n_features_in_ = training.n_terms
        selector.min_df = max(selector.min_df, training.min_df)
        if getattr(selector, "fef", None) == GIVEN and training.given_scores is not None:
            selector.fef = lambda X, y: training.given_scores
        selector.fit(training.X, training.y)
    # A subclass may have its own idea of the support, and may know nothing of bans and pins.
    kept = np.array(selector.get_support())
    kept[list(as_tuple(selector.banned))] = False
    in_order = np.asarray(getattr(selector, "selected_", []), int)
    return in_order_found(selector._pins(training), in_order[kept[in_order]], np.flatnonzero(kept))


def name_of_fef(fef: Scorer) -> str:
    return fef if isinstance(fef, str) else getattr(fef, "__name__", "custom")
