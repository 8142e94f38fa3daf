"""The current corpus, matrix and selection, cached.

Catalogue corpora are shared by all visitors. Whatever comes from an upload stays in its visitor's session.
Caches are bounded, and keyed by settings: Streamlit hashes large arrays by sampling, and sparse ones not at all.
"""

from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from fsel.corpus.catalogue import BENCHMARKS
from fsel.corpus.downloads import find_archive
from fsel.corpus.loading import open_corpus
from fsel.corpus.model import Corpus, TermMatrix
from fsel.corpus.prepared import prepared_path
from fsel.corpus.vectorizing import vectorize
from fsel.errors import InputError
from fsel.experiment.setup import LOCAL, UPLOAD, Setup
from fsel.selection.training import Training
from fsel.ui import state

T = TypeVar("T")


@st.cache_resource(max_entries=12, ttl=4 * 3600, show_spinner=False)
def _shared_large(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


@st.cache_resource(max_entries=100, ttl=4 * 3600, show_spinner=False)
def _shared_small(key: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


def _private(size: int, key: str, compute: Callable[[], T]) -> T:
    """Kept in the session, which outlasts a dropped connection and is freed with it."""
    store = st.session_state.setdefault(f"cache-{size}", {})
    store[key] = store.pop(key) if key in store else compute()
    if len(store) > size:
        del store[next(iter(store))]
    return store[key]


def cached(setup: Setup, key: Hashable, compute: Callable[[], T], *, large: bool = False) -> T:
    if setup.corpus == UPLOAD:
        return _private(4 if large else 24, repr(key), compute)
    return (_shared_large if large else _shared_small)(repr(key), compute)


def corpus_name(key: str) -> str:
    upload = state.upload()
    return {UPLOAD: upload.name if upload else "your file", LOCAL: Path(state.local_path() or "").name}.get(
        key, key
    )


def needs_download(name: str) -> bool:
    return (
        name in BENCHMARKS
        and not find_archive(BENCHMARKS[name].archive)
        and not prepared_path(name).is_file()
    )


def source_key(setup: Setup) -> Hashable:
    upload = state.upload()
    return upload.token if upload and setup.corpus == UPLOAD else setup.corpus, setup.reading


def whole_corpus(setup: Setup) -> Corpus:
    """As read, before any class is dropped."""

    def read() -> Corpus:
        if setup.corpus != UPLOAD:
            return open_corpus(
                Path(state.local_path() or "") if setup.corpus == LOCAL else setup.corpus, setup.reading
            )
        from fsel.corpus.readers.formats import read_bytes

        if not (upload := state.upload()):
            raise InputError(
                "These settings are for an uploaded file, which stays only in the tab that it was uploaded "
                "in, until a reload. Upload the file again to go on."
            )
        return read_bytes(upload.name, upload.data, setup.reading)

    with st.spinner("Reading the corpus…"):
        return cached(setup, ("corpus", source_key(setup)), read, large=True)


@dataclass(frozen=True, eq=False)
class Data:
    corpus: Corpus
    matrix: TermMatrix
    training: Training


def prepare(setup: Setup) -> Data:
    whole = whole_corpus(setup)

    def count() -> Data:
        corpus = whole.without_classes(name for name in setup.drop_classes if name in whole.classes)
        matrix = vectorize(corpus, **asdict(setup.preprocessing))
        return Data(corpus, matrix, Training.from_matrix(matrix))

    with st.spinner("Counting terms…"):
        return cached(setup, ("matrix", data_key(setup)), count, large=True)


def without_bans(setup: Setup) -> Data:
    """For the ensemble, which has no bans of its own."""
    current = prepare(setup)
    if not (banned := setup.recipe(current.matrix).banned):
        return current

    def cut() -> Data:
        matrix = current.matrix.without(banned)
        return Data(current.corpus, matrix, Training.from_matrix(matrix))

    return cached(setup, ("unbanned", data_key(setup), banned), cut, large=True)


def data_key(setup: Setup) -> Hashable:
    """What tells one `Data` from another, for the keys of whatever is derived from it."""
    return source_key(setup), setup.drop_classes, setup.preprocessing
