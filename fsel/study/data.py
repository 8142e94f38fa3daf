"""The one way from a `Spec` to its corpus and its matrix."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.corpus import Corpus
from fsel.corpus.editing import edited, new_names
from fsel.corpus.reading_a_test_set import read_test_set
from fsel.sparse import in_columns
from fsel.study import parts
from fsel.study.computation import Computation, Runner
from fsel.study.edits import asked_edits, edits_in_force, with_edits
from fsel.study.sections import ModelSettings
from fsel.study.sources import Source, named_source
from fsel.study.spec import Spec
from fsel.text.corpus_counts import count_corpus, count_edited, finished
from fsel.text.fitting import checked_settings
from fsel.text.matrix import TermMatrix, label_array


@dataclass(frozen=True, eq=False)
class Data:
    """A Spec with its corpus and its matrix, which is all that any computation needs."""

    corpus: Corpus
    matrix: TermMatrix
    spec: Spec  # with the digests of the corpus and the test set, and with its decisions as labels by row
    whole: Corpus  # as read, before any edit
    whole_matrix: TermMatrix | None = None  # if the matrix was taken from that corpus's
    test: Corpus | None = None  # as read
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

    @cached_property
    def labels_as_they_came(self) -> np.ndarray:
        """The label of each row of the matrix before any correction, under its class's present name."""
        names, labels = new_names(self.whole, self.corpus.edits.rename_classes), self.whole.labels
        return label_array([names[labels[row]] for row in self.corpus.rows[self.matrix.rows].tolist()])

    def change(self, **settings: Any) -> "Data":
        """Return the same documents under other methods. Settings that need another matrix are refused."""
        spec = self.spec.change(**settings)
        if parts.counting(spec) != parts.counting(self.spec):
            raise ValueError("These settings need another matrix. Call `prepare` with them.")
        return replace(self, spec=spec)

    def without_idle_words(self) -> "Data":
        """Leave out the bans and pins that can't act: on words that are no terms, and pins on a banned term."""
        banned = tuple(word for word in self.spec["banned"] if self.matrix.forms(word))
        banned_terms = set(map(self.matrix.find, banned)) - {None}
        pinned = tuple(
            word
            for word in self.spec["pinned"]
            if self.matrix.named(word) and self.matrix.find(word) not in banned_terms
        )
        return replace(self.change(banned=banned, pinned=pinned), asked=self.asked or self.spec)

    def without_idle_class_to_find(self) -> "Data":
        """Leave out a request to find a class that has been dropped, or that the corpus never had."""
        return (
            self
            if self.spec["find_class"] in self.matrix.sizes
            else self.change(find_class=None, find_share=ModelSettings.find_share)
        )


def prepare(
    spec: Spec,
    source: Source | None = None,
    run: Runner = Computation.result,
    *,
    lenient: bool = False,
    counts_whole: bool = False,
) -> Data:
    """Read a Spec's corpus, make its edits, and count its terms.

    The corpus comes from ``source``, or else from the catalogue name or the path in the Spec. Each step goes
    through ``run``. An edit of a column or a class that is not there is an error, unless ``lenient`` is set.
    With ``counts_whole``, the corpus is counted as it was read. If ``run`` keeps that, no edit needs another count.
    """
    whole, corpus = read_and_edit(spec, source or named_source(spec.corpus.name), run, lenient=lenient)
    spec = with_edits(spec, corpus.edits).change(digest=whole.digest_with_columns)
    matrix, whole_matrix = _counted(corpus, whole if counts_whole else None, spec, run)
    return Data(corpus, matrix, spec, whole, whole_matrix)


def read_and_edit(spec: Spec, source: Source, run: Runner, *, lenient: bool) -> tuple[Corpus, Corpus]:
    """Give a Spec's corpus as it was read, and with its edits. The arguments are those of `prepare`."""
    whole = run(reading(source, spec))
    edits = edits_in_force(whole, spec) if lenient else asked_edits(spec)
    if not edits:
        return whole, whole
    part = parts.editing(with_edits(spec, edits)).change(digest=source.fingerprint)
    return whole, run(Computation("Changing the corpus", part, partial(edited, whole, edits), size="large"))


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
    matrix, whole_matrix = _counted(data.corpus, data.whole if data.whole_matrix else None, spec, run)
    recounted = replace(data, spec=spec, matrix=matrix, whole_matrix=whole_matrix, matrix_with_test=None)
    if data.test and data.test_fingerprint:
        return _with_test_set_counted(recounted, data.test, data.test_fingerprint, run)
    return recounted


def _counted(
    corpus: Corpus, whole: Corpus | None, spec: Spec, run: Runner
) -> tuple[TermMatrix, TermMatrix | None]:
    """Count an edited corpus. If it is given ``whole`` too, go by way of that one's matrix, and return it as well."""
    part = parts.counting(spec)
    if whole is None:
        return run(
            Computation("Counting terms", part, partial(count_terms, corpus, part), size="large")
        ), None
    as_read = parts.counting_as_read(spec)
    whole_matrix = run(
        Computation("Counting terms", as_read, partial(_count_whole, whole, as_read), size="large")
    )
    if part == as_read and not spec["drop_empty"]:
        return finished(whole_matrix, drop_empty=False), whole_matrix
    call = partial(_count_from_whole, whole_matrix, corpus, part)
    return run(Computation("Counting terms", part, call, size="large")), whole_matrix


def with_test_set(data: Data, source: Source | None = None, run: Runner = Computation.result) -> Data:
    """Read and count the Spec's test set, if it has one. The arguments are like those of `prepare`."""
    if (name := data.spec.hold_out.test) is None:
        return data
    source = source or named_source(name)
    part = _as_read(data.spec).change(test=name, test_digest=source.fingerprint)
    call = partial(read_test_set, source.name, source.read, data.whole)
    test = run(Computation("Reading the test set", part, call, size="large"))
    return _with_test_set_counted(data, test, source.fingerprint, run)


def _with_test_set_counted(data: Data, test: Corpus, fingerprint: str, run: Runner) -> Data:
    title, which = "Counting the test set's terms", {"test": data.spec["test"], "test_digest": fingerprint}
    whole, counts = data.whole_matrix, None
    if whole and whole.transform and test.texts and whole.preprocessing == data.matrix.preprocessing:
        part = parts.counting_as_read(data.spec).change(**which)
        counts = run(Computation(title, part, partial(_count_texts, whole, test), size="large"))
    part = parts.counting(data.spec).change(**which)
    both = run(Computation(title, part, partial(_add_test_set, data, test, counts), size="large"))
    spec = data.spec.change(test_digest=test.digest)
    return replace(data, spec=spec, test=test, matrix_with_test=both, test_fingerprint=fingerprint)


def reading(source: Source, spec: Spec) -> Computation[Corpus]:
    """Describe the reading of a whole corpus, before any edit. It goes by its file, whose name and notes it has."""
    part = _as_read(spec).change(digest=source.fingerprint)
    return Computation("Reading the corpus", part, partial(_read_corpus, source, part), size="large")


def _as_read(spec: Spec) -> Spec:
    return Spec(parts.counting_as_read(spec).corpus)


def _read_corpus(source: Source, spec: Spec) -> Corpus:
    corpus = source.read(spec.corpus.reading)
    corpus.digest_with_columns  # noqa: B018 (it takes a while, and everything after this asks for it)
    return corpus


def count_terms(corpus: Corpus, spec: Spec) -> TermMatrix:
    """Turn a corpus into a matrix, under a Spec's preprocessing."""
    return finished(_count_whole(corpus, spec), spec["drop_empty"])


def _count_whole(whole: Corpus, spec: Spec) -> TermMatrix:
    return count_corpus(whole, checked_settings(asdict(spec.preprocessing)))


def _count_from_whole(whole_matrix: TermMatrix, corpus: Corpus, spec: Spec) -> TermMatrix:
    asked = checked_settings(asdict(spec.preprocessing))
    return finished(count_edited(whole_matrix, corpus, asked), asked.drop_empty)


def _count_texts(matrix: TermMatrix, test: Corpus) -> csr_matrix:
    assert matrix.transform and test.texts
    return matrix.transform(test.texts)


def _add_test_set(data: Data, test: Corpus, counts: csr_matrix | None) -> TermMatrix:
    """Put a test set before the corpus. Its ``counts``, if it has any yet, are in the terms of the corpus as read."""
    from fsel.evaluation import holdout  # with scikit-learn, which the lesson does without

    if counts is not None and data.whole_matrix:
        column_of_stem = {stem: column for column, stem in enumerate(data.matrix.stems)}
        counts = in_columns(counts, data.whole_matrix.stems, column_of_stem)
    return holdout.with_test_set(data.matrix, test, counts)
