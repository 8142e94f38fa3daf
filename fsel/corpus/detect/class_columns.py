"""A column for each class, with marks or scores, taken together as one column of labels."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fsel.corpus import limits
from fsel.corpus.detect.label_cells import highest, score_of
from fsel.corpus.detect.label_choice import name_points
from fsel.corpus.labels import Cell, joined
from fsel.corpus.table import Table


@dataclass(frozen=True)
class ClassColumns:
    """A group of columns, one for each class, that together may be the label."""

    members: list[str]
    points: float  # as evidence that they are the label

    @property
    def prefix(self) -> str:
        """The start that all the columns' names share, such as "label_", or the "cats." of a nested field."""
        first = self.members[0]
        starts = [first[: gap.end()] for gap in re.finditer(r"[._: ]", first)]
        shared = [start for start in starts if all(name.startswith(start) for name in self.members)]
        return shared[-1] if shared and shared[-1] != "column " else ""

    @property
    def name(self) -> str:
        return f"{self.prefix}*" if self.prefix else f"{self.members[0]} to {self.members[-1]}"

    def labels(self, table: Table) -> list[Cell]:
        classes = [member.removeprefix(self.prefix) for member in self.members]
        return [highest(classes, row.tolist()) for row in np.nan_to_num(_scores(table, self.members))]


def find_class_columns(sample: Table, names: Sequence[str]) -> list[ClassColumns]:
    """Find the groups of columns that could be one column for each class.

    They are looked for among the fields of each nested record, and among the columns that are nested in none.
    """
    by_parent = defaultdict(list)
    for name in names:
        parent, scores = name.rpartition(".")[0], _scores(sample, [name])
        are_shares = ((scores >= 0) & (scores <= 1)).all()
        are_scores = are_shares or (name_points(parent) > 0 and not np.isnan(scores).any())
        if are_scores and name_points(name) < 3:
            by_parent[parent].append(name)

    groups = []
    for parent, members in by_parent.items():
        if not 2 <= len(members) <= limits.MAX_CLASSES:
            continue
        scores = _scores(sample, members)
        if name_points(parent) > 0:
            groups.append(ClassColumns(members, 2))
            continue
        one_hot = members[_adding_up_to_1(scores)]
        if one_hot:
            groups.append(ClassColumns(one_hot, 2))
        if one_hot != members and np.isin(scores, (0, 1)).all():  # classes that overlap, or flags of any kind
            groups.append(ClassColumns(members, 1.5 if len(members) > 2 else -0.5))
    return groups


def _scores(table: Table, names: Sequence[str]) -> np.ndarray:
    """Return the scores in the named columns, as rows × columns. A cell that is no score is NaN."""
    columns = []
    for name in names:
        cells = list(map(joined, table.columns[name]))
        score = {cell: score_of(cell.strip()) for cell in set(cells)}
        columns.append([score[cell] for cell in cells])
    return np.array(columns, float).T


def _adding_up_to_1(scores: np.ndarray) -> slice:
    """Find the longest run of neighbouring columns whose scores add up to 1 in nearly every row.

    The run must add up to 1 more often than any one of its columns is 1 alone.
    """
    scores = scores[:: len(scores) // 200 | 1]
    runs = []
    for start in range(scores.shape[1] - 1):
        totals = scores[:, start:].cumsum(axis=1)
        together = (abs(totals - 1) < 0.03).mean(axis=0)
        alone = np.maximum.accumulate((scores[:, start:] == 1).mean(axis=0))
        ends = start + 1 + np.flatnonzero((together >= 0.9) & (together > alone))
        runs += [slice(start, end) for end in ends.tolist()]
    return max(runs, key=lambda columns: columns.stop - columns.start, default=slice(0))
