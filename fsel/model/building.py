"""The quick part of training: from a `Search` to a model of one size, with its score."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np

from fsel.classifiers.linear_model import LinearModel
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.model.calibration import CAUTIOUS_FOR_AN_SVM, Calibration, fit_calibration
from fsel.model.file import Origin
from fsel.model.held_out import HeldOut, Predictions
from fsel.model.model import Model
from fsel.model.scoring import Scoring
from fsel.model.search import Search
from fsel.model.trials import Choice, Wanted, as_if_every_class_were_known, head_start
from fsel.registry import LINEAR
from fsel.selection.memory import training_of
from fsel.selection.model_sizes import largest_small_size
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted

USUAL_SHARE = 0.9  # of a class that a model is asked to find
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
    size_place = _size_place(search, n_features)
    choice = _choice(search, size_place)
    terms = search.selected.ranking[: search.sizes[choice.size_place]]
    linear = _fitted(matrix, search, terms, search.offsets[choice.lean_place])
    # A model's classes are sorted by their labels, as in scikit-learn. A matrix has "10" before "2".
    labels = [corpus.label_values.get(name, name) for name in matrix.classes]
    order = np.argsort(np.array(labels, object)[linear.codes])
    model = Model(
        _origin(corpus, search),
        matrix.preprocessing if matrix.transform else None,
        [matrix.terms[term] for term in terms],
        [matrix.stems[term] for term in terms],
        [labels[code] for code in linear.codes[order]],
        replace(
            linear,
            codes=linear.codes[order],
            weights=linear.weights.take(order, axis=1),
            bias=linear.bias[order],
        ),
        _calibration(search, choice),
        head_start=np.zeros(len(order)),
        held_out=None,
        notes=search.splitting.notes,
    )

    scoring = Scoring(matrix, search, labels, terms, size_place)
    without_head_start = None
    if wanted and search.trials:
        _, without_head_start = scoring.score(model, None)
        start = head_start(search.trials.scores(choice), search.trials.truth, wanted)
        origin = replace(model.origin, find_class=find_class, find_share=wanted.share)
        model = replace(model, origin=origin, head_start=start[order])
    predictions, held_out = scoring.score(model, wanted)
    model, on_folds = replace(model, held_out=held_out), scoring.measures_on_folds()
    return Trained(model, search, size_place is None, predictions, on_folds, without_head_start)


def ready_to_hand_over(matrix: TermMatrix, trained: Trained) -> Model:
    """Give the model with its word forms. Listing them reads the texts again, so `build` leaves it out."""
    texts, test = matrix.corpus.texts, trained.search.splitting.test
    if texts is None:
        return trained.model
    training_rows = np.delete(matrix.rows, test.unseen) if test else matrix.rows
    test_rows = matrix.rows[test.held_out].tolist() if test else []
    return trained.model.with_word_forms(
        [texts[row] for row in training_rows.tolist()], [texts[row] for row in test_rows]
    )


def check_class_to_find(matrix: TermMatrix, find_class: str | None, share: object) -> None:
    """Refuse a class to find that the matrix lacks, a share that is none, and a share without a class."""
    if find_class is None and share != USUAL_SHARE:
        raise InputError("find_share is a share of one class. Name that class with find_class.")
    if find_class is not None and find_class not in matrix.classes:
        raise InputError(
            f"There is no class {quoted([find_class])} to find. There are {quoted(matrix.classes, 20)}."
        )
    if not isinstance(share, Real) or not 0 < float(share) <= 1:
        raise InputError(f"find_share must be over 0 and at most 1, such as 0.9 for 90%, not {share!r:.60}.")


def _wanted(matrix: TermMatrix, search: Search, find_class: str, share: float) -> Wanted:
    check_class_to_find(matrix, find_class, share)
    code = matrix.classes.index(find_class)
    if not search.trials or np.count_nonzero(search.codes[search.held_out] == code) < 2:
        raise InputError(
            f"The folds have too few documents of {quoted([find_class])} to tell how many of them the model "
            "finds. Add documents of that class, or don't ask for a share of it."
        )
    return Wanted(int(np.searchsorted(search.splitting.classes, code)), float(share))


def _origin(corpus: Corpus, search: Search) -> Origin:
    recipe, n_documents = search.recipe, int(search.splitting.class_sizes.sum())
    return Origin(
        corpus.name,
        n_documents,
        corpus.decided("text_column"),
        recipe.selector,
        recipe.fef,
        recipe.classifier,
    )


def _size_place(search: Search, n_features: int | None) -> int | None:
    """Find a size among the search's, or give None if it is left to be chosen."""
    if not search.recipe.prunes:
        return 1  # its one selection
    if n_features is None:
        return None
    return max((place for place, size in enumerate(search.sizes) if size >= n_features), default=0)


def _choice(search: Search, size_place: int | None) -> Choice:
    """Choose the lean, and the size if that is None. Without folds there is nothing to choose by."""
    if search.trials:
        return search.trials.choose(size_place)
    return Choice(largest_small_size(search.sizes) if size_place is None else size_place, lean_place=0)


def _calibration(search: Search, choice: Choice) -> Calibration:
    if search.trials:
        return fit_calibration(
            as_if_every_class_were_known(search.trials.scores(choice)), search.trials.truth
        )
    return CAUTIOUS_FOR_AN_SVM if search.recipe.classifier == LINEAR else Calibration()


def _fitted(matrix: TermMatrix, search: Search, terms: np.ndarray, offset: np.ndarray) -> LinearModel:
    """Fit the classifier, with a row for each term in the given order. The lean's offset goes into its bias."""
    in_matrix_order, linear = search.recipe.fit(search.splitting.training(training_of(matrix)), terms)
    rows = np.searchsorted(in_matrix_order, terms)
    weights, bias = linear.weights[rows].astype(float), linear.bias.astype(float) + offset
    if linear.scales is None:
        return replace(linear, weights=weights, bias=bias)
    weights, bias, scales = (numbers.round(_DECIMALS) for numbers in (weights, bias, linear.scales[rows]))
    return replace(linear, weights=weights, bias=bias, scales=scales)
