"""The library against scikit-learn, with one thread for both."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

import fsel
from benchmarks.measuring import ratio, seconds
from fsel.classifiers.knn import knn
from fsel.papers.studies import STUDIES
from fsel.text.matrix import TermMatrix

FOLDS = StratifiedKFold(10, shuffle=True, random_state=0)
TABLE_3_FEFS = STUDIES["aloft-porter"].spec.fefs


def sklearn_cv(matrix: TermMatrix, k: int, classifier: Any) -> None:
    cross_val_score(make_pipeline(SelectKBest(chi2, k=k), classifier), matrix.X, matrix.y, cv=FOLDS)


def selection(matrix: TermMatrix) -> None:
    X, y = matrix.X, matrix.y
    terms = fsel.select(matrix)
    own = seconds(lambda: fsel.ALOFT().fit(X, y), 7)
    ratio(
        "An ALOFT fit",
        own,
        "`SelectKBest(chi2).fit`",
        seconds(lambda: SelectKBest(chi2, k=len(terms)).fit(X, y), 7),
    )

    one_cv = seconds(partial(sklearn_cv, matrix, len(terms), MultinomialNB()), 3)
    own = seconds(lambda: fsel.compare(replace(matrix)).tests, 3)
    ratio(
        "10 folds of ALOFT and VR, Naive Bayes, nothing cached",
        own,
        "two `SelectKBest` + `MultinomialNB` cross-validations",
        2 * one_cv,
    )

    def ban(term: str) -> None:
        fsel.select(matrix, banned=[term])
        fsel.compare(matrix, ["aloft"], banned=[term]).summary  # noqa: B018

    fsel.compare(matrix, ["aloft"])  # the baseline, which an analyst has seen before banning anything
    own = float(np.median([seconds(partial(ban, term)) for term in terms[:15]]))  # each is banned once
    ratio("A ban, with its new terms and 10-fold accuracy", own, "one such cross-validation", one_cv)


def neighbours(matrix: TermMatrix, name: str) -> None:
    X, y = matrix.X[:, matrix.columns(fsel.select(matrix))], matrix.codes
    splits = [(X[train], y[train], X[test]) for train, test in FOLDS.split(X, y)]
    own = seconds(lambda: [knn(*split) for split in splits], 2)
    peer = seconds(
        lambda: [KNeighborsClassifier(metric="cosine").fit(a, b).predict(c) for a, b, c in splits], 2
    )
    ratio(f"10-fold kNN on ALOFT's {X.shape[1]} terms of `{name}`", own, "`KNeighborsClassifier`", peer)


def table_3() -> None:
    """The peer runs one of each corpus's five FEFs' worth of cells, at the median m, and is scaled up."""
    own = peer = 0.0
    for name in ("20ng", "reuters10", "webkb"):
        matrix = fsel.vectorize(fsel.load(name), "paper")
        own += seconds(partial(fsel.compare, matrix, fefs=TABLE_3_FEFS, classifiers=["knn", "nb"]))
        m = int(np.median([len(fsel.select(matrix, fef=fef)) for fef in TABLE_3_FEFS]))
        for classifier in (KNeighborsClassifier(metric="cosine"), MultinomialNB()):
            peer += 2 * len(TABLE_3_FEFS) * seconds(partial(sklearn_cv, matrix, m, classifier))
    ratio("All of Table 3", own, "a scikit-learn loop, from 6 of its 60 cells", peer)


def main() -> None:
    corpus = fsel.load("20ng-bydate")
    peer = seconds(lambda: CountVectorizer(stop_words="english", min_df=2).fit_transform(corpus.texts), 3)
    for words, preset in (("the default words", None), ("the paper preset", "paper")):
        own = seconds(partial(fsel.vectorize, corpus, preset), 3)
        ratio(f"Text to counts with {words}, stemmed", own, "`CountVectorizer`, not stemmed", peer)
    matrix = fsel.vectorize(corpus, "paper")
    selection(matrix)
    neighbours(matrix, "20ng-bydate")
    for name in ("reuters10", "webkb"):
        neighbours(fsel.vectorize(fsel.load(name), "paper"), name)
    table_3()


if __name__ == "__main__":
    pa.set_cpu_count(1)
    with threadpool_limits(1):
        main()
