"""A file of documents to be labelled: every row, with every column as it is, and which column has the text."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus import limits
from fsel.corpus.corpus import Decision
from fsel.corpus.decoding import DecodedLines
from fsel.corpus.detect.counts_table import weights_of
from fsel.corpus.detect.text_choice import belongs_with, main_text
from fsel.corpus.formats import archives, streams
from fsel.corpus.formats.any_format import START_BYTES, Content, choose_format, file_content, folder_content
from fsel.corpus.formats.folders import read_texts
from fsel.corpus.formats.parquet import parquet_tables
from fsel.corpus.labels import Weights, checked_weights, joined, label_key
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import one_or_several
from fsel.corpus.table import Table
from fsel.errors import InputError, as_tuple
from fsel.sparse import in_columns
from fsel.wording import quoted

Batch = Table | Weights


def file_batches(stream: IO[bytes], log: ReadLog) -> Iterator[Batch]:
    """Yield the rows of a file in batches.

    CSV, JSON Lines and Parquet are read a little at a time, whatever their size. The other formats are read whole.
    """
    with archives.reporting_damage():
        start = archives.decompressing(stream).read(START_BYTES)
    is_archive = start.startswith(b"PK") or start[257:262] == b"ustar"
    kind = "archive" if is_archive else choose_format(log.name, start, log)
    try:
        if kind == "parquet":
            yield from parquet_tables(archives.decompressing(stream), log)
            return
        if kind == "csv":
            yield from streams.delimited_tables(archives.decompressing(stream), log)
            return
        if kind == "json":
            # Its notes are kept apart, since a file that is no JSON Lines is decoded once more.
            lines = DecodedLines(archives.decompressing(stream), json_log := replace(log, notes=[]))
            if names := streams.json_line_fields(lines):
                log.notes += json_log.notes
                yield from streams.json_line_tables(lines, names, log)
                return
    except archives.STREAM_DAMAGE as error:
        raise InputError(f"{log.name} is damaged or cut short. Copy it again.") from error
    limits.check_file_size(stream.seek(0, 2))
    stream.seek(0)
    yield from _in_batches(file_content(log.name, stream.read(), log), log)


def folder_batches(folder: Path, log: ReadLog) -> Iterator[Batch]:
    return _in_batches(folder_content(folder, log), log)


def _in_batches(content: Content, log: ReadLog) -> Iterator[Batch]:
    if isinstance(content, list):
        texts = read_texts(content, log)
        paths = ["/".join(path) for path in texts]
        content = Table.named(["file", "text"], [paths, list(texts.values())], paths)
    elif isinstance(content, Table) and log.unit == "row":
        content = _with_empty_rows(content)
    for start in range(0, len(content.places), streams.BATCH_ROWS):
        rows = slice(start, start + streams.BATCH_ROWS)
        if isinstance(content, Weights):
            yield Weights(content.X[rows], content.terms, content.labels[rows], content.places[rows])
        else:
            yield content.rows(rows)


def _with_empty_rows(table: Table) -> Table:
    """Put back the empty rows that a sheet's reader passes over, so that labels can be pasted beside their rows."""
    numbers = [place for place in table.places if isinstance(place, int)]
    if not numbers:
        return table
    places = range(numbers[0], numbers[-1] + 1)
    by_place = (dict(zip(numbers, cells, strict=True)) for cells in table.columns.values())
    columns = [[cells.get(place, "") for place in places] for cells in by_place]
    return Table.named(table.header, columns, places)


def choose_text_columns(batch: Batch, log: ReadLog) -> list[str]:
    """Choose the text columns: those that were asked for, or else those named as in training, or else the likeliest."""
    if isinstance(batch, Weights):
        raise InputError(f"{log.name} has counts, but the model was trained on texts. Give it texts.")
    names = batch.find_all(as_tuple(log.options.text_column)) or _as_in_training(batch, log)
    if not names:
        sample = batch.sample()
        columns = [sample.profile(name) for name in batch.columns]
        main = main_text([column for column in columns if not column.numeric] or columns)
        if not main or main.numeric:
            raise InputError(f"None of {quoted(batch.columns, 20)} holds text. Choose the text column.")
        joins = len(log.expected_columns) > 1
        names = [c.name for c in columns if c is main or (joins and belongs_with(main, c))]
        is_guess = len(columns) > 1 or log.decisions.get("header", Decision(False)).value
        if is_guess and list(map(label_key, names)) != ["text"]:
            log.notes.append(f"Took {quoted(names)} as the text column.")
    log.decide("text_column", one_or_several(names), list(batch.columns)[:200])
    return names


def _as_in_training(table: Table, log: ReadLog) -> list[str]:
    """Find the columns that have the names of the model's text columns.

    A name such as "column 2" says nothing about another file, so it never matches.
    """
    name_by_key = {
        label_key(name): name for name in reversed(table.columns) if not name.startswith("column ")
    }
    matching = [
        name_by_key[label_key(name)] for name in log.expected_columns if label_key(name) in name_by_key
    ]
    if matching and (
        lacking := [name for name in log.expected_columns if label_key(name) not in name_by_key]
    ):
        log.notes.append(f"The model's texts also had {quoted(lacking)}, which this file lacks.")
    return matching


def counts_of(batch: Batch, column_of_term: dict[str, int], log: ReadLog) -> csr_matrix:
    """Return a batch's weights of the model's terms, for a model that was trained on a ready-made matrix."""
    if isinstance(batch, Weights):
        X, terms = batch.X, batch.terms
    elif counts := {
        n: [joined(c).strip() for c in cells] for n, cells in batch.columns.items() if n in column_of_term
    }:
        X, terms = weights_of(counts, batch.places, log), list(counts)
    else:
        raise InputError(
            f"The model was trained on counts, and {log.name} has no column for any of its terms, such as "
            f"{quoted(column_of_term, 3)}."
        )
    return in_columns(checked_weights(X, batch.places, log), terms, column_of_term)


def as_table(batch: Batch, log: ReadLog) -> Table:
    """Return a batch as a table. A matrix's row gives its place in the file, its given label and its weights."""
    if isinstance(batch, Table):
        return batch
    names = np.array(batch.terms, object)
    weights = [
        " ".join(f"{n}:{w:.17g}" for n, w in zip(names[row.indices], row.data, strict=True))
        for row in batch.X
    ]
    columns = [[str(place) for place in batch.places], list(map(joined, batch.labels)), weights]
    return Table.named([log.unit, "given_label", "weights"], columns, batch.places)
