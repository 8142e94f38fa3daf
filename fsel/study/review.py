"""A review of a corpus's labels: which documents still wait for a decision, and what each decision records."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fsel.analysis.doubts import Doubts
from fsel.corpus.editing import members_of_classes
from fsel.corpus.identity import rows_by_id
from fsel.study.data import Data
from fsel.study.decisions import decided_labels, read_decision
from fsel.study.edits import class_names
from fsel.study.spec import Spec

Decided = Mapping[
    int, str | None
]  # by row of the matrix: the label that a person chose, or None for "left out"


def as_reviewed(spec: Spec) -> Spec:
    """Give the settings that a review works under. It leaves out its own decisions, so the list stays in order."""
    return spec.change(decisions=(), test=None)


@dataclass(frozen=True, eq=False)
class Review:
    """The doubts about a corpus under `as_reviewed`. Rows are those of its matrix."""

    data: Data
    doubts: Doubts

    @cached_property
    def ids(self) -> list[str]:
        """Each row's id, under which a decision on it is kept."""
        every_id = list(rows_by_id(self.data.whole))
        return [every_id[row] for row in self._rows_as_read.tolist()]

    @cached_property
    def row_of_id(self) -> dict[str, int]:
        return {document_id: row for row, document_id in enumerate(self.ids)}

    @cached_property
    def _rows_as_read(self) -> np.ndarray:
        return self.data.corpus.rows[self.data.matrix.rows]

    @cached_property
    def _names(self) -> dict[str, str]:
        return class_names(self.data.whole, self.data.spec)

    def decided(self, decisions: Sequence[str]) -> Decided:
        """Pick out the decisions that are in force on these documents, in the order in which they were made."""
        labels = decided_labels(self.data.whole, decisions, self._names)
        rows = np.searchsorted(self._rows_as_read, list(labels)).clip(max=len(self.ids) - 1).tolist()
        return {
            row: label
            for row, (as_read, label) in zip(rows, labels.items(), strict=True)
            if self._rows_as_read[row] == as_read
        }

    def waiting(self, decided: Decided, of_class: str | None = None) -> np.ndarray:
        """List the doubtful rows that have no decision yet, the most doubtful first."""
        rows = self.doubts.ranked
        rows = rows[~np.isin(rows, list(decided))]
        return rows if of_class is None else rows[self.data.matrix.y[rows] == of_class]

    def cases(self, decided: Decided, of_class: str | None = None) -> Iterator[list[int]]:
        """Yield each row that is `waiting` together with its undecided copies, whatever their labels."""
        seen = set()
        for row in self.waiting(decided, of_class).tolist():
            if row not in seen:
                case = [row, *(copy for copy in self.copies_of(row) if copy != row and copy not in decided)]
                seen.update(case)
                yield case

    def copies_of(self, row: int) -> list[int]:
        """List the rows with the same text as this one, itself included."""
        return np.flatnonzero(self.doubts.originals == self.doubts.originals[row]).tolist()

    def last_case(self, decisions: Sequence[str]) -> list[int]:
        """List the rows of the latest decision that is in force here: one document, or the copies of a text."""
        rows = (self.row_of_id.get(read_decision(text)[0]) for text in reversed(decisions))
        last = next((row for row in rows if row is not None), None)
        return [] if last is None else self.copies_of(last)

    # Each of these gives the argument of `Visitor.decide`.

    def keeping(self, ids: Sequence[str]) -> dict[str, list[str]]:
        """Record that some documents keep the labels that they came with."""
        rows = self._rows_as_read[[self.row_of_id[document_id] for document_id in ids]].tolist()
        return {
            document_id: [self.data.whole.labels[row]] for document_id, row in zip(ids, rows, strict=True)
        }

    def labelling(self, ids: Sequence[str], label: str | None) -> dict[str, list[str]]:
        """Record that some documents get a label, or with None are left out. One that has it already is kept."""
        classes = [] if label is None else members_of_classes(self._names)[label]
        return {
            document_id: own if own[0] in classes else classes
            for document_id, own in self.keeping(ids).items()
        }
