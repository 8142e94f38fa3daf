"""A pandas DataFrame, read as a file's table would be."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fsel.corpus.corpus import Corpus
from fsel.corpus.detect.columns import table_corpus
from fsel.corpus.labels import Cell
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import ReadOptions
from fsel.corpus.table import Table, cell_text
from fsel.errors import InputError
from fsel.wording import listed

_OPTIONS = ("text_column", "label_column", "multi_label", "merge_labels")


def read_frame(frame: pd.DataFrame, options: ReadOptions) -> Corpus:
    if for_files := [name for name in options.overrides() if name not in _OPTIONS]:
        raise InputError(f"A DataFrame takes no {listed(for_files)}. Its options are {listed(_OPTIONS)}.")
    if frame.empty:
        raise InputError("The DataFrame is empty. It needs a text and a label column.")
    places = frame.index.tolist()
    if any(name is not None for name in frame.index.names):  # such as a date
        frame = frame.reset_index(allow_duplicates=True)
    log = ReadLog("the DataFrame", options, unit="row")
    with log.attached():
        columns = [[_cell(value) for value in column.tolist()] for _, column in frame.items()]
        table = Table.named(map(str, frame.columns), columns, places)
        corpus = table_corpus(table, log)
    label_column = corpus.decided("label_column")
    if label_column not in table.columns:  # there is a column for each class
        return corpus
    labels = frame.iloc[:, list(table.columns).index(label_column)]
    return replace(corpus, label_values=_label_values(labels, corpus))


def _label_values(labels: pd.Series, corpus: Corpus) -> dict[str, int]:
    """Give each class its label as an integer or a truth value, or give nothing if the labels are neither.

    pandas turns integers into floats as soon as one is missing, so whole floats count too.
    """
    values = labels.dropna().astype(object)
    kind = pd.api.types.infer_dtype(values)
    if kind not in ("boolean", "integer", "floating", "mixed-integer-float"):
        return {}
    convert = bool if kind == "boolean" else int
    by_name = {str(convert(value)): convert(value) for value in set(values) if value % 1 == 0}
    return by_name if set(corpus.classes) <= set(by_name) else {}


def _cell(value: Any) -> Cell:
    if value is pd.NA:
        return ""
    return cell_text(value.tolist() if isinstance(value, np.ndarray) else value)
