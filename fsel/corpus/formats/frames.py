"""A pandas DataFrame, read as a file's table would be."""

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
        return table_corpus(Table.named(map(str, frame.columns), columns, places), log)


def _cell(value: Any) -> Cell:
    if value is pd.NA:
        return ""
    return cell_text(value.tolist() if isinstance(value, np.ndarray) else value)
