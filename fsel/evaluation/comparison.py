"""Selectors against each other, by cross-validation at equal feature count."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from typing import Any

from fsel.corpus.model import Corpus
from fsel.errors import InputError
from fsel.evaluation.driver import cross_validate
from fsel.evaluation.holdout import with_test_set
from fsel.evaluation.plan import plan_comparison
from fsel.evaluation.result import Result
from fsel.evaluation.splits import make_folds
from fsel.selection.training import Scorer
from fsel.text.matrix import TermMatrix


def compare(
    matrix: TermMatrix,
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
    group_duplicates: bool = False,
    group_column: str | None = None,
    test: Corpus | None = None,
    split_column: str | None = None,
    time_column: str | None = None,
    date_order: str | None = None,
    executor: Executor | None = None,
) -> Result:
    """Score selectors at equal feature count, on documents that nothing has learnt from.

    Parameters
    ----------
    matrix : TermMatrix
        From `fsel.vectorize`.
    selectors : sequence of str or estimator
        From "aloft", "vr", "mfd", "class-specific", "residual", "l1" and "all" (no selection), or
        configured estimators. An estimator's parameter yields to ``fefs`` or ``n_features`` only if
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
    group_duplicates : bool
        Keep documents with the same counts in one fold.
    group_column : str, optional
        Keep documents with the same value in this column of the corpus, such as an author, in one fold.
    test : Corpus, optional
        In place of folds, train on all of ``matrix`` and score on these documents.
    split_column : str, optional
        Or train on the rows that this column marks "train", and score on those that it marks "test".
    time_column : str, optional
        Or train on the earlier documents, and score on the latest fifth.
    date_order : {"dmy", "mdy", "ymd"}, optional
        How to read a date such as 03/04/2025. It is needed only if the column leaves that open.
    executor : concurrent.futures.Executor, optional
        Runs the folds. By default they run in this process.

    Returns
    -------
    Result
        With the DataFrames ``folds``, ``summary`` and ``tests``, and with ``notes`` and ``verdict()``.

    Examples
    --------
    >>> import fsel
    >>> result = fsel.compare(fsel.vectorize(fsel.load("toy")), folds=5)
    >>> result.folds.groupby("selector").train_coverage.min()["aloft"].item()
    1.0
    """
    if not isinstance(matrix, TermMatrix):
        raise InputError(f"compare takes the result of fsel.vectorize, not a {type(matrix).__name__}.")
    if test is not None:
        matrix = with_test_set(matrix, test)
    candidates = plan_comparison(
        matrix, selectors, fefs, classifiers, n_features, per_document, banned, pinned
    )
    splits = make_folds(
        matrix, folds, seed, group_duplicates, group_column, split_column, time_column, date_order
    )
    *_, result = cross_validate(matrix, [candidates], splits, executor)
    return result
