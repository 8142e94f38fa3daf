"""A `Spec`'s corpus and matrix."""

from dataclasses import asdict

from fsel.corpus.model import Corpus
from fsel.study.sources import Source
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix


def read_corpus(source: Source, spec: Spec) -> Corpus:
    """As read, before any class is dropped."""
    corpus = source.read(spec.corpus.reading)
    corpus.digest  # noqa: B018 (it takes a while, and everything after this asks for it)
    return corpus


def drop_classes(whole: Corpus, spec: Spec) -> Corpus:
    return whole.without_classes(spec.corpus.drop_classes)


def count_terms(corpus: Corpus, spec: Spec) -> TermMatrix:
    from fsel.text.vectorizer import vectorize  # with scikit-learn, which the lesson does without

    return vectorize(corpus, **asdict(spec.preprocessing))


def for_corpus(spec: Spec, whole: Corpus) -> Spec:
    """With the corpus's digest, and less the dropped classes that it doesn't have."""
    dropped = tuple(name for name in spec.corpus.drop_classes if name in whole.classes)
    return spec.change(digest=whole.digest, drop_classes=dropped)


def for_matrix(spec: Spec, matrix: TermMatrix) -> Spec:
    """Less the banned and pinned words that are no terms of the matrix."""
    banned = tuple(word for word in spec.selection.banned if matrix.find(word) is not None)
    pinned = tuple(word for word in spec.selection.pinned if matrix.find(word) is not None)
    return spec.change(banned=banned, pinned=pinned)
