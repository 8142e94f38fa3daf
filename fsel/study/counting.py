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
    """Less the bans and pins that can't act: on words that are no terms, and pins on a banned term."""
    banned = tuple(word for word in spec.selection.banned if matrix.forms(word))
    unusable = {None, *map(matrix.find, banned)}
    pinned = tuple(word for word in spec.selection.pinned if matrix.find(word) not in unusable)
    return spec.change(banned=banned, pinned=pinned)


def with_word(spec: Spec, matrix: TermMatrix, key: str, word: str) -> Spec:
    """With one more word "banned" or "pinned". It replaces any earlier ban or pin of the same term."""
    term = matrix.find(word)

    def others(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            other for other in words if other != word and (term is None or matrix.find(other) != term)
        )

    lists = {name: others(spec[name]) for name in ("banned", "pinned")}
    lists[key] += (word,)
    return spec.change(**lists)
