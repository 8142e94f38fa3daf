"""`train`: from a corpus or a matrix to a model."""

import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import asdict
from typing import Any

from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.evaluation.holdout import with_test_set
from fsel.model.building import USUAL_SHARE, build, check_class_to_find, ready_to_hand_over
from fsel.model.model import Model
from fsel.model.recipe import make_recipe, methods_for
from fsel.model.search import search
from fsel.registry import PRUNE
from fsel.selection.training import Scorer
from fsel.selection.word_list import note_on_unknown_words
from fsel.text.matrix import TermMatrix
from fsel.text.preprocessing import Preprocessing, words_for_pruning


def train(
    matrix: Corpus | TermMatrix,
    selector: str | None = None,
    fef: Scorer | None = None,
    *,
    classifier: str | None = None,
    n_features: int | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
    word_list: Sequence[str] = (),
    find_class: str | int | None = None,
    find_share: float = USUAL_SHARE,
    folds: int | None = None,
    seed: int = 0,
    group_duplicates: bool | None = None,
    group_column: str | None = None,
    test: Any = None,
    split_column: str | None = None,
    time_column: str | None = None,
    date_order: str | None = None,
    executor: Executor | None = None,
) -> Model:
    """Train a model. By default it is the smallest that does as well as the best, and it comes with its score.

    Parameters
    ----------
    matrix : Corpus or TermMatrix
        Given a corpus from `fsel.load`, pruning chooses among all its words and word pairs. Given a matrix from
        `fsel.vectorize`, it chooses among that matrix's terms.
    selector, fef : optional
        As for `fsel.select`. The selector is "prune", unless a FEF or another classifier than "linear" is
        given. Then it is "aloft".
    classifier : {"linear", "nb", "lr", "svm"}, optional
        By default "linear" after "prune", and "nb" after any other selector. Each comes down to a weight for
        each term and class, which can be saved as text and can say which words decided.
    n_features, per_document, banned, pinned, word_list
        As for `fsel.select`.
    find_class, find_share
        Make the model find at least this share of one class's documents. A larger share brings more false alarms.
    folds : int, optional
        The folds that choose the size, calibrate the confidence and give the score. By default there are five,
        and a large corpus runs only as many as it needs. "nb" and "lr" after another selector than "prune" need
        none. They are scored and calibrated only if you give this, or another way to hold documents out.
    seed, group_duplicates, group_column
        As for `fsel.compare`.
    test, split_column, time_column, date_order
        As for `fsel.compare`. The test documents give the score. The model doesn't learn from them, and they have
        no say in any choice.
    executor : concurrent.futures.Executor, optional
        Runs the folds. By default they run in this process.

    Returns
    -------
    Model
        With ``terms``, ``classes``, ``held_out``, ``predict``, ``predict_proba``, ``explain``, ``save`` and ``export``.

    Examples
    --------
    >>> import fsel
    >>> model = fsel.train(fsel.load("scipy-docs"))
    >>> model.predict(["Design a digital bandpass filter"]).tolist()
    ['signal']
    >>> model.held_out.accuracy > 0.9 > model.held_out.majority
    True
    """
    selector, fef, classifier = methods_for(selector, fef, classifier)
    matrix = _counted(matrix, selector)
    corpus = matrix.corpus
    if test is not None:
        matrix = with_test_set(matrix, test)
    recipe = make_recipe(
        matrix, selector, fef, classifier, n_features, per_document, banned, pinned, word_list
    )
    if note := note_on_unknown_words(matrix, word_list):
        warnings.warn(note, UserWarning, stacklevel=2)
    find_class = None if find_class is None else str(find_class)
    check_class_to_find(matrix, find_class, find_share)  # before the slow work
    hold_out = {
        "folds": folds,
        "wants_score": any(
            asked is not None for asked in (folds, group_duplicates, group_column, find_class)
        ),
        "seed": seed,
        "group_duplicates": group_duplicates,
        "group_column": group_column,
        "split_column": split_column,
        "time_column": time_column,
        "date_order": date_order,
    }
    *_, searched = search(matrix, recipe, hold_out, executor)
    trained = build(matrix, corpus, searched, n_features, find_class, find_share)
    return ready_to_hand_over(matrix, trained)


def _counted(source: object, selector: str) -> TermMatrix:
    """Count the terms of a corpus, as suits the selector. A matrix stays as it is."""
    from fsel.text.vectorizer import vectorize

    if isinstance(source, TermMatrix):
        return source
    if not isinstance(source, Corpus):
        raise InputError(
            f"train takes the result of fsel.load or fsel.vectorize, not a {type(source).__name__}."
        )
    words = words_for_pruning(Preprocessing()) if selector == PRUNE else Preprocessing()
    return vectorize(source, **asdict(words))
