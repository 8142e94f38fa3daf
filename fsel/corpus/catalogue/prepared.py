"""Catalogue corpora as `fsel fetch` leaves them in the cache: read from their archives, ready to open.

A file is a SHA-256 and then an Arrow table. It is only a cache, so one that is missing, damaged or of
another version is passed over.
"""

import hashlib
from importlib.metadata import version
from pathlib import Path

from fsel.corpus.catalogue.downloads import cache_folder
from fsel.corpus.corpus import Corpus
from fsel.files import write_whole
from fsel.version import __version__

_CHECKSUM_BYTES = 32
_LAYOUT = 2  # of the table: label, text and the other columns


def prepared_path(name: str) -> Path:
    source = f"-scipy{version('scipy')}" if name == "scipy-docs" else ""
    return cache_folder() / "prepared" / f"{name}-fsel{__version__}{source}-{_LAYOUT}.corpus"


def save_prepared(corpus: Corpus) -> None:
    """Save a corpus of texts in the cache, ready to open. A ready-made matrix is not saved."""
    import pyarrow as pa
    from pyarrow import feather

    if corpus.texts is not None:
        sink = pa.BufferOutputStream()
        feather.write_feather(
            pa.table({"label": corpus.labels, "text": corpus.texts, **corpus.columns}), sink
        )
        table = sink.getvalue().to_pybytes()
        write_whole(prepared_path(corpus.name), hashlib.sha256(table).digest(), table)


def read_prepared(name: str) -> Corpus | None:
    """Read a corpus from the cache, or return None if its file is missing or damaged."""
    try:
        content = memoryview(prepared_path(name).read_bytes())
    except OSError:
        return None
    checksum, stored = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if hashlib.sha256(stored).digest() != checksum:
        return None
    from pyarrow import BufferReader, feather

    columns = feather.read_table(BufferReader(stored)).to_pydict()
    return Corpus(name, columns.pop("label"), columns.pop("text"), columns=columns)
