"""Catalogue corpora as `fsel fetch` leaves them in the cache: read from their archives, ready to open.

These files are only a cache. One that is missing, damaged or of another version is passed over.
"""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from fsel import __version__
from fsel.corpus.downloads import cache_folder
from fsel.corpus.model import Corpus
from fsel.files import write_whole


def prepared_path(name: str) -> Path:
    source = f"-scipy{version('scipy')}" if name == "scipy-docs" else ""
    return cache_folder() / "prepared" / f"{name}-fsel{__version__}{source}.arrow"


def save_prepared(corpus: Corpus) -> None:
    import pyarrow as pa
    from pyarrow import feather

    if corpus.texts is not None:
        sink = pa.BufferOutputStream()
        feather.write_feather(pa.table({"label": corpus.labels, "text": corpus.texts}), sink)
        write_whole(prepared_path(corpus.name), sink.getvalue().to_pybytes())


def read_prepared(name: str) -> Corpus | None:
    if prepared_path(name).is_file():
        from pyarrow import ArrowException, feather

        with suppress(ArrowException, OSError, KeyError):
            table = feather.read_table(prepared_path(name))
            return Corpus(name, table["label"].to_pylist(), table["text"].to_pylist())
    return None
