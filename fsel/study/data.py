"""The one way from a `Spec` to its corpus and its matrix."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from fsel.corpus.corpus import Corpus
from fsel.corpus.reading_a_test_set import read_test_set
from fsel.study import parts
from fsel.study.computation import Computation, Runner
from fsel.study.sections import ModelSettings
from fsel.study.sources import Source, named_source
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix


@dataclass(frozen=True, eq=False)
class Data:
    """A Spec with its corpus and its matrix, which is all that any computation needs."""

    corpus: Corpus
    matrix: TermMatrix
    spec: Spec  # with the digests of the corpus and the test set
    test: Corpus | None = None  # as read, before any class is dropped
    matrix_with_test: TermMatrix | None = None
    test_fingerprint: str = ""  # of its file
    asked: Spec | None = (
        None  # before any bans and pins were left out. They may act on the model's other words
    )

    @property
    def scored_matrix(self) -> TermMatrix:
        """The matrix that a comparison's rows refer to. It has the test set's documents too."""
        if self.spec.hold_out.test is None:
            return self.matrix
        if self.matrix_with_test is None:
            raise ValueError("The test set has not been read. Call `with_test_set` first.")
        return self.matrix_with_test

    @property
    def is_large(self) -> bool:
        """Whether the matrix has so many counts that even simple work on it takes seconds."""
        return self.matrix.X.nnz > 5_000_000

    @property
    def notes(self) -> list[str]:
        """The notes on reading the corpus and on counting its terms."""
        return [*self.corpus.notes, *self.matrix.notes]

    def change(self, **settings: Any) -> "Data":
        """Return the same documents under other methods. Settings that need another matrix are refused."""
        spec = self.spec.change(**settings)
        if parts.counting(spec) != parts.counting(self.spec):
            raise ValueError("These settings need another matrix. Call `prepare` with them.")
        return replace(self, spec=spec)

    def without_idle_words(self) -> "Data":
        """Leave out the bans and pins that can't act: on words that are no terms, and pins on a banned term."""
        banned = tuple(word for word in self.spec["banned"] if self.matrix.forms(word))
        unusable = {None, *map(self.matrix.find, banned)}
        pinned = tuple(word for word in self.spec["pinned"] if self.matrix.find(word) not in unusable)
        return replace(self.change(banned=banned, pinned=pinned), asked=self.asked or self.spec)

    def without_idle_class_to_find(self) -> "Data":
        """Leave out a request to find a class that has been dropped, or that the corpus never had."""
        return (
            self
            if self.spec["find_class"] in self.matrix.sizes
            else self.change(find_class=None, find_share=ModelSettings.find_share)
        )


def prepare(
    spec: Spec, source: Source | None = None, run: Runner = Computation.result, *, lenient: bool = False
) -> Data:
    """Read a Spec's corpus, drop classes from it, and count its terms.

    The corpus comes from ``source``, or else from the catalogue name or the path in the Spec. Each step goes
    through ``run``. Dropping a class that is not there is an error, unless ``lenient`` is set.
    """
    source = source or named_source(spec.corpus.name)
    corpus = run(reading(source, spec))
    spec = spec.change(digest=corpus.digest_with_columns)
    if lenient:
        spec = spec.change(drop_classes=dropped_from(corpus, spec))
    if spec.corpus.drop_classes:
        call = partial(Corpus.without_classes, corpus, spec.corpus.drop_classes)
        corpus = run(Computation("Dropping classes", _known_by_file(spec, source), call, size="large"))
    return Data(corpus, run(_counting(corpus, spec)), spec)


def for_model(data: Data, run: Runner = Computation.result) -> Data:
    """Give the same documents under `Spec.for_model`. They are counted again if the model has other words."""
    asked = data.asked or data.spec
    spec = data.spec.change(banned=asked["banned"], pinned=asked["pinned"]).for_model()
    recounted = with_spec(replace(data, asked=None), spec, run)
    return recounted.without_idle_words().without_idle_class_to_find() if data.asked else recounted


def with_spec(data: Data, spec: Spec, run: Runner = Computation.result) -> Data:
    """Give the same documents under another Spec. They are counted again if its preprocessing differs."""
    if spec.preprocessing == data.spec.preprocessing:
        return replace(data, spec=spec)
    recounted = replace(data, spec=spec, matrix=run(_counting(data.corpus, spec)), matrix_with_test=None)
    if data.test and data.test_fingerprint:
        return _with_test_set_counted(recounted, data.test, data.test_fingerprint, run)
    return recounted


def _counting(corpus: Corpus, spec: Spec) -> Computation[TermMatrix]:
    part = parts.counting(spec)
    return Computation("Counting terms", part, partial(count_terms, corpus, part), size="large")


def with_test_set(data: Data, source: Source | None = None, run: Runner = Computation.result) -> Data:
    """Read and count the Spec's test set, if it has one. The arguments are like those of `prepare`."""
    if (name := data.spec.hold_out.test) is None:
        return data
    source = source or named_source(name)
    part = Spec(data.spec.corpus).change(test=name, test_digest=source.fingerprint)
    call = partial(read_test_set, source.name, source.read, data.corpus)
    test = run(Computation("Reading the test set", part, call, size="large"))
    return _with_test_set_counted(data, test, source.fingerprint, run)


def _with_test_set_counted(data: Data, test: Corpus, fingerprint: str, run: Runner) -> Data:
    part = parts.counting(data.spec).change(test=data.spec["test"], test_digest=fingerprint)
    count = partial(_count_test_set, data.matrix, test, part)
    both = run(Computation("Counting the test set's terms", part, count, size="large"))
    spec = data.spec.change(test_digest=test.digest)
    return replace(data, spec=spec, test=test, matrix_with_test=both, test_fingerprint=fingerprint)


def reading(source: Source, spec: Spec) -> Computation[Corpus]:
    """Describe the reading of a whole corpus, before any class is dropped."""
    part = _known_by_file(spec, source).change(drop_classes=())
    return Computation("Reading the corpus", part, partial(_read_corpus, source, part), size="large")


def _known_by_file(spec: Spec, source: Source) -> Spec:
    """Keep the corpus's settings, with its file's fingerprint. A `Corpus` has its file's name and notes."""
    return Spec(spec.corpus).change(digest=source.fingerprint)


def _read_corpus(source: Source, spec: Spec) -> Corpus:
    corpus = source.read(spec.corpus.reading)
    corpus.digest_with_columns  # noqa: B018 (it takes a while, and everything after this asks for it)
    return corpus


def count_terms(corpus: Corpus, spec: Spec) -> TermMatrix:
    """Turn a corpus into a matrix, under a Spec's preprocessing."""
    from fsel.text.vectorizer import vectorize  # with scikit-learn, which the lesson does without

    return vectorize(corpus, **asdict(spec.preprocessing))


def dropped_from(corpus: Corpus, spec: Spec) -> tuple[str, ...]:
    """List those of the classes to drop that a corpus has."""
    return tuple(name for name in spec.corpus.drop_classes if name in corpus.classes)


def _count_test_set(matrix: TermMatrix, test: Corpus, spec: Spec) -> TermMatrix:
    from fsel.evaluation import holdout

    return holdout.with_test_set(matrix, test.without_classes(dropped_from(test, spec), fewest=1))


def with_word(spec: Spec, matrix: TermMatrix, key: str, word: str) -> Spec:
    """Add a word to "banned" or "pinned". It replaces any earlier ban or pin of the same term.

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


def ban_on(matrix: TermMatrix, spec: Spec, term: int) -> str | None:
    """Return the banned word, as it was typed, that keeps a term out. Return None if the term is not banned."""
    if pin_on(matrix, spec, term) is not None:
        return None
    return next((word for word in spec["banned"] if term in matrix.forms(word)), None)


def pin_on(matrix: TermMatrix, spec: Spec, term: int) -> str | None:
    """Return the pinned word, as it was typed, that stands for a term. Return None if the term is not pinned."""
    return next((word for word in spec["pinned"] if matrix.find(word) == term), None)
