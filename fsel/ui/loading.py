"""The corpora that a visitor can choose, and the loading of one while the page waits."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from fsel.corpus.catalogue.downloads import find_archive
from fsel.corpus.catalogue.entries import BENCHMARKS, CATALOGUE, TEST_SETS
from fsel.corpus.catalogue.prepared import prepared_path
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.jobs.queue import IN_WORKERS
from fsel.study import data as steps
from fsel.study.data import Data
from fsel.study.sections import LOCAL, UPLOAD, is_file_id
from fsel.study.sources import Source, named_source, path_source
from fsel.study.spec import Spec
from fsel.ui import state, waiting
from fsel.visitor.setup import CORPUS_FILE


def corpora() -> dict[str, str]:
    """List the corpora for a menu, each with its label: the catalogue, a served file, and every upload."""
    visitor = state.visitor()
    hidden = set(TEST_SETS.values()) - {visitor.corpus}
    labels = {name: name for name in CATALOGUE if name not in hidden}
    if visitor.shelf.local_path:
        name = corpus_name(LOCAL)
        labels[LOCAL] = f"{name} (file)" if name in CATALOGUE else name
    times_seen: Counter[str] = Counter()
    for file in visitor.shelf.files().values():
        if CORPUS_FILE in file.roles or file.id == visitor.corpus:
            times_seen[file.name] += 1
            number = f", {times_seen[file.name]}" if times_seen[file.name] > 1 else ""
            labels[file.id] = f"{file.name} (uploaded{number})"
    labels.setdefault(visitor.corpus, corpus_name(visitor.corpus))
    return labels


def look_at_local_corpus() -> None:
    """Note the present state of the file that ``fsel --corpus`` named, which may have been edited."""
    path = state.visitor().shelf.local_path
    st.session_state.local_source = path_source(Path(path)) if path else None


def source_of(corpus: str) -> Source | None:
    """Return the source of a corpus or an upload, or None if its file is not here."""
    shelf = state.visitor().shelf
    if is_file_id(corpus):
        if (file := shelf.files().get(corpus)) is None:
            return None
        upload = partial(shelf.upload, corpus)  # its bytes are fetched only when they are needed
        return Source(
            file.name,
            file.id,
            lambda options: upload().read(options),
            lambda options: upload().read_content(options),
        )
    if corpus == LOCAL:
        return st.session_state.get("local_source")
    return None if corpus == UPLOAD else named_source(corpus)


def corpus_name(corpus: str) -> str:
    """Give the name that people know a corpus or an upload by."""
    source = source_of(corpus)
    return source.name if source else "your file"


def needs_download(corpus: str) -> bool:
    """Tell whether this is a benchmark corpus that is not on this machine yet."""
    if corpus not in BENCHMARKS:
        return False
    return not find_archive(BENCHMARKS[corpus].archive) and not prepared_path(corpus).is_file()


def whole_corpus(spec: Spec) -> Corpus:
    """Read a Spec's corpus, before any edit."""
    reading = steps.reading(_required_source(spec["corpus"]), spec)
    if needs_download(spec["corpus"]):
        reading = replace(reading, title="Downloading the corpus")
    return waiting.result(reading)


def edited_corpus(spec: Spec) -> Corpus:
    """Read a Spec's corpus and make its edits, which takes less time than counting its terms."""
    return steps.read_and_edit(spec, _required_source(spec["corpus"]), waiting.result, lenient=True)[1]


def prepare(spec: Spec, meanwhile: Callable[[], None] | None = None) -> Data:
    """Read and count a Spec's corpus. Edits, bans and pins that name nothing in it are left out.

    If that takes a while, ``meanwhile`` draws what can be shown without the terms.
    """
    run = partial(waiting.result, meanwhile=meanwhile)
    data = steps.prepare(spec, _required_source(spec["corpus"]), run, lenient=True, counts_whole=True)
    if data.is_large:  # any comparison then runs in the workers, which take seconds to start
        IN_WORKERS.warm_up()
    return data.without_idle_words()


def with_test_set(data: Data) -> Data:
    """Read and count the test set, if the settings have one."""
    test_file = state.visitor().setup.test_file
    source = _required_source(test_file or UPLOAD) if data.spec["test"] == UPLOAD else None
    return steps.with_test_set(data, source, waiting.result)


def with_test_set_if_possible(data: Data) -> Data:
    """Add the test set on a page that can do without it, and doesn't say what is wrong with one."""
    try:
        return with_test_set(data)
    except InputError:
        return data


def _required_source(corpus: str) -> Source:
    if not (source := source_of(corpus)):
        raise InputError(
            "These settings are for an uploaded file, which this link doesn't carry. Upload the file again to go on."
        )
    return source
