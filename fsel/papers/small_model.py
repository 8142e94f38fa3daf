"""The study of the small model: `fsel.train` with no options, against a peer that keeps every term.

It also sets pruning against other selectors, with the same classifier and the same number of terms.
"""

import time
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from fsel import progress
from fsel.corpus.catalogue.entries import TEST_SETS
from fsel.corpus.corpus import Corpus
from fsel.corpus.loading import load
from fsel.corpus.roles import SPLIT
from fsel.evaluation.holdout import with_test_set
from fsel.evaluation.paired import mcnemar
from fsel.model.calibration import calibration_error
from fsel.model.training import train
from fsel.registry import PRUNE
from fsel.selection.memory import training_of
from fsel.selection.ranking import NONE
from fsel.selection.selecting import fit_to_matrix
from fsel.selection.weighted_svm import WeightedSVM
from fsel.text.copies import first_with_same_text
from fsel.text.matrix import TermMatrix
from fsel.text.preprocessing import Preprocessing, words_for_pruning

TEST_SHARE = 0.3  # of a corpus whose publisher gives no test set
SIZES = (100, 300)
RIVALS = ("aloft", "vr", "residual", "l1", "cmim")
Scores = dict[str, Any]


def measure(corpus: Corpus) -> Scores:
    """Split a corpus, and give all the figures of the study on it. Each time is from this one process."""
    training, test, tested_on = split(corpus)
    with progress.part(0, 3, 10):
        model = _small_model(training, test)
    with progress.part(3, 4, 10):
        peer = _peer(training, test)
    with progress.part(7, 3, 10):
        at_equal_sizes = list(_at_equal_sizes(training, test))
    largest = max(training.classes, key=training.classes.__getitem__)
    return {
        "documents": len(training.labels),
        "classes": len(training.classes),
        "test_documents": len(test.labels),
        "tested_on": tested_on,
        "majority": test.classes.get(largest, 0) / len(test.labels),
        "model": model,
        "peer": peer,
        "at_equal_sizes": at_equal_sizes,
    }


def split(corpus: Corpus, seed: int = 0) -> tuple[Corpus, Corpus, str]:
    """Give the training and the test documents, and say whether those are the "publisher's" or a "sample".

    In a sample, the copies of a text stay on one side.
    """
    from sklearn.model_selection import train_test_split

    if corpus.name in TEST_SETS:
        return corpus, load(TEST_SETS[corpus.name]), "publisher's"
    if SPLIT in corpus.columns:
        sides = np.array(corpus.columns[SPLIT])
        return _part(corpus, sides == "train"), _part(corpus, sides == "test"), "publisher's"
    originals = first_with_same_text(matrix_of(corpus))
    distinct = np.unique(originals)
    labels = [corpus.labels[row] for row in distinct]
    _, sample = train_test_split(distinct, test_size=TEST_SHARE, stratify=labels, random_state=seed)
    is_test = np.isin(originals, sample)
    return _part(corpus, ~is_test), _part(corpus, is_test), "sample"


def _part(corpus: Corpus, keep: np.ndarray) -> Corpus:
    return replace(corpus.subset(keep), notes=())


def matrix_of(training: Corpus) -> TermMatrix:
    """Count the words and the word pairs that the small model chooses from."""
    from fsel.text.vectorizer import vectorize

    return vectorize(training, **asdict(words_for_pruning(Preprocessing())))


def labels_from(terms: np.ndarray, matrix: TermMatrix, test: Corpus) -> np.ndarray:
    """Train the classifier ``linear`` on some of a matrix's terms, and label the test documents."""
    X = with_test_set(matrix, test).X[:, np.sort(terms)]
    n_test = len(test.labels)
    codes = WeightedSVM().fit(X[n_test:], matrix.codes).predict(X[:n_test])
    return np.array(matrix.classes, object)[codes]


def scores_of(predicted: np.ndarray, test: Corpus) -> Scores:
    """Score some labels for the test documents, with scikit-learn's own measures."""
    from sklearn.metrics import accuracy_score, f1_score

    return {
        "accuracy": float(accuracy_score(test.labels, predicted)),
        "macro_f1": float(f1_score(test.labels, predicted, average="macro")),
    }


def make_peer() -> Any:
    """Make the pipeline that a user of scikit-learn would write instead."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    return make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True), LinearSVC(random_state=0)
    )


def _small_model(training: Corpus, test: Corpus) -> Scores:
    """Train with no options, and so with no sight of the test documents."""
    started = time.perf_counter()
    model = train(training)
    seconds = time.perf_counter() - started
    predicted, confidence = model.predict(test.texts or ()), model.predict_proba(test.texts or ()).max(axis=1)
    assert model.held_out
    return scores_of(predicted, test) | {
        "terms": len(model.terms),
        "seconds": round(seconds, 2),
        "stated": {name: getattr(model.held_out, name) for name in ("accuracy", "low", "high")},
        "calibration_error": calibration_error(confidence, predicted == np.array(test.labels, object)),
    }


def _peer(training: Corpus, test: Corpus) -> Scores:
    """Score the peer. Its time is that of a five-fold cross-validation."""
    from sklearn.model_selection import cross_val_score

    peer = make_peer()
    started = time.perf_counter()
    cross_val_score(peer, training.texts, training.labels, cv=5)
    seconds = time.perf_counter() - started
    predicted = peer.fit(training.texts, training.labels).predict(test.texts)
    return scores_of(predicted, test) | {"terms": len(peer[0].vocabulary_), "seconds": round(seconds, 2)}


def _at_equal_sizes(training: Corpus, test: Corpus) -> Iterator[Scores]:
    """Score each selector at each of `SIZES`. ``p`` is from McNemar's test against pruning."""
    matrix, truth = matrix_of(training), np.array(test.labels, object)
    pruned = _selection(matrix, PRUNE, max(SIZES))
    for size in SIZES:
        selections = {PRUNE: pruned[:size]} | {name: _selection(matrix, name, size) for name in RIVALS}
        labels = {name: labels_from(terms, matrix, test) for name, terms in selections.items()}
        for name, predicted in labels.items():
            p = mcnemar(labels[PRUNE] == truth, predicted == truth)
            yield {"size": size, "selector": name} | scores_of(predicted, test) | {"p": p}


def _selection(matrix: TermMatrix, selector: str, size: int) -> np.ndarray:
    if selector == "aloft":
        return _aloft_with(matrix, size)
    return fit_to_matrix(matrix, selector, "chi", size, 2, (), (), ()).selected_


def _aloft_with(matrix: TermMatrix, size: int) -> np.ndarray:
    """Hold ALOFT to a number of terms, though it finds its own.

    The terms that most documents picked come first. While they are too few, the documents pick again from the rest.
    """
    training = training_of(matrix)
    allowed = training.vocabulary
    terms: list[int] = []
    while len(terms) < size and allowed.any():
        picks = training.best_term_of_each_document("chi", allowed)
        picked, times = np.unique(picks[picks != NONE], return_counts=True)
        terms += picked[np.argsort(-times, kind="stable")].tolist()
        allowed[picked] = False
    return np.array(terms[:size])
