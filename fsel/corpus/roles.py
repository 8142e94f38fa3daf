"""What a column's name and cells say about it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from fsel.corpus.labels import label_key

TEXT_NAMES = (
    *("text", "texts", "body", "content", "message", "review", "document", "comment", "sentence", "tweet"),
    *("description", "abstract", "feedback", "utterance", "texte", "texto"),
    *("utterances", "patterns", "examples"),  # of an intent
)
# In order of preference.
LABEL_NAMES = (
    *("label", "labels", "class", "category", "categories", "target", "topic", "sentiment", "intent", "tag"),
    *("tags", "kategorie", "catégorie", "categoria", "categoría", "classe", "klasse"),
    *("classes", "topics", "intents", "cats", "polarity", "emotion", "stance"),
)
_BOOKKEEPING = {
    *("id", "index", "idx", "date", "time", "timestamp", "created", "updated", "year", "at"),
    *("split", "fold", "url", "hash", "annotator", "lang"),
}
SPLIT = "split"  # the column that says which folder, file or list a document came from
_SPLITS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["test", "testing"], "test"),
    **dict.fromkeys(["dev", "val", "valid", "validation"], "validation"),
}
_YES, _NO = ("true", "t", "yes", "y", "1"), ("false", "f", "no", "n", "0")
_NEGATIONS = {"not", "no", "non", "exclude", "excluded"}
_NAME_WORD = re.compile(r"[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|[A-ZÀ-Þ]+(?![a-z])")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T].{0,25})?")
_WORD = re.compile(r"[^\W\d_]{1,12}")
_CODE = re.compile(r"(?:[^\d\s]*+\d){3}\S*|[A-Z]+-?\d\d\S*")
_UNNAMED = re.compile(r"column \d+")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def known_name(name: str) -> bool:
    """Tell whether a name is a usual one for a text or a label column."""
    return len(name) < 20 and label_key(name) in TEXT_NAMES + LABEL_NAMES


def name_words(name: str) -> list[str]:
    """Split a name into lower-case words. ``ProductId`` and ``product_id`` both give "product" and "id"."""
    return [word.lower() for word in _NAME_WORD.findall(name)]


def split_named(name: str) -> str:
    """Return the split that a folder, a list or a cell names: "train", "test", "validation", or "" for none.

    >>> split_named("news-Train"), split_named("dev"), split_named("sport")
    ('train', 'validation', '')
    """
    return _SPLITS.get(re.split("[-_ ]", name.lower())[-1], "")


def splits_in_column(name: str, cells: Iterable[str]) -> dict[str, str]:
    """Give the split that each of a column's distinct cells names. Yes and no refer to the column's own name.

    >>> splits_in_column("split", ["Train", "dev"]), splits_in_column("is_test", ["0", "1", ""])
    ({'Train': 'train', 'dev': 'validation'}, {'0': 'train', '1': 'test', '': ''})
    """
    words = name_words(re.sub("(?i)(held|hold)[ _-]?out", "test", name))
    named = {split_named(word.removeprefix("is").removesuffix("set")) for word in words} - {""}
    split_of_answer = {}
    if len(named) == 1 and _NEGATIONS.isdisjoint(words):
        (split,) = named
        split_of_answer = dict.fromkeys(_YES, split) | dict.fromkeys(
            _NO, "test" if split == "train" else "train"
        )
    return {cell: split_of_answer.get(label_key(cell)) or split_named(cell) for cell in dict.fromkeys(cells)}


@dataclass(frozen=True)
class Column:
    """A column's name and a sample of its cells, from which its role in the table is guessed."""

    name: str
    cells: list[str]  # the filled cells of a sample
    filled: float  # their share of that sample

    @classmethod
    def of(cls, name: str, sample: Iterable[str]) -> "Column":
        cells = list(map(str.strip, sample))
        filled = list(filter(None, cells))
        return cls(name, filled, len(filled) / max(1, len(cells)))

    @cached_property
    def name_words(self) -> list[str]:
        return name_words(self.name)

    @property
    def is_unnamed(self) -> bool:
        return bool(_UNNAMED.fullmatch(self.name))

    def is_named(self, names: Iterable[str]) -> bool:
        """Tell whether the last word of the column's name is one of ``names``."""
        return not set(names).isdisjoint(self.name_words[-1:])

    @cached_property
    def distinct(self) -> int:
        return len(set(self.cells))

    @cached_property
    def numeric(self) -> bool:
        return self._mostly(_NUMBER)

    @property
    def has_codes(self) -> bool:
        """Whether the cells are like K700 or 4711, which have more digits than a rating or a numbered class."""
        return self._mostly(_CODE)

    @property
    def repeats(self) -> bool:
        """Whether the column has at least two values, and they repeat as labels do."""
        return 2 <= self.distinct <= max(2, len(self.cells) * 0.6)

    @cached_property
    def bookkeeping(self) -> bool:
        """Whether the column holds IDs, dates or the like, judging by its name or its cells."""
        return self.is_named(_BOOKKEEPING) or self._mostly(_DATE)

    @property
    def is_row_id(self) -> bool:
        names = "#", "column 1", "unnamed: 0", "doc", "document", "row"
        return self.distinct == len(self.cells) > 2 and (self.bookkeeping or label_key(self.name) in names)

    @cached_property
    def words(self) -> float:
        """The number of words in an average cell. A long run of characters without spaces counts as several."""
        counts = [len(_WORD.findall(cell)) + sum(ord(c) > 0x2E7F for c in cell) / 3 for cell in self._few]
        return fmean(counts) if counts else 0.0

    @cached_property
    def is_prose(self) -> bool:
        """Whether the cells are phrases, and not people's names, dates in words, web addresses or lists."""
        if self.words < 2.5 or self.bookkeeping:
            return False
        text = "".join(self._few)
        has_spaces = fmean(" " in cell or not cell.isascii() for cell in self._few) > 0.5
        return has_spaces and sum(map(str.isdigit, text)) < 0.15 * len(text) and text[0] not in "[{"

    @cached_property
    def _few(self) -> list[str]:
        return [cell[:2000] for cell in self.cells[:: len(self.cells) // 100 + 1]]

    def _mostly(self, pattern: re.Pattern[str]) -> bool:
        first = self.cells[:50]
        return 2 * sum(bool(pattern.fullmatch(cell)) for cell in first) > len(first)
