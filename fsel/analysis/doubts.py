"""Doubtful labels: those that a model which never saw the document disagrees with most."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.evaluation.folds import stratified_folds
from fsel.model.calibration import fit_calibration
from fsel.selection.suitability import check_presence
from fsel.selection.weighted_svm import WeightedSVM
from fsel.selection.weighting import term_values
from fsel.sparse import class_sums, document_frequency, row_lengths, without_columns
from fsel.text.copies import first_with_same_text
from fsel.text.matrix import TermMatrix
from fsel.text.vectorizer import vectorize

FOLDS = 5
MOST_SCORES = 50_000_000  # documents × classes


def doubtful_labels(corpus: Corpus | TermMatrix, *, banned: Sequence[str] = ()) -> pd.DataFrame:
    """List the documents whose labels may be wrong, the most doubtful first.

    Each document is scored by a model that has seen neither it nor a copy of it. It is listed if that model prefers
    another class. A suggestion is only the model's, so read the text before you change a label.

    Parameters
    ----------
    corpus : Corpus or TermMatrix
        From `fsel.load`. To say how the texts are cut into words, give the result of `fsel.vectorize`.
    banned : sequence of str
        Words or patterns that the model may not use.

    Returns
    -------
    DataFrame
        With the document's ``row`` in the corpus, from 0, its ``label``, the ``suggested`` one, and the model's
        ``confidence`` in that.

    Examples
    --------
    >>> import fsel
    >>> corpus = fsel.load("scipy-docs", relabel={0: "stats"})
    >>> fsel.doubtful_labels(corpus).set_index("row").loc[0, ["label", "suggested"]].tolist()
    ['stats', 'fft']
    """
    if not isinstance(corpus, Corpus | TermMatrix):
        raise InputError(f"doubtful_labels takes the result of fsel.load, not a {type(corpus).__name__}.")
    matrix = vectorize(corpus) if isinstance(corpus, Corpus) else corpus
    matrix.notice_changes()
    return find_doubts(matrix, banned).table()


@dataclass(frozen=True, eq=False)
class Doubts:
    """What a model that never saw a document makes of its label, for each row of a matrix."""

    matrix: TermMatrix
    probabilities: np.ndarray  # documents × classes
    rival: np.ndarray  # the best class besides the document's own
    margin: np.ndarray  # the score of its own class, less the rival's
    pushes: csr_matrix  # documents × terms: how far each term raises the rival's score above that of its own class
    originals: np.ndarray  # the first document with the same text

    @property
    def suggested(self) -> np.ndarray:
        """Each document's best class."""
        return np.where(self.margin < 0, self.rival, self.matrix.codes)

    @cached_property
    def ranked(self) -> np.ndarray:
        """The rows whose label the model disagrees with, the most doubtful first.

        A document with no term that the model knows gives no ground for doubt, and a test set's are not listed.
        """
        is_doubtful = (self.margin < 0) & (row_lengths(self.pushes) > 0)
        is_doubtful[: self.matrix.n_test] = False
        return self.in_order(np.flatnonzero(is_doubtful))

    def in_order(self, rows: np.ndarray) -> np.ndarray:
        """Sort some rows, the most doubtful first."""
        return rows[np.argsort(self.margin[rows], kind="stable")]

    def table(self) -> pd.DataFrame:
        """Make the table that `doubtful_labels` gives."""
        matrix, rows = self.matrix, self.ranked
        labels = pd.Index([matrix.corpus.label_values.get(name, name) for name in matrix.classes])
        return pd.DataFrame(
            {
                "row": matrix.rows[rows],
                "label": labels[matrix.codes[rows]],
                "suggested": labels[self.rival[rows]],
                "confidence": self.probabilities[rows, self.rival[rows]].astype(float),
            }
        )


def find_doubts(matrix: TermMatrix, banned: Sequence[str] = ()) -> Doubts:
    """Score each document in the fold that holds it out. A test set is scored by a model of all the others."""
    check_presence(matrix)
    codes, n_classes = matrix.codes, len(matrix.classes)
    if len(codes) * n_classes > MOST_SCORES:
        raise InputError(
            f"Doubtful labels are looked for in up to {MOST_SCORES:,} documents × classes, and this corpus has "
            f"{len(codes):,} × {n_classes:,}. Keep fewer rows or classes."
        )
    X = without_columns(matrix.X, matrix.banned_columns(banned))
    originals, own_rows = first_with_same_text(matrix), np.arange(matrix.n_test, len(codes))
    folds = stratified_folds(matrix, own_rows, FOLDS, 0, originals).folds
    splits = [(np.delete(np.arange(len(codes)), fold.unseen), fold.held_out) for fold in folds]
    splits += [(own_rows, np.arange(matrix.n_test))] if matrix.n_test else []

    scores = np.zeros((len(codes), n_classes), np.float32)
    margin, rival = np.zeros(len(codes)), np.zeros(len(codes), int)
    pushes = csr_matrix((np.zeros(X.nnz, np.float32), X.indices.copy(), X.indptr.copy()), X.shape)
    row_of_entry = np.repeat(np.arange(len(codes), dtype=np.int32), row_lengths(X))
    for done, (train, test) in enumerate(splits):
        progress.report(done / len(splits))
        is_known = document_frequency(X[train]) >= matrix.min_df
        scales, weights, bias = _fit(X[train], codes[train], n_classes, is_known)
        values = term_values(X[test], scales)
        scores[test] = values @ weights + bias
        margin[test], rival[test] = _margins(scores[test], codes[test])
        is_its_entry = np.isin(row_of_entry, test)
        rows, terms = row_of_entry[is_its_entry], values.indices
        pushes.data[is_its_entry] = values.data * (weights[terms, rival[rows]] - weights[terms, codes[rows]])
    pushes.eliminate_zeros()
    probabilities = (
        fit_calibration(scores[own_rows], codes[own_rows]).probabilities(scores).astype(np.float32)
    )
    return Doubts(matrix, probabilities, rival, margin, pushes, originals)


def _fit(
    X: csr_matrix, codes: np.ndarray, n_classes: int, is_known: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Add an SVM and Naive Bayes up to one linear model. Return its terms' scales, its weights and its biases.

    The SVM is the more accurate. Naive Bayes is harder for a few wrong labels to bend, and knows how rare a class
    is. Each is divided by the spread of its margins, so that they have an equal say.
    """
    known = np.flatnonzero(is_known)
    svm = WeightedSVM().fit(X[:, known], codes)
    values, places = term_values(X[:, known], svm.scales_), np.searchsorted(svm.classes_, codes)
    sums = class_sums(values, places, len(svm.classes_)) + 1
    naive_bayes = np.log(sums / sums.sum(axis=1, keepdims=True)).T, np.log(np.bincount(places) / len(places))

    scales, weights, bias = (
        np.zeros(X.shape[1]),
        np.zeros((X.shape[1], n_classes), np.float32),
        np.zeros(n_classes),
    )
    scales[known] = svm.scales_
    for its_weights, its_bias in ((svm.weights_, svm.bias_), naive_bayes):
        margins, _ = _margins(values @ its_weights + its_bias, places)
        spread = np.sqrt(np.mean(margins**2)) if len(svm.classes_) > 1 else 0
        weights[np.ix_(known, svm.classes_)] += (its_weights - its_weights.mean(axis=1, keepdims=True)) / (
            spread or 1
        )
        bias[svm.classes_] += (its_bias - its_bias.mean()) / (spread or 1)
    bias[np.bincount(codes, minlength=n_classes) == 0] = bias.min()  # a class that these documents lack
    return scales, weights, bias


def _margins(scores: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find each document's best class besides its own. Return its own class's lead over that, and that class."""
    rows, others = np.arange(len(codes)), scores.copy()
    others[rows, codes] = -np.inf
    rival = others.argmax(axis=1)
    return scores[rows, codes] - others[rows, rival], rival
