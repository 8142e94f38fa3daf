"""What a column's name and cells say about its role: text, label, count, or none of these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fsel.corpus.readers.labels import label_key

TEXT_NAMES = (
    *("text", "texts", "body", "content", "message", "review", "document", "comment", "sentence", "tweet"),
    *("description", "abstract", "feedback", "utterance", "texte", "texto"),
)
# In order of preference.
LABEL_NAMES = (
    *("label", "labels", "class", "category", "categories", "target", "topic", "sentiment", "intent", "tag"),
    *("tags", "kategorie", "catégorie", "categoria", "categoría", "classe", "klasse"),
)
_LABEL_HINTS = (*LABEL_NAMES, "rating", "stars", "score", "type", "genre")
_BOOKKEEPING = {
    "id",
    "index",
    "idx",
    "date",
    "time",
    "timestamp",
    "created",
    "updated",
    "year",
    "split",
    "url",
}
SPLIT = "split"  # the column that says which folder, file or list a document came from
_SPLITS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["test", "testing"], "test"),
    **dict.fromkeys(["dev", "val", "valid", "validation"], "validation"),
}
_NAME_WORD = re.compile(r"[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|[A-ZÀ-Þ]+(?![a-z])")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T].{0,25})?")
_WORD = re.compile(r"[^\W\d_]{1,12}")
MANY_COUNTS = 20  # beside this many columns of numbers, a few words are a title and not the text


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def known_name(name: str) -> bool:
    return len(name) < 20 and label_key(name) in TEXT_NAMES + LABEL_NAMES


def split_named(name: str) -> str:
    """What a folder, a list or a cell holds: "train", "test", "validation", or "" if its name doesn't say.

    >>> split_named("news-Train"), split_named("dev"), split_named("sport")
    ('train', 'validation', '')
    """
    return _SPLITS.get(re.split("[-_ ]", name.lower())[-1], "")


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]  # the filled cells of a sample
    filled: float  # their share of that sample

    @cached_property
    def name_words(self) -> list[str]:
        """``ProductId`` and ``product_id`` both give "product" and "id"."""
        return [word.lower() for word in _NAME_WORD.findall(self.name)]

    @cached_property
    def distinct(self) -> int:
        return len(set(self.cells))

    @cached_property
    def numeric(self) -> bool:
        return self._mostly(_NUMBER)

    @property
    def repeats(self) -> bool:
        return 2 <= self.distinct <= max(2, len(self.cells) * 0.6)

    @property
    def bookkeeping(self) -> bool:
        return not _BOOKKEEPING.isdisjoint(self.name_words[-1:]) or self._mostly(_DATE)

    @property
    def is_row_id(self) -> bool:
        named = self.bookkeeping or label_key(self.name) in (
            "#",
            "column 1",
            "unnamed: 0",
            "doc",
            "document",
            "row",
        )
        return named and self.distinct == len(self.cells) > 2

    @property
    def text_named(self) -> bool:
        return not set(TEXT_NAMES).isdisjoint(self.name_words[-1:])

    @cached_property
    def words(self) -> float:
        """The words in an average cell. A run of characters without spaces counts as several."""
        sample = [cell[:2000] for cell in self.cells[:: len(self.cells) // 100 + 1]]
        counts = [len(_WORD.findall(cell)) + sum(ord(c) > 0x2E7F for c in cell) / 3 for cell in sample]
        return float(np.mean(counts)) if counts else 0.0

    def _mostly(self, pattern: re.Pattern[str]) -> bool:
        return (
            bool(self.cells)
            and np.mean([bool(pattern.fullmatch(cell)) for cell in self.cells[:50]]).item() > 0.5
        )


def text_column(columns: Sequence[Column]) -> Column | None:
    """The likeliest text, or None if the table is a document-term matrix."""

    def likelihood(column: Column) -> tuple[bool, float]:
        variety = (column.distinct / max(1, len(column.cells))) ** 0.25
        by_name = (
            4
            if column.text_named
            else 0.2
            if label_key(column.name) in LABEL_NAMES or column.bookkeeping
            else 1
        )
        return label_key(
            column.name
        ) == "text", column.words * column.filled * variety * by_name + column.text_named / 100

    counts = sum(column.numeric and not column.is_row_id for column in columns)
    worded = [column for column in columns if not column.numeric]
    if counts < 2:
        return max(columns, key=likelihood)
    best = max(worded, key=likelihood, default=None)
    if best is None or (best.text_named and not (best.is_row_id and best.words <= 1)):
        return best
    wordy = best.words >= (8 if counts >= MANY_COUNTS else 1.5) and label_key(best.name) not in LABEL_NAMES
    return best if wordy and (len(worded) > 1 or not best.repeats or best.words >= 4) else None


def label_column(columns: Sequence[Column], *, among_counts: bool) -> Column:
    """The likeliest label. Among counts a term may well be called "class", so there a column of words comes first."""

    def likelihood(place: int) -> tuple[float, ...]:
        column = columns[place]
        key = label_key(column.name)
        # Most rows may be unlabelled, but a sparse "tags" column is no reason to leave them out.
        named = key in LABEL_NAMES and (
            column.filled >= 0.5 or (key in ("label", "class") and column.filled > 0)
        )
        preference = -LABEL_NAMES.index(key) if named else 0
        if among_counts:
            return column.repeats and not column.numeric, named, preference, place
        usable = column.repeats and column.filled >= 0.5 and not column.bookkeeping
        last = "".join(column.name_words[-1:])
        hint = len(_LABEL_HINTS) - _LABEL_HINTS.index(last) if usable and last in _LABEL_HINTS else 0
        is_flag = {cell.lower() for cell in column.cells} <= {"true", "false", "yes", "no"}
        return (
            named,
            preference,
            usable,
            hint,
            column.repeats,
            not is_flag,
            not column.numeric,
            -column.distinct,
        )

    return columns[max(range(len(columns)), key=likelihood)]
