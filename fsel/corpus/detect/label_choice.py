"""Which column of a table is the label."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from fsel.corpus.detect.label_cells import first_labels
from fsel.corpus.labels import Cell, label_key
from fsel.corpus.roles import LABEL_NAMES, Column, name_words
from fsel.wording import percent, quoted

DECLARED = 6.0  # points for a column that the file's format marks as the label
IGNORED = -10.0  # and for one that it marks as of no use
CLOSE = 1.0
MOSTLY_FILLED = 0.8
_HINTS = ("rating", "stars", "score", "type", "genre", "y")
_OF_ANYTHING = {"class", "classes", "category", "categories", "tag", "tags"}
_SECOND_HAND = {"predicted", "prediction", "predictions", "pred", "confidence", "drafts", "user", "author"}


def name_points(name: str) -> float:
    """Score a column's name by how much it suggests that the column is the label.

    >>> [name_points(name) for name in ("Label", "topic", "label_final", "rating", "team", "predicted_label")]
    [5, 3, 2, 1, 0, -2]
    """
    words = name_words(name)
    if label_key(name) in ("label", "class"):
        return 5
    if label_key(name) in LABEL_NAMES:
        return 3
    if not _SECOND_HAND.isdisjoint(words):
        return -2
    if any(word in LABEL_NAMES for word in words):
        return 2
    return 1 if "".join(words[-1:]) in _HINTS else 0


def _weak_points(name: str) -> float:
    """Give the points of a name that columns other than the label often have, such as record_type or ticket_class."""
    points = name_points(name)
    is_weak = points == 1 or (points == 2 and name_words(name)[-1] in _OF_ANYTHING)
    return points if is_weak else 0


OLD_SUFFIX = "_old"


@dataclass(frozen=True)
class LabelColumn:
    """A column that might be the label, with the evidence for it."""

    name: str
    sample: Sequence[Cell]
    declared: float  # the points that the format gives it

    @cached_property
    def labels(self) -> list[str]:
        """Each sampled row's first label, or "" if it has none."""
        return first_labels(self.sample)

    @cached_property
    def column(self) -> Column:
        return Column.of(self.name, self.labels)

    @cached_property
    def points(self) -> float:
        column = self.column
        if not column.cells:
            return self.declared + IGNORED
        points = self.declared + (name_points(self.name) or -2 * column.bookkeeping)
        points -= int(10 * (1 - column.filled)) / 2  # up to 5, and a few blanks cost nothing
        if not column.repeats:
            points -= 2
        if column.distinct > max(4, len(column.cells) / 3):
            points -= 1
        if not column.numeric and column.words > 5:
            points -= 2
        return points

    @property
    def rank(self) -> tuple[float, ...]:
        """The key that sorts the candidates, with the likeliest label highest.

        Points come first. Among equals, values that repeat win, then the more usual name. Then words come before
        ratings, those before codes, and those before flags. Last, fewer values win.
        """
        column, names = self.column, (*LABEL_NAMES, *_HINTS)
        usual = min((names.index(word) for word in column.name_words if word in names), default=len(names))
        is_flag = {cell.lower() for cell in column.cells} <= {"true", "false", "yes", "no"}
        is_worded = column.is_unnamed or not column.numeric  # without a header, numbers are as likely
        return (
            self.points,
            column.repeats,
            -usual,
            not is_flag,
            not column.has_codes,
            is_worded,
            -column.distinct,
        )

    def is_twin_of(self, other: "LabelColumn") -> bool:
        """Tell whether two columns hold the same classes under other names, as a number and its word do."""
        pairs = set(zip(self.labels, other.labels, strict=True))
        return len(pairs) == len(set(self.labels)) == len(set(other.labels))

    def described(self) -> str:
        """Describe the column for a user: its commonest values, and how many of the rows have one."""
        values = [value for value, _ in Counter(self.column.cells).most_common()]
        filled = "every row" if self.column.filled == 1 else f"{percent(self.column.filled)} of the rows"
        return f"{quoted(values, 5)}, in {filled}"


def ranked_labels(columns: Mapping[str, Sequence[Cell]], declared: Mapping[str, float]) -> list[LabelColumn]:
    """Return the likeliest label column, followed by the rivals that a user should be asked about."""
    replaced = {name + OLD_SUFFIX for name in columns}  # as in a corrected file
    candidates = [
        LabelColumn(name, cells, declared.get(name, 0))
        for name, cells in columns.items()
        if name not in replaced
    ]
    best, *others = sorted(candidates, key=lambda candidate: candidate.rank, reverse=True)

    without_hint = best.points - _weak_points(best.name)

    def is_rival(other: LabelColumn) -> bool:
        saves_rows = best.column.filled < MOSTLY_FILLED <= other.column.filled and other.points >= 0
        is_close = other.points > without_hint - CLOSE
        return other.column.repeats and (is_close or saves_rows) and not other.is_twin_of(best)

    return [best, *filter(is_rival, others[:5])]


def label_among_counts(columns: Sequence[Column]) -> Column:
    """Choose the label column of a document-term matrix.

    A term may well be called "class", so a column of words comes before a label's name. The last column wins a tie.
    """

    def likelihood(column: Column) -> tuple[bool, float]:
        is_named = label_key(column.name) in LABEL_NAMES and column.filled > 0
        return column.repeats and not column.numeric, name_points(column.name) if is_named else 0

    return max(reversed(columns), key=likelihood)
