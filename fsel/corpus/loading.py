"""`load`: a catalogue name or a path, to a corpus."""

import os
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from fsel.corpus import limits
from fsel.corpus.catalogue.entries import CATALOGUE, read_catalogue
from fsel.corpus.catalogue.prepared import read_prepared
from fsel.corpus.model import Corpus
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, check_choice


def load(source: str | os.PathLike[str], *, drop_classes: Iterable[str] = (), **options: Any) -> Corpus:
    """Read a corpus. Its ``decisions`` say what was detected, and its ``notes`` what was left out or changed.

    Parameters
    ----------
    source : str or path
        A catalogue name ("toy", "scipy-docs", "webkb", "reuters10", "reuters-single", "20ng",
        "20ng-bydate", "imdb"), or a file or folder. A benchmark is downloaded on first use.
    drop_classes : iterable of str
        Classes to leave out.
    **options
        Overrides for a file: ``format``, ``encoding``, ``separator``, ``quoting``, ``sheet``,
        ``skip_rows``, ``header``, ``text_column``, ``label_column``, ``class_level``, ``multi_label``
        and ``merge_labels``. docs/formats.md describes them.

    Examples
    --------
    >>> import fsel
    >>> fsel.load("toy").classes
    {'A': 5, 'B': 8}
    """
    for name in options:
        check_choice("option", name, [option.name for option in fields(ReadOptions)])
    return open_corpus(source, ReadOptions(**options)).without_classes(drop_classes)


def open_corpus(source: str | os.PathLike[str], options: ReadOptions) -> Corpus:
    if isinstance(source, str) and source in CATALOGUE:
        if options != ReadOptions():
            raise InputError(
                f"Reading options apply to files, and {source} is a catalogue corpus. Leave them out."
            )
        return read_prepared(source) or read_catalogue(source)
    if not isinstance(source, str | os.PathLike) or not str(source):
        raise InputError(f"Give a catalogue name or a path, not {source!r:.60}.")
    from fsel.corpus.readers.formats import read_bytes, read_folder

    path = Path(os.path.expanduser(source))
    try:
        if path.is_dir():
            return read_folder(path, options)
        limits.check_file_size(path.stat().st_size)
        data = path.read_bytes()
    except FileNotFoundError:
        raise not_found(source) from None
    except OSError as error:
        raise InputError(f"Could not read {error.filename or path}: {error.strerror}.") from error
    return read_bytes(path.name, data, options)


def not_found(source: str | os.PathLike[str]) -> InputError:
    return InputError(
        f"There is no file or folder {str(source)!r}, and no such corpus in the catalogue: "
        f"{', '.join(CATALOGUE)}."
    )
