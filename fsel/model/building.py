"""The quick part of training: from a `Search` to a model of one size, with its score."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np

from fsel.classifiers.linear_model import LinearModel
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.model.calibration import UNTRIED_FOR_MARGINS, Calibration, fit_calibration
from fsel.model.file import Origin
from fsel.model.held_out import HeldOut, Predictions
from fsel.model.model import Model
from fsel.model.scoring import Scoring
from fsel.model.search import Search
from fsel.model.trials import Choice, Wanted, head_start
from fsel.registry import LINEAR
from fsel.selection.memory import training_of
from fsel.selection.model_sizes import safest
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted

_DECIMALS = 4  # of the small model's numbers. More would only make its file larger


@dataclass(frozen=True, eq=False)
class Trained:
    """A model, with all that is known about it besides."""

    model: Model
    search: Search
    is_size_chosen: bool  # by fsel, and not by the user
    predictions: Predictions | None  # that its score is from
    on_folds: (
        Mapping[str, float] | None
    )  # its measures there without any head start, to draw it among other sizes
    without_head_start: HeldOut | None  # its score, had it not been asked to find a share of one class

    @property
    def notes(self) -> tuple[str, ...]:
        return self.search.splitting.notes


def build(
    matrix: TermMatrix,
    corpus: Corpus,
    search: Search,
    n_features: int | None,
    find_class: str | None,
    find_share: float,
) -> Trained:
    """Train the model of one size on all the training documents, calibrate it and score it.

    ``matrix`` is the search's, with any test set, and ``corpus`` is the one without. Only pruning takes
    ``n_features`` here, and it must be a size that the search has tried.
    """
    if not len(search.selected.ranking):
        raise InputError(
            "No term could be selected: all are banned, or too rare. A model needs at least one."
        )
    wanted = None if find_class is None else _wanted(matrix, search, find_class, find_share)
    size = _place_of_size(search, n_features)
    choice = _choice(search, size)
    terms = search.selected.ranking[: search.sizes[choice.size]]
    calibration = _calibration(search, choice)
    classes = [corpus.label_values.get(name, name) for name in matrix.classes]
    linear = _in_order_of(classes, _fitted(matrix, search, terms, search.offsets[choice.lean]))
    recipe = search.recipe
    n_documents = int(search.class_sizes.sum())
    model = Model(
        Origin(
            corpus.name,
            n_documents,
            corpus.decided("text_column"),
            recipe.selector,
            recipe.fef,
            recipe.classifier,
        ),
        matrix.preprocessing if matrix.transform else None,
        [matrix.terms[term] for term in terms],
        [matrix.stems[term] for term in terms],
        [classes[code] for code in linear.codes],
        linear,
        calibration,
        head_start=np.zeros(len(linear.codes)),
        held_out=None,
    )

    scoring = Scoring(matrix, search, classes, terms, size)
    without_head_start = None
    if wanted and search.trials:
        _, without_head_start = scoring.score(model, None)
        start = head_start(search.trials.scores(choice), search.trials.truth, wanted)
        origin = replace(model.origin, find_class=find_class, find_share=wanted.share)
        model = replace(model, origin=origin, head_start=start[linear.codes])
    predictions, held_out = scoring.score(model, wanted)
    model = replace(model, held_out=held_out)
    return Trained(model, search, size is None, predictions, scoring.measures_on_folds(), without_head_start)


def check_class_to_find(matrix: TermMatrix, find_class: str, share: object) -> int:
    """Return the code of the class that a model should find a share of. Refuse any other class or share."""
    if find_class not in matrix.classes:
        raise InputError(
            f"There is no class {quoted([find_class])} to find. There are {quoted(matrix.classes, 20)}."
        )
    if not isinstance(share, Real) or not 0 < float(share) <= 1:
        raise InputError(f"find_share must be over 0 and at most 1, such as 0.9 for 90%, not {share!r:.60}.")
    return matrix.classes.index(find_class)


def _wanted(matrix: TermMatrix, search: Search, find_class: str, share: float) -> Wanted:
    code = check_class_to_find(matrix, find_class, share)
    if not search.trials or code not in search.trials.truth or search.class_sizes[code] < 2:
        raise InputError(
            f"The folds have too few documents of {quoted([find_class])} to tell how many of them the model "
            "finds. Add documents of that class, or don't ask for a share of it."
        )
    return Wanted(code, float(share))


def _place_of_size(search: Search, n_features: int | None) -> int | None:
    """Find a size among the search's, or give None if it is left to be chosen."""
    if not search.recipe.prunes:
        return 1  # its one selection
    if n_features is None:
        return None
    return max((place for place, size in enumerate(search.sizes) if size >= n_features), default=0)


def _choice(search: Search, size: int | None) -> Choice:
    """Choose the lean, and the size if that is None. Without folds there is nothing to choose by."""
    if search.trials:
        return search.trials.choose(size)
    return Choice(safest(search.sizes) if size is None else size, lean=0)


def _calibration(search: Search, choice: Choice) -> Calibration:
    if search.trials:
        return fit_calibration(search.trials.scores(choice), search.trials.truth)
    return UNTRIED_FOR_MARGINS if search.recipe.classifier == LINEAR else Calibration()


def _fitted(matrix: TermMatrix, search: Search, terms: np.ndarray, offset: np.ndarray) -> LinearModel:
    """Fit the classifier, with a row for each term in the given order. The lean's offset goes into its bias."""
    in_matrix_order, linear = search.recipe.fit(search.splitting.training(training_of(matrix)), terms)
    rows = np.searchsorted(in_matrix_order, terms)
    weights, bias = linear.weights[rows].astype(float), linear.bias.astype(float) + offset[linear.codes]
    if linear.scales is None:
        return replace(linear, weights=weights, bias=bias)
    weights, bias, scales = (numbers.round(_DECIMALS) for numbers in (weights, bias, linear.scales[rows]))
    return replace(linear, weights=weights, bias=bias, scales=scales)


def _in_order_of(classes: list[str | int], linear: LinearModel) -> LinearModel:
    """Sort a classifier's classes by their labels, as scikit-learn does. A matrix has "10" before "2"."""
    order = np.argsort(np.array(classes, object)[linear.codes])
    weights = linear.weights.take(order, axis=1)
    return replace(linear, codes=linear.codes[order], weights=weights, bias=linear.bias[order])
