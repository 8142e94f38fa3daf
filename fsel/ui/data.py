"""The corpus and the matrix of a visitor's settings."""

from dataclasses import replace
from functools import partial

from fsel.corpus.catalogue.downloads import find_archive
from fsel.corpus.catalogue.entries import BENCHMARKS
from fsel.corpus.catalogue.prepared import prepared_path
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.study.counting import (
    Data,
    count_terms,
    count_test_set,
    drop_classes,
    for_corpus,
    for_matrix,
    read_corpus,
    read_test_set,
)
from fsel.study.sources import Source, named_source
from fsel.study.spec import LOCAL, UPLOAD, Spec
from fsel.ui import state, waiting
from fsel.ui.corpus_state import TEST_FILE
from fsel.ui.tasks import Task


def source_of(name: str) -> Source | None:
    if name == UPLOAD:
        return state.upload()
    return state.visitor().local if name == LOCAL else named_source(name)


def corpus_name(name: str) -> str:
    source = source_of(name)
    return source.name if source else "your file"


def needs_download(name: str) -> bool:
    if name not in BENCHMARKS:
        return False
    return not find_archive(BENCHMARKS[name].archive) and not prepared_path(name).is_file()


def whole_corpus(spec: Spec) -> Corpus:
    """As read, before any class is dropped."""
    source = _source(spec)
    reading = _unread(spec, source).change(drop_classes=())
    title = "Downloading the corpus" if needs_download(spec.corpus.name) else "Reading the corpus"
    return waiting.result(Task(title, reading, partial(read_corpus, source, reading), size="large"))


def prepare(spec: Spec) -> Data:
    corpus = whole_corpus(spec)
    spec = for_corpus(spec, corpus)
    if spec.corpus.drop_classes:
        dropping = _unread(spec, _source(spec))
        corpus = waiting.result(
            Task("Dropping classes", dropping, partial(drop_classes, corpus, dropping), size="large")
        )
    counting = spec.for_counting()
    matrix = waiting.result(
        Task("Counting terms", counting, partial(count_terms, corpus, counting), size="large")
    )
    return Data(corpus, matrix, for_matrix(spec, matrix))


def with_test_set(current: Data) -> Data:
    """If the settings have one. It is an upload that has come, or a catalogue corpus."""
    if (name := current.spec.hold_out.test) is None:
        return current
    source = state.current().files[TEST_FILE].source if name == UPLOAD else named_source(name)
    reading = Spec(current.spec.corpus).change(test=name, test_digest=source.fingerprint)
    test = waiting.result(
        Task("Reading the test set", reading, partial(read_test_set, source, current.corpus), size="large")
    )
    spec = current.spec.change(test_digest=test.digest)
    counting = spec.for_counting().change(test=name, test_digest=source.fingerprint)
    work = partial(count_test_set, current.matrix, test, counting)
    both = waiting.result(Task("Counting the test set's terms", counting, work, size="large"))
    return replace(current, spec=spec, test=test, matrix_with_test=both)


def _source(spec: Spec) -> Source:
    if not (source := source_of(spec.corpus.name)):
        raise InputError(
            "These settings are for an uploaded file, which this link doesn't carry. Upload the file again to go on."
        )
    return source


def _unread(spec: Spec, source: Source) -> Spec:
    """A `Corpus` has its file's name and notes, so it is known by the file, and not only by its documents."""
    return Spec(spec.corpus).change(digest=source.fingerprint)
