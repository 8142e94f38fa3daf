"""`load`: a catalogue name, a path or a DataFrame, to a corpus."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fsel.corpus.catalogue.entries import CATALOGUE, read_catalogue
from fsel.corpus.catalogue.prepared import read_prepared
from fsel.corpus.corpus import Corpus
from fsel.corpus.editing import edited
from fsel.corpus.edits import Edits
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, check_choice
from fsel.files import reporting_read_errors

if TYPE_CHECKING:
    import pandas as pd


def load(
    source: "str | os.PathLike[str] | pd.DataFrame",
    *,
    where: Iterable[str] = (),
    date_order: str | None = None,
    rename_classes: Mapping[Any, Any] | None = None,
    relabel: Mapping[int, Any] | None = None,
    drop_classes: Iterable[str] = (),
    **options: Any,
) -> Corpus:
    """Read a corpus. Its ``decisions`` say what was detected, and its ``notes`` what was left out or changed.

    Parameters
    ----------
    source : str, path or DataFrame
        A catalogue name such as "toy", "scipy-docs" or "banking77", a file or folder, or a table in memory.
        A benchmark is downloaded on first use. Columns besides the text and the label stay in ``columns``.
    where : iterable of str
        Keep only the rows that meet these conditions, such as "airline=United", "agreement>=0.7" or
        "sent<2025-04-03". The signs are =, !=, <, <=, > and >=. Several values for one column are alternatives.
    date_order : {"dmy", "mdy", "ymd"}, optional
        For a condition on dates such as 03/04/2025, if their column leaves it open.
    rename_classes : dict, optional
        Each class's new name. Classes that get the same name are merged.
    relabel : dict, optional
        New labels for single documents, by their numbers from 0 before any was left out. The result has those
        numbers in ``rows``. The label None leaves a document out.
    drop_classes : iterable of str
        Classes to leave out. Here and in ``relabel``, a renamed class goes by its new name.
    **options
        Overrides for a file: ``format``, ``encoding``, ``name_encoding``, ``separator``, ``quoting``, ``sheet``,
        ``skip_rows``, ``header``, ``extra_header_rows``, ``total_rows``, ``text_column``, ``label_column``,
        ``class_level``, ``multi_label`` and ``merge_labels``. ``text_column`` may be a list of columns to join.
        docs/formats.md describes them.

    Examples
    --------
    >>> import fsel
    >>> fsel.load("toy").classes
    {'A': 5, 'B': 8}
    >>> fsel.load("toy", rename_classes={"A": "few"}, relabel={0: "B"}).classes
    {'B': 9, 'few': 4}
    """
    for name in options:
        check_choice("option", name, [option.name for option in fields(ReadOptions)])
    edits = Edits.checked(where, date_order, rename_classes, relabel, drop_classes)
    corpus = open_corpus(source, ReadOptions(**options))
    corpus.check_two_classes("If it is a test set, pass it as test without loading it.")
    return edited(corpus, edits)


def open_corpus(source: "str | os.PathLike[str] | pd.DataFrame", options: ReadOptions) -> Corpus:
    """Read a corpus from a catalogue name, a path or a DataFrame."""
    if isinstance(source, str) and source in CATALOGUE:
        if options != ReadOptions():
            raise InputError(
                f"Reading options apply to files, and {source} is a catalogue corpus. Leave them out."
            )
        return read_prepared(source) or read_catalogue(source)
    if not isinstance(source, str | os.PathLike) or not str(source):
        import pandas as pd

        from fsel.corpus.formats.frames import read_frame

        if not isinstance(source, pd.DataFrame):
            raise InputError(f"Give a catalogue name, a path or a DataFrame, not {source!r:.60}.")
        return read_frame(source, options)
    from fsel.corpus.formats.any_format import read_file, read_folder

    path = Path(os.path.expanduser(source))
    if not os.path.exists(path):
        raise not_found(source)
    with reporting_read_errors(path):
        return read_folder(path, options) if path.is_dir() else read_file(path, options)


def not_found(source: str | os.PathLike[str]) -> InputError:
    """Make the error for a source that is neither a path nor a catalogue name."""
    return InputError(
        f"There is no file or folder {str(source)!r}, and no such corpus in the catalogue: "
        f"{', '.join(CATALOGUE)}."
    )
