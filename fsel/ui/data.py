"""The corpus and the matrix of a visitor's settings."""

from dataclasses import dataclass
from functools import partial

from fsel.corpus.catalogue.downloads import find_archive
from fsel.corpus.catalogue.entries import BENCHMARKS
from fsel.corpus.catalogue.prepared import prepared_path
from fsel.corpus.model import Corpus
from fsel.errors import InputError
from fsel.study.counting import count_terms, drop_classes, for_corpus, for_matrix, read_corpus
from fsel.study.sources import Source, catalogue_source
from fsel.study.spec import LOCAL, UPLOAD, Spec
from fsel.text.matrix import TermMatrix
from fsel.ui import state, waiting
from fsel.ui.tasks import Task


@dataclass(frozen=True, eq=False)
class Data:
    corpus: Corpus
    matrix: TermMatrix
    spec: Spec  # with the corpus's digest, and without classes or terms that the corpus doesn't have


def source_of(name: str) -> Source | None:
    if name == UPLOAD:
        return state.upload()
    return state.visitor().local if name == LOCAL else catalogue_source(name)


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


def _source(spec: Spec) -> Source:
    if not (source := source_of(spec.corpus.name)):
        raise InputError(
            "These settings are for an uploaded file, which stays only in the tab that it was uploaded "
            "in, until a reload. Upload the file again to go on."
        )
    return source


def _unread(spec: Spec, source: Source) -> Spec:
    """A `Corpus` has its file's name and notes, so it is known by the file, and not only by its documents."""
    return Spec(spec.corpus).change(digest=source.fingerprint)
