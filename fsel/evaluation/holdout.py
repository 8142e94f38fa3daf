"""A single split: by a test set, by a column that names the sides, or by date."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, vstack

from fsel.corpus.corpus import Corpus
from fsel.corpus.dates import looks_like_dates, read_dates
from fsel.corpus.editing import as_its_corpus
from fsel.corpus.labels import label_key
from fsel.corpus.loading import open_corpus
from fsel.corpus.reading_a_test_set import read_test_set
from fsel.corpus.roles import splits_in_column
from fsel.errors import InputError
from fsel.evaluation.folds import Folds, numbered_folds
from fsel.sparse import canonical, in_columns
from fsel.text.copies import first_with_same_text
from fsel.text.matrix import TermMatrix, label_array
from fsel.wording import counted, quoted

LATEST_SHARE = 0.2  # of the documents, which a split by date tests on
_COLUMNS_OFFERED = 100


def with_test_set(matrix: TermMatrix, test: Any, counts: csr_matrix | None = None) -> TermMatrix:
    """Make a matrix of the test documents, counted in this matrix's terms, followed by its own documents.

    ``test`` is a corpus, or anything that `fsel.load` takes. That is then read as the matrix's corpus was.
    It follows that corpus's edits. ``counts`` has its documents as they were read, if they are counted already.
    """
    if not isinstance(test, Corpus):
        test = read_test_set("The argument test", partial(open_corpus, test), matrix.corpus)
    matrix.notice_changes()
    corpus = matrix.corpus
    test = as_its_corpus(test, corpus.edits)
    if (test.texts is None) != (corpus.texts is None):
        raise InputError(
            f"Of {corpus.name} and {test.name}, one has texts and one has counts. Give two of a kind."
        )
    spelling = {label_key(name): name for name in matrix.classes} if corpus.reading.merge_labels else {}
    names = {
        name: name if name in matrix.sizes else spelling.get(label_key(name), name) for name in test.classes
    }
    if set(names.values()).isdisjoint(matrix.classes):
        raise InputError(
            f"{test.name} has none of the classes of {corpus.name}: its labels are {quoted(test.classes, 4)}. "
            "Give a file that is labelled with the same classes."
        )
    labels = [names[label] for label in test.labels]
    if matrix.transform and test.texts and corpus.texts:
        X = matrix.transform(test.texts) if counts is None else counts[test.rows]
        joined = Corpus(test.name, labels + corpus.labels, test.texts + corpus.texts)
    else:
        X = in_columns(test.X, test.terms or [], {term: column for column, term in enumerate(matrix.terms)})
        joined = Corpus(test.name, labels + corpus.labels)
    return replace(
        matrix,
        X=canonical(vstack([X, matrix.X], format="csr")),
        y=label_array([*labels, *matrix.y.tolist()]),
        corpus=joined,
        rows=np.concatenate([np.arange(len(labels)), len(labels) + matrix.rows]),
        notes=tuple(f"In {test.name}: {note}" for note in test.notes),
        n_test=len(labels),
    )


def by_test_set(matrix: TermMatrix) -> Folds:
    """Make the single split that tests on the documents that `with_test_set` added."""
    is_test = np.arange(len(matrix.y)) < matrix.n_test
    described = f"the {counted(matrix.n_test, 'document')} of {matrix.corpus.name}"
    return _single_split(matrix, ~is_test, is_test, described, matrix.notes)


def by_column(matrix: TermMatrix, column: str) -> Folds:
    """Make a single split by a column that marks each document as training, test or validation.

    The validation documents are the test set only where there is no other.
    """
    cells = matrix.cells(column)
    side_of = splits_in_column(column, cells)
    sides = np.array([side_of[cell] for cell in cells])
    tested = "test" if "test" in side_of.values() else "validation"
    is_training, is_test = sides == "train", sides == tested
    if not is_training.any() or not is_test.any():
        raise InputError(
            f"The column {quoted([column])} has {quoted(side_of)}. To split by it, mark some rows train and "
            "some test. True and False, or 1 and 0, will do under a name such as is_train or is_test."
        )
    notes = []
    if unused := [cell or "blank" for cell, side in side_of.items() if side not in ("train", tested)]:
        count = counted(int((~is_training & ~is_test).sum()), "document")
        notes.append(f"Neither trained nor tested on {count} whose {quoted([column])} is {quoted(unused)}.")
    described = f"the {counted(int(is_test.sum()), 'document')} that {quoted([column])} marks as {tested}"
    return _single_split(matrix, is_training, is_test, described, tuple(notes))


def by_date(matrix: TermMatrix, column: str, date_order: str | None) -> Folds:
    """Make a single split that tests the latest fifth, or as near to that as keeps each date on one side."""
    cells = matrix.cells(column)
    times = read_dates(column, cells, date_order)
    dates, counts = np.unique(times[~np.isnan(times)], return_counts=True)
    if len(dates) < 2:
        raise InputError(f"The column {quoted([column])} needs at least two different dates to split by.")
    later_share = 1 - np.cumsum(counts)[:-1] / counts.sum()
    first_tested = dates[1 + np.abs(later_share - LATEST_SHARE).argmin()]
    is_training, is_test = times < first_tested, times >= first_tested
    notes = []
    if undated := int(np.isnan(times).sum()):
        notes.append(
            f"Neither trained nor tested on {counted(undated, 'document')} with no {quoted([column])}."
        )
    start = cells[int(np.argmax(times == first_tested))]
    described = f"the latest {counted(int(is_test.sum()), 'document')}, from {start} on"
    return _single_split(matrix, is_training, is_test, described, tuple(notes))


def _single_split(
    matrix: TermMatrix, is_training: np.ndarray, is_test: np.ndarray, described: str, notes: tuple[str, ...]
) -> Folds:
    train, test = np.flatnonzero(is_training), np.flatnonzero(is_test)
    folds = numbered_folds(len(matrix.y), [(train, test)])
    return Folds(folds, (*notes, *doubts_about(matrix, train, test)), described)


def doubts_about(matrix: TermMatrix, train: np.ndarray, test: np.ndarray) -> list[str]:
    """List, as sentences, what may make a single split's score too high or too low."""
    doubts = []
    if repeats := _repeats(matrix, train, test):
        doubts.append(
            f"Of the {len(test):,} test documents, {counted(repeats, 'repeats', 'repeat')} a training one. "
            "Repeats flatter the score."
        )
    is_new = ~np.isin(matrix.codes[test], matrix.codes[train])
    if is_new.any():
        doubts.append(
            f"Training has no document of {quoted(np.unique(matrix.y[test[is_new]]))}, so "
            f"{counted(int(is_new.sum()), 'test document')} can only be classified wrongly."
        )
    return doubts


def _repeats(matrix: TermMatrix, train: np.ndarray, test: np.ndarray) -> int:
    """Count the test documents that are copies of a training one."""
    originals = first_with_same_text(matrix)
    return int(np.isin(originals[test], originals[train]).sum())


def ways_to_split(corpus: Corpus) -> list[tuple[str, str]]:
    """List the columns that look fit to split by, as pairs of an argument of `fsel.compare` and a column."""
    ways = []
    for name, cells in list(corpus.columns.items())[:_COLUMNS_OFFERED]:
        filled = [cell for cell in cells if cell]
        distinct = set(filled)
        sample = filled[:: len(filled) // 50 + 1]
        if len(distinct) < 2:
            continue
        if len(distinct) < 20 and "train" in splits_in_column(name, distinct).values():
            ways.append(("split_column", name))
        elif looks_like_dates(name, sample):
            ways.append(("time_column", name))
        elif len(distinct) < len(filled):
            ways.append(("group_column", name))
    return ways
