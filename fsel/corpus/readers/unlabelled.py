"""A file of documents to be labelled: every row, with every column as it is, and which column has the text."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus import limits
from fsel.corpus.model import Decision
from fsel.corpus.readers import archives, streams
from fsel.corpus.readers.columns import Table, find_column, weights_of
from fsel.corpus.readers.folders import read_texts
from fsel.corpus.readers.formats import Content, choose_format, file_content, folder_content
from fsel.corpus.readers.labels import Weights, checked_weights, joined, label_key
from fsel.corpus.readers.log import ReadLog
from fsel.corpus.readers.roles import text_column
from fsel.corpus.readers.text import decode_stream
from fsel.errors import InputError
from fsel.sparse import in_columns
from fsel.wording import quoted

Batch = Table | Weights


def file_batches(stream: IO[bytes], log: ReadLog) -> Iterator[Batch]:
    """CSV, JSON Lines and Parquet are read a little at a time, whatever their size. The others are read whole."""
    with archives.reporting_damage():
        start = archives.decompressing(stream).read(200_000)
    is_archive = start.startswith(b"PK") or start[257:262] == b"ustar"
    kind = "archive" if is_archive else choose_format(log.name, start, log)
    try:
        if kind == "parquet":
            yield from streams.parquet_tables(archives.decompressing(stream), log)
            return
        if kind in ("csv", "json"):
            text = decode_stream(archives.decompressing(stream), log)
            if kind == "csv":
                yield from streams.delimited_tables(text, log)
                return
            if names := streams.json_line_fields(text):
                yield from streams.json_line_tables(text, names, log)
                return
    except UnicodeError as error:
        encoding = log.decisions["encoding"].value
        raise InputError(
            f"{log.name} starts as {encoding}, but has other bytes further on. Set the encoding."
        ) from error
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
            columns = {name: cells[rows] for name, cells in content.columns.items()}
            yield Table(columns, content.places[rows], content.header)


def _with_empty_rows(table: Table) -> Table:
    """A sheet's reader passes over them, and the labels could then not be pasted beside their rows."""
    numbers = [place for place in table.places if isinstance(place, int)]
    if not numbers:
        return table
    places = range(numbers[0], numbers[-1] + 1)
    by_place = (dict(zip(numbers, cells, strict=True)) for cells in table.columns.values())
    columns = [[cells.get(place, "") for place in places] for cells in by_place]
    return Table.named(table.header, columns, places)


def choose_text_column(batch: Batch, log: ReadLog) -> str:
    """The one that was asked for, or else the one named as in training, or else the likeliest."""
    if isinstance(batch, Weights):
        raise InputError(f"{log.name} has counts, but the model was trained on texts. Give it texts.")
    expected = label_key(log.expected_column or "")
    is_by_place = expected.startswith("column ")  # which says nothing about another file
    as_in_training = [name for name in batch.columns if label_key(name) == expected and not is_by_place]
    name = find_column(batch, log.options.text_column) or next(iter(as_in_training), None)
    if name is None:
        columns = [batch.profile(name) for name in batch.columns]
        if (
            not (found := text_column([column for column in columns if not column.numeric] or columns))
            or found.numeric
        ):
            raise InputError(f"None of {quoted(batch.columns, 20)} holds text. Choose the text column.")
        name = found.name
        is_guess = len(columns) > 1 or log.decisions.get("header", Decision(False)).value
        if is_guess and label_key(name) != "text":
            log.notes.append(f"Took {quoted([name])} as the text column.")
    log.decide("text_column", name, list(batch.columns)[:200])
    return name


def counts_of(batch: Batch, column_of_term: dict[str, int], log: ReadLog) -> csr_matrix:
    """For a model of a ready-made matrix: the batch's weights of the model's terms."""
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
    """A row of a sparse matrix has its place in the file, the label that it came with, and its weights."""
    if isinstance(batch, Table):
        return batch
    names = np.array(batch.terms, object)
    weights = [
        " ".join(f"{n}:{w:.17g}" for n, w in zip(names[row.indices], row.data, strict=True))
        for row in batch.X
    ]
    columns = [[str(place) for place in batch.places], list(map(joined, batch.labels)), weights]
    return Table.named([log.unit, "given_label", "weights"], columns, batch.places)
