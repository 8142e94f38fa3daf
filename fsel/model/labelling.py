"""A model's labels for the rows of a file, a batch at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.formats.unlabelled import Batch, as_table, choose_text_columns, counts_of
from fsel.corpus.labels import Cell
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import ReadOptions
from fsel.corpus.table import TypedCell
from fsel.errors import as_tuple
from fsel.model.model import Model
from fsel.sparse import row_lengths

ADDED = ("label", "confidence", "deciding_words")
DECIDING_WORDS = 3
NO_TERM = "(none of the model's terms: a guess)"
NO_WORD = "(no word favours it over the runner-up)"
BLANK = "(blank text)"
# Looking a confidence up is quicker than formatting it.
_FOUR_DECIMALS = np.array([f"{n / 10_000:.4f}" for n in range(10_001)], object)


@dataclass(frozen=True, eq=False)
class Labelled:
    """Some rows of a file, with the `ADDED` columns after their own."""

    header: list[str]  # as it was written
    names: list[str]  # the same, with none blank or repeated
    columns: list[Sequence[str]]
    arrays: Sequence[Any]  # a Parquet file's own columns
    confidence: np.ndarray  # NaN for a blank text, and 0 for one with none of the terms
    text_column: int | None


def new_log(model: Model, name: str, options: ReadOptions) -> ReadLog:
    """Start the log for reading a file to label, which expects the model's text columns and classes."""
    columns, classes = as_tuple(model.origin.text_column), tuple(model.class_names)
    return ReadLog(name, options, is_labelled=False, expected_columns=columns, expected_classes=classes)


def label_batches(model: Model, batches: Iterable[Batch], log: ReadLog) -> Iterator[Labelled]:
    text_columns: list[str] = []
    with log.attached():
        for batch in batches:
            table = as_table(batch, log)
            if model.preprocessing is None:
                X, is_blank = counts_of(batch, model.column_of_stem, log), np.zeros(len(table.places), bool)
            else:
                text_columns = text_columns or choose_text_columns(batch, log)
                texts = table.texts(text_columns)
                X, is_blank = model.count(texts), np.array([not text or text.isspace() for text in texts])
            added, confidence = _added_columns(model, X, is_blank)
            file_columns = [_as_text(cells) for cells in table.columns.values()]
            place = list(table.columns).index(text_columns[-1]) if text_columns else None
            new_names = _unused_names(table.header)
            header, names = [*table.header, *new_names], [*table.columns, *new_names]
            yield Labelled(header, names, [*file_columns, *added], table.arrays, confidence, place)


def _added_columns(model: Model, X: csr_matrix, is_blank: np.ndarray) -> tuple[list[list[str]], np.ndarray]:
    decisions = model.decide(X)
    labels = np.array(model.class_names, object)[decisions.label]
    confidence = _FOUR_DECIMALS[np.rint(decisions.confidence * 10_000).astype(int)]
    words = _deciding_words(decisions.pushes, model.terms)
    words[words == ""] = NO_WORD
    words[row_lengths(X) == 0] = NO_TERM
    labels[is_blank], confidence[is_blank], words[is_blank] = "", "", BLANK
    return [column.tolist() for column in (labels, confidence, words)], np.where(
        is_blank, np.nan, decisions.confidence
    )


def _deciding_words(pushes: csr_matrix, terms: list[str]) -> np.ndarray:
    """List, for each document, the terms that most favour its label over the runner-up, strongest first."""
    import pyarrow as pa
    import pyarrow.compute as pc

    n_documents = pushes.shape[0]
    document = np.repeat(np.arange(n_documents), row_lengths(pushes))
    order = np.lexsort((-pushes.data, document))
    place_in_document = np.arange(pushes.nnz) - pushes.indptr[document]
    is_deciding = (place_in_document < DECIDING_WORDS) & (pushes.data[order] > 0)
    starts = np.searchsorted(document[is_deciding], np.arange(n_documents + 1))
    words = pa.array(terms, pa.string()).take(pushes.indices[order][is_deciding])
    return pc.binary_join(pa.ListArray.from_arrays(starts, words), ", ").to_numpy(zero_copy_only=False)


def _as_text(cells: Sequence[Cell]) -> list[str]:
    return [
        cell if isinstance(cell, str) else TypedCell(json.dumps(cell, ensure_ascii=False), cell)
        for cell in cells
    ]


def _unused_names(header: list[str]) -> list[str]:
    """Name the `ADDED` columns so that none clashes with a column of the file.

    >>> _unused_names(["text", "Label"])
    ['predicted_label', 'predicted_confidence', 'predicted_deciding_words']
    """
    taken, names = {name.strip().lower() for name in header}, list(ADDED)
    while not taken.isdisjoint(names):
        names = [f"predicted_{name}" for name in names]
    return names
