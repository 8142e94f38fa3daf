"""A labelled file: its tally, and its least sure rows."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from typing import IO

import numpy as np
import pandas as pd

from fsel import progress
from fsel.corpus import limits
from fsel.corpus.corpus import Decision
from fsel.corpus.formats.archives import decompressed
from fsel.corpus.formats.unlabelled import file_batches
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.model.labelling import Labelled, label_batches, new_log
from fsel.model.model import Model
from fsel.report.row_files import CSV, WRITERS, longest_cell, why_not_excel
from fsel.study.computation import Computation
from fsel.study.sources import Upload
from fsel.study.spec import Spec
from fsel.wording import counted, shortened

LEAST_SURE = 500  # rows that are kept to be shown
_CELL_SHOWN = 300


@dataclass
class Tally:
    """What is known of a file once it has been labelled. None of it grows with the file."""

    rows: int = 0
    blank: int = 0
    without_terms: int = 0
    made_inert: int = 0  # cells
    labels: Counter[str] = field(default_factory=Counter)
    header: list[str] = field(default_factory=list)
    text_column: int | None = None
    least_sure: list[tuple[float, int, list[str]]] = field(default_factory=list)  # confidence, row, cells

    def add(self, batch: Labelled) -> None:
        order = np.argsort(batch.confidence, kind="stable")[:LEAST_SURE]
        rows = [
            (batch.confidence[row], self.rows + row + 1, [cells[row] for cells in batch.columns])
            for row in order[~np.isnan(batch.confidence[order])].tolist()
        ]
        self.least_sure = heapq.nsmallest(LEAST_SURE, [*self.least_sure, *rows])
        self.header, self.text_column = batch.header, batch.text_column
        self.rows += len(batch.confidence)
        self.blank += int(np.isnan(batch.confidence).sum())
        self.without_terms += int((batch.confidence == 0).sum())
        self.labels.update(filter(None, batch.columns[-3]))

    def sentence(self) -> str:
        of_all = f"{self.rows - self.blank:,} of " if self.blank else ""
        sentence = f"Labelled {of_all}{counted(self.rows, 'row')}."
        if self.without_terms:
            have = counted(self.without_terms, "has", "have")
            sentence += f" {have} none of the model's terms: those labels are guesses, with confidence 0."
        if self.blank:
            sentence += f" {counted(self.blank, 'row has', 'rows have')} a blank text, and no label."
        if self.made_inert:
            cells = counted(self.made_inert, "cell")
            sentence += f" An apostrophe now opens {cells} that a spreadsheet would have run as a formula."
        return sentence

    def table(self) -> pd.DataFrame:
        """Tabulate the least sure rows, with the text and what was added first."""
        width = len(self.header)
        first = [] if self.text_column is None else [self.text_column]
        places = list(dict.fromkeys([*first, *range(width - 3, width), *range(min(width, 20))]))
        rows = [
            [row, *(shortened(cells[i], _CELL_SHOWN) for i in places)] for _, row, cells in self.least_sure
        ]
        names = ["Row", *(self.header[i] for i in places)]
        distinct = [
            name if name and name not in names[:i] else f"{name} ({i})" for i, name in enumerate(names)
        ]
        return pd.DataFrame(rows, columns=distinct)


def write_labelled(batches: Iterable[Labelled], stream: IO[bytes], suffix: str = CSV) -> Tally:
    """Write the rows in the format that a file's suffix names, or else as CSV."""
    tally = Tally()

    def counted_batches() -> Iterator[Labelled]:
        for batch in batches:
            tally.add(batch)
            yield batch
        if not tally.rows:
            raise InputError("The file has no rows to label.")

    tally.made_inert = WRITERS.get(suffix, WRITERS[CSV])(counted_batches(), stream)
    return tally


@dataclass(frozen=True, eq=False)
class LabelledUpload:
    data: bytes
    why_not_excel: str
    tally: Tally
    notes: list[str]
    decisions: dict[str, Decision]


def labelling(
    model: Model, upload: Upload, options: ReadOptions, suffix: str = CSV
) -> Computation[LabelledUpload]:
    """Describe the labelling of an uploaded file."""
    call = partial(label_upload, model, upload, options, suffix)
    return Computation(
        "Labelling", Spec(), call, repr([model.token, upload.id, options, suffix]), size="huge"
    )


def label_upload(model: Model, upload: Upload, options: ReadOptions, suffix: str = CSV) -> LabelledUpload:
    """Label an uploaded file. The rows stay in memory, so the limits of a corpus apply."""
    data = decompressed(upload.data)
    log, source, output = new_log(model, upload.name, options), BytesIO(data), BytesIO()

    longest_cells = []

    def with_progress() -> Iterable[Labelled]:
        rows = 0
        for batch in label_batches(model, file_batches(source, log), log):
            rows += len(batch.confidence)
            if rows > limits.MAX_DOCUMENTS or output.tell() > limits.MAX_UNPACKED_BYTES:
                raise InputError(
                    "It is over the page's limits. Save the model, and use fsel predict, which has none."
                )
            longest_cells.append(longest_cell(batch))
            yield batch
            progress.report(1 if source.closed else source.tell() / len(data))

    tally = write_labelled(with_progress(), output, suffix)
    too_large = why_not_excel(tally.rows, len(tally.header), max(longest_cells))
    return LabelledUpload(output.getvalue(), too_large, tally, log.notes, log.decisions)
