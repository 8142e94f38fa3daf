"""A labelled file: its tally, its least sure rows, and what held-out documents say about trusting it."""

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
from fsel.model.training import HeldOut
from fsel.registry import BLUE
from fsel.report.charts import PERCENT, Figure, line
from fsel.report.row_files import CSV, WRITERS, longest_cell, why_not_excel
from fsel.study.computation import Computation
from fsel.study.sources import Upload
from fsel.study.spec import Spec
from fsel.wording import counted, percent, shortened

LEAST_SURE = 500  # rows that are kept to be shown
LEFT_TO_A_PERSON = 0.2  # the share that the sentence speaks of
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


def trust_sentence(held_out: HeldOut) -> str:
    guessing = held_out.result.beside_guessing()
    sentence = f"{percent(held_out.accuracy)} of held-out documents get the right label. {guessing}"
    left, _, accuracy = held_out.leaving(LEFT_TO_A_PERSON)
    if left and held_out.accuracy < 1:
        sentence += (
            f" If a person checks the least sure {left:.0%}, {percent(accuracy)} of the rest are right."
        )
    return sentence


def trust_caption(held_out: HeldOut) -> str:
    left, threshold, _ = held_out.leaving(LEFT_TO_A_PERSON)
    where = f"Scored on {held_out.result.scored_on}."
    return (
        f"{where} The least sure {left:.0%} have a confidence below {_threshold(threshold)}."
        if left
        else where
    )


def trust_table(held_out: HeldOut) -> pd.DataFrame:
    steps = dict.fromkeys(held_out.leaving(share) for share in (0, 0.05, 0.1, 0.2, 0.3, 0.5))
    return pd.DataFrame(list(steps), columns=["left_to_a_person", "confidence_below", "accuracy_of_the_rest"])


def trust_figure(held_out: HeldOut) -> Figure:
    left, thresholds, accuracy = zip(
        *dict.fromkeys(map(held_out.leaving, np.linspace(0, 0.8, 41))), strict=True
    )
    trace = line("Accuracy", left, accuracy, BLUE, size=5) | {
        "hovertext": [_threshold(threshold) for threshold in thresholds],
        "hovertemplate": "Leave %{x}, with a confidence below %{hovertext}: %{y} right<extra></extra>",
    }
    x = {"title": "Share left to a person, the least sure first", "range": [-0.01, 0.81]} | PERCENT
    y = {"title": "Right, of the rest"} | PERCENT
    return Figure("trust", "Accuracy as the least sure documents are left to a person", [trace], x, y, 230)


def _threshold(confidence: float) -> str:
    return f"{confidence:.2f}" if confidence < 0.99 else f"{confidence:.4f}"
