"""Selectors against each other, by cross-validation at equal feature count."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

from fsel import progress
from fsel.errors import InputError, as_tuple, check_switch
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.driver import cross_validate
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.holdout import with_test_set
from fsel.evaluation.plan import plan_comparison
from fsel.evaluation.result import Result
from fsel.evaluation.splits import make_folds
from fsel.registry import UnknownMethod
from fsel.selection.training import Scorer
from fsel.selection.word_list import note_on_unknown_words
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted

Arguments = Mapping[str, Any]  # some of those of `compare`, by name
Loader = Callable[[], tuple[TermMatrix, Sequence[str]]]  # gives a corpus's matrix, and the notes on making it
_VERBS = {"banned": "ban", "pinned": "pin"}


def compare(
    matrix: TermMatrix | Mapping[str, TermMatrix],
    selectors: Sequence[Any] = ("aloft", "vr"),
    fefs: Sequence[Scorer] | None = None,
    classifiers: Sequence[Any] = ("nb",),
    folds: Any = 10,
    seed: int = 0,
    *,
    n_features: int | Iterable[int] | None = None,
    per_document: int = 2,
    banned: Sequence[str] = (),
    pinned: Sequence[str] = (),
    word_list: Sequence[str] = (),
    group_duplicates: bool | None = None,
    group_column: str | None = None,
    test: Any = None,
    split_column: str | None = None,
    time_column: str | None = None,
    date_order: str | None = None,
    within_training: bool = False,
    executor: Executor | None = None,
    workspace: str | PathLike[str] | None = None,
) -> Any:
    """Score selectors at equal feature count, on documents that nothing has learnt from.

    Parameters
    ----------
    matrix : TermMatrix, or dict of them
        From `fsel.vectorize`. With several, each under its name, the methods are also ranked over the corpora.
    selectors : sequence of str or estimator
        From "aloft", "aloft-class", "vr", "mfd", "class-specific", "prune", "residual", "l1", "mrmr", "cmim",
        "list" and "all" (no selection), or configured estimators.
        An estimator's parameter yields to ``fefs`` or
        ``n_features`` only if that argument is given and the parameter is at its default. The first selector leads:
        in each fold, those that take a count get the one that it found.
    fefs : sequence of str or callable, optional
        By default the leading estimator's, or "chi". A selector that uses none runs once, at the
        leader's count under the first.
    classifiers : sequence of str or estimator
        From "nb", "knn", "svm", "lr", "linear", "rf" and "ensemble", or scikit-learn classifiers.
    folds : int or scikit-learn splitter
        The number of stratified, shuffled folds. A small class lowers it, with a note.
    seed : int
        Of the shuffle.
    n_features : int or list of int, optional
        A fixed count, in place of the leader's. A list gives a curve: the tables gain the column ``size``,
        and the verdict says how few terms will do.
    per_document : int
        MFD's f.
    banned, pinned : sequence of str
        Terms that are never, or always, selected. Among several corpora, each acts on those that have it.
        A pattern stands for many: "flight*" for all that begin so, "@*" for names, and "#*" for tags.
    word_list : sequence of str
        Your own words or patterns, for the selector "list". A note names any that are no terms.
    group_duplicates : bool, optional
        By default, copies of a text stay in one fold, except under the paper preset. True also keeps together
        any documents with the same counts. False gives the papers' plain folds.
    group_column : str, optional
        Keep documents with the same value in this column of the corpus, such as an author, in one fold.
    test : Corpus, path or DataFrame, optional
        In place of folds, train on all of ``matrix`` and score on these documents. A file is read as the corpus
        was, and may have only one class. For several matrices, a dict with the same names.
    split_column : str, optional
        Or train on the rows that this column marks "train", and score on those that it marks "test".
    time_column : str, optional
        Or train on the earlier documents, and score on the latest fifth.
    date_order : {"dmy", "mdy", "ymd"}, optional
        How to read a date such as 03/04/2025. It is needed only if the column leaves that open.
    within_training : bool
        Use folds of the training documents in place of a single split, and leave its test documents alone.
        That is the way to choose a number of terms.
    executor : concurrent.futures.Executor, optional
        Runs the folds. By default they run in this process.
    workspace : path, optional
        A folder in which each finished fold is kept. Run again, the comparison does only what is missing.

    Returns
    -------
    Result
        With the DataFrames ``folds``, ``summary`` and ``tests``, and with ``notes``, ``verdict()``,
        ``by_class()`` and ``to_latex()``. For several corpora the DataFrames gain the column ``corpus``, and
        there are ``table()``, ``ranks()`` and ``to_svg()`` in place of ``by_class()``.

    Examples
    --------
    >>> import fsel
    >>> result = fsel.compare(fsel.vectorize(fsel.load("toy")), folds=5)
    >>> result.folds.groupby("selector").train_coverage.min()["aloft"].item()
    1.0
    """
    cache = None if workspace is None else FoldCache(Path(workspace).expanduser())
    methods = {
        "selectors": _reusable(selectors),
        "fefs": _reusable(fefs),
        "classifiers": _reusable(classifiers),
        "n_features": _reusable(n_features),
        "per_document": per_document,
        "banned": _reusable(banned),
        "pinned": _reusable(pinned),
        "word_list": _reusable(word_list),
    }
    splitting = {
        "folds": _reusable(folds),
        "seed": seed,
        "group_duplicates": group_duplicates,
        "group_column": group_column,
        "split_column": split_column,
        "time_column": time_column,
        "date_order": date_order,
        "within_training": check_switch("within_training", within_training),
    }
    if isinstance(matrix, TermMatrix):
        *_, result = compare_on_one(_with_any_test_set(matrix, test), methods, splitting, executor, cache)
        return result

    matrices = _checked_matrices(matrix, test)
    test_sets: Any = test or dict.fromkeys(matrices)

    def load(name: str) -> tuple[TermMatrix, Sequence[str]]:
        notes = (*matrices[name].corpus.notes, *matrices[name].notes)
        return _with_any_test_set(matrices[name], test_sets[name]), notes

    loaders = {name: partial(load, name) for name in matrices}
    *_, together = compare_on_each(loaders, methods, splitting, executor, cache)
    return together


def compare_on_one(
    matrix: TermMatrix,
    methods: Arguments,
    splitting: Arguments,
    executor: Executor | None = None,
    cache: FoldCache | None = None,
) -> Iterator[Result]:
    """Run a comparison on one corpus, and yield the result so far after each fold.

    Python, the command line and the pages all come through here. ``methods`` are the arguments of
    `plan_comparison`, and ``splitting`` those of `make_folds`.
    """
    candidates = plan_comparison(matrix, **methods)
    folds = make_folds(matrix, **splitting)
    unknown_words = note_on_unknown_words(matrix, methods.get("word_list", ()))
    for result in cross_validate(matrix, [candidates], folds, executor, cache=cache):
        more_notes = filter(None, [unknown_words, cache.fault if cache else None])
        yield replace(result, notes=(*result.notes, *more_notes))


def compare_on_each(
    loaders: Mapping[str, Loader],
    methods: Arguments,
    splitting: Arguments,
    executor: Executor | None = None,
    cache: FoldCache | None = None,
) -> Iterator[CorporaResult]:
    """Run one comparison on several corpora, and yield the result so far after each.

    A corpus is loaded only when its turn comes, so that they need not all fit in memory. A ban or a pin acts on
    the corpora that have the word, and the others get a note. A word that none has is refused.
    """

    @lru_cache(maxsize=1)
    def load(name: str) -> tuple[TermMatrix, Sequence[str]]:
        with _naming_corpus(name):
            return loaders[name]()

    results: dict[str, Result] = {}
    with progress.part(0, 0, 1):
        _check_that_some_corpus_has_each_word(list(loaders), lambda name: load(name)[0], methods)
    for done, name in enumerate(loaders):
        with progress.part(20 * done, 1, 20 * len(loaders)):
            matrix, notes = load(name)
        words, notes_on_words = _words_of_this_corpus(matrix, methods)
        with progress.part(20 * done + 1, 19, 20 * len(loaders)), _naming_corpus(name):
            *_, result = compare_on_one(matrix, {**methods, **words}, splitting, executor, cache)
        results[name] = replace(result, notes=(*notes, *notes_on_words, *result.notes))
        yield CorporaResult(dict(results))


def _can_act(matrix: TermMatrix, argument: str, word: Any) -> bool:
    """Tell whether a word in "banned" or "pinned" names anything in a matrix. One that is no text names nothing."""
    if not isinstance(word, str):
        return False
    return bool(matrix.forms(word)) if argument == "banned" else bool(matrix.named(word))


def _check_that_some_corpus_has_each_word(
    names: Sequence[str], matrix_of: Callable[[str], TermMatrix], methods: Arguments
) -> None:
    missing = [(argument, word) for argument in _VERBS for word in as_tuple(methods[argument])]
    for name in names:
        missing = [
            (argument, word) for argument, word in missing if not _can_act(matrix_of(name), argument, word)
        ]
    if missing:
        argument, word = missing[0]
        raise InputError(
            f"{quoted([str(word)])} is a term of none of these corpora, so it can't be {argument}."
        )


def _words_of_this_corpus(matrix: TermMatrix, methods: Arguments) -> tuple[Arguments, list[str]]:
    """Return the bans and pins that can act on a matrix, and notes that name the others."""
    words, notes = {}, []
    for argument, verb in _VERBS.items():
        asked = as_tuple(methods[argument])
        words[argument] = [word for word in asked if _can_act(matrix, argument, word)]
        if absent := [word for word in asked if word not in words[argument]]:
            notes.append(f"It has no {quoted(absent)} to {verb}.")
    return words, notes


@contextmanager
def _naming_corpus(name: str) -> Iterator[None]:
    """Put the corpus's name before any complaint about it."""
    try:
        yield
    except UnknownMethod:  # no corpus is to blame
        raise
    except InputError as error:
        raise InputError(f"On {quoted([name])}: {error}") from error


def _with_any_test_set(matrix: TermMatrix, test: Any) -> TermMatrix:
    return matrix if test is None else with_test_set(matrix, test)


def _reusable(argument: Any) -> Any:
    """Turn a generator into a list, since the first corpus would use it up."""
    return list(argument) if isinstance(argument, Iterator) else argument


def _checked_matrices(matrices: Any, test: Any) -> Mapping[str, TermMatrix]:
    wanted = 'compare takes the result of fsel.vectorize, or several as {"name": matrix, …}'
    if not isinstance(matrices, Mapping):
        raise InputError(f"{wanted}, not a {type(matrices).__name__}.")
    if not matrices:
        raise InputError(f"{wanted}, and this has none.")
    for name, matrix in matrices.items():
        if not isinstance(name, str) or not isinstance(matrix, TermMatrix):
            raise InputError(f"{wanted}, not a {type(matrix).__name__} under {name!r:.60}.")
    if test is not None and not (isinstance(test, Mapping) and set(test) == set(matrices)):
        raise InputError("With several matrices, test is a dict that has a corpus under each of their names.")
    return matrices
