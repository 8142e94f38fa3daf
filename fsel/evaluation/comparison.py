"""Selectors against each other, by cross-validation at equal feature count."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from fsel.corpus.corpus import Corpus
from fsel.errors import InputError, as_tuple
from fsel.evaluation.across_corpora import on_each_corpus
from fsel.evaluation.driver import cross_validate
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.holdout import with_test_set
from fsel.evaluation.plan import plan_comparison
from fsel.evaluation.result import Result
from fsel.evaluation.splits import make_folds
from fsel.selection.training import Scorer
from fsel.text.matrix import TermMatrix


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
    group_duplicates: bool | None = None,
    group_column: str | None = None,
    test: Corpus | Mapping[str, Corpus] | None = None,
    split_column: str | None = None,
    time_column: str | None = None,
    date_order: str | None = None,
    executor: Executor | None = None,
    workspace: str | PathLike[str] | None = None,
) -> Any:
    """Score selectors at equal feature count, on documents that nothing has learnt from.

    Parameters
    ----------
    matrix : TermMatrix, or dict of them
        From `fsel.vectorize`. With several, each under its name, the methods are also ranked over the corpora.
    selectors : sequence of str or estimator
        From "aloft", "vr", "mfd", "class-specific", "residual", "l1", "mrmr", "cmim" and "all" (no selection),
        or configured estimators. An estimator's parameter yields to ``fefs`` or ``n_features`` only if
        that argument is given and the parameter is at its default. The first selector leads:
        in each fold, those that take a count get the one that it found.
    fefs : sequence of str or callable, optional
        By default the leading estimator's, or "chi". A selector that uses none runs once, at the
        leader's count under the first.
    classifiers : sequence of str or estimator
        From "nb", "knn", "svm", "lr", "rf" and "ensemble", or scikit-learn classifiers.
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
        Terms that are never, or always, selected.
    group_duplicates : bool, optional
        By default, copies of a text stay in one fold, except under the paper preset. True also keeps together
        any documents with the same counts. False gives the papers' plain folds.
    group_column : str, optional
        Keep documents with the same value in this column of the corpus, such as an author, in one fold.
    test : Corpus, optional
        In place of folds, train on all of ``matrix`` and score on these documents. For several matrices, a dict
        with the same names.
    split_column : str, optional
        Or train on the rows that this column marks "train", and score on those that it marks "test".
    time_column : str, optional
        Or train on the earlier documents, and score on the latest fifth.
    date_order : {"dmy", "mdy", "ymd"}, optional
        How to read a date such as 03/04/2025. It is needed only if the column leaves that open.
    executor : concurrent.futures.Executor, optional
        Runs the folds. By default they run in this process.
    workspace : path, optional
        A folder in which each finished fold is kept. Run again, the comparison does only what is missing.

    Returns
    -------
    Result
        With the DataFrames ``folds``, ``summary`` and ``tests``, and with ``notes``, ``verdict()`` and
        ``to_latex()``. For several corpora the DataFrames gain the column ``corpus``, and there are also
        ``table()``, ``ranks()`` and ``to_svg()``.

    Examples
    --------
    >>> import fsel
    >>> result = fsel.compare(fsel.vectorize(fsel.load("toy")), folds=5)
    >>> result.folds.groupby("selector").train_coverage.min()["aloft"].item()
    1.0
    """
    cache = None if workspace is None else FoldCache(Path(workspace).expanduser())
    selectors, fefs, classifiers, n_features, folds, pinned = map(
        _reusable, (selectors, fefs, classifiers, n_features, folds, pinned)
    )

    def run(own: Any, own_test: Any, own_bans: Sequence[str]) -> Result:
        if own_test is not None:
            own = with_test_set(own, own_test)
        candidates = plan_comparison(
            own, selectors, fefs, classifiers, n_features, per_document, own_bans, pinned
        )
        splits = make_folds(
            own, folds, seed, group_duplicates, group_column, split_column, time_column, date_order
        )
        *_, result = cross_validate(own, [candidates], splits, executor, cache=cache)
        return replace(result, notes=(*result.notes, cache.fault)) if cache and cache.fault else result

    if isinstance(matrix, TermMatrix):
        return run(matrix, test, banned)
    matrices = _checked_matrices(matrix, test)
    tests: Any = test or dict.fromkeys(matrices)
    bans = _bans_of_each(matrices, banned)
    *_, result = on_each_corpus(list(matrices), lambda name: run(matrices[name], tests[name], bans[name]))
    return result


def _reusable(argument: Any) -> Any:
    """A generator would be used up by the first corpus."""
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


def _bans_of_each(matrices: Mapping[str, TermMatrix], banned: Sequence[str]) -> dict[str, list[str]]:
    """A ban acts on the corpora that have the word. One that none has is left in, to be refused as usual."""
    bans: dict[str, list[str]] = {name: [] for name in matrices}
    for word in as_tuple(banned):
        having = [name for name, matrix in matrices.items() if isinstance(word, str) and matrix.forms(word)]
        for name in having or matrices:
            bans[name].append(word)
    return bans
