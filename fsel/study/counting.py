"""A `Spec`'s corpus and matrix."""

from dataclasses import asdict, dataclass, replace

from fsel.corpus.corpus import Corpus
from fsel.corpus.labels import label_key
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, as_tuple
from fsel.study.sources import Source
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted


@dataclass(frozen=True, eq=False)
class Data:
    corpus: Corpus
    matrix: TermMatrix
    spec: Spec  # with the digests, and without classes or terms that the corpus doesn't have
    test: Corpus | None = None  # as read, before any class is dropped
    matrix_with_test: TermMatrix | None = None

    @property
    def scored_matrix(self) -> TermMatrix:
        """The one that a comparison's rows refer to."""
        return self.matrix_with_test or self.matrix


def read_corpus(source: Source, spec: Spec) -> Corpus:
    """As read, before any class is dropped."""
    corpus = source.read(spec.corpus.reading)
    corpus.digest_with_columns  # noqa: B018 (it takes a while, and everything after this asks for it)
    return corpus


def read_test_set(source: Source, corpus: Corpus) -> Corpus:
    """It is read as the corpus was, with the same columns. A file laid out otherwise is read on its own terms."""
    same_columns = {option: corpus.decided(option) for option in ("text_column", "label_column")}
    try:
        test = source.read(replace(corpus.reading, **same_columns))
    except InputError:
        try:
            test = source.read(ReadOptions(multi_label=corpus.reading.multi_label))
        except InputError as error:
            raise InputError(f"{source.name} can't be used as a test set. {error}") from error
    if column := _column_of_classes(test, corpus):
        test = source.read(
            replace(test.reading, text_column=test.decided("text_column"), label_column=column)
        )
    text, label = map(test.decided, same_columns)
    if text and any(same_columns.values()) and [text, label] != list(same_columns.values()):
        note = f"Took {quoted(as_tuple(text))} as the text, and “{label}” as the label."
        test = replace(test, notes=(note, *test.notes))
    test.digest  # noqa: B018
    return test


def _column_of_classes(test: Corpus, corpus: Corpus) -> str | None:
    """Another column that has the corpus's classes, if the one that was taken for the label has none."""
    classes = set(map(label_key, corpus.classes))
    if not classes.isdisjoint(map(label_key, test.classes)):
        return None
    shared = {
        name: len(classes.intersection(map(label_key, set(cells)))) for name, cells in test.columns.items()
    }
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None


def dropped_from(test: Corpus, spec: Spec) -> tuple[str, ...]:
    return tuple(name for name in spec.corpus.drop_classes if name in test.classes)


def count_test_set(matrix: TermMatrix, test: Corpus, spec: Spec) -> TermMatrix:
    from fsel.evaluation.holdout import with_test_set

    return with_test_set(matrix, test.without_classes(dropped_from(test, spec)))


def drop_classes(whole: Corpus, spec: Spec) -> Corpus:
    return whole.without_classes(spec.corpus.drop_classes)


def count_terms(corpus: Corpus, spec: Spec) -> TermMatrix:
    from fsel.text.vectorizer import vectorize  # with scikit-learn, which the lesson does without

    return vectorize(corpus, **asdict(spec.preprocessing))


def for_corpus(spec: Spec, whole: Corpus) -> Spec:
    """With the corpus's digest, and less the dropped classes that it doesn't have."""
    dropped = tuple(name for name in spec.corpus.drop_classes if name in whole.classes)
    return spec.change(digest=whole.digest_with_columns, drop_classes=dropped)


def for_matrix(spec: Spec, matrix: TermMatrix) -> Spec:
    """Less the bans and pins that can't act: on words that are no terms, and pins on a banned term."""
    banned = tuple(word for word in spec.selection.banned if matrix.forms(word))
    unusable = {None, *map(matrix.find, banned)}
    pinned = tuple(word for word in spec.selection.pinned if matrix.find(word) not in unusable)
    return spec.change(banned=banned, pinned=pinned)


def with_word(spec: Spec, matrix: TermMatrix, key: str, word: str) -> Spec:
    """With one more word "banned" or "pinned". It replaces any earlier ban or pin of the same term.

    A word that could not act is refused, with the reason.
    """
    term = matrix.find(word)
    if term is None and not (key == "banned" and matrix.forms(word)):
        raise matrix.not_a_term(word)

    def others(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            other for other in words if other != word and (term is None or matrix.find(other) != term)
        )

    lists = {name: others(spec[name]) for name in ("banned", "pinned")}
    lists[key] += (word,)
    return spec.change(**lists)
