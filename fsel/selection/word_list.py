"""A list of words that a person has chosen, as a selector."""

from collections.abc import Sequence

import numpy as np

from fsel.errors import InputError, as_tuple
from fsel.selection.base import Columns, TermSelector, checked_columns
from fsel.selection.ranking import in_order_found
from fsel.selection.training import Training
from fsel.text.matrix import TermMatrix
from fsel.wording import quoted


class WordList(TermSelector):
    """Select the columns in ``word_list``, as far as they are allowed. It learns nothing from the labels."""

    def __init__(
        self, word_list: Columns = None, *, min_df: int = 1, banned: Columns = None, pinned: Columns = None
    ) -> None:
        self.word_list = word_list
        self.min_df = min_df
        self.banned = banned
        self.pinned = pinned

    def _select(self, training: Training) -> np.ndarray:
        listed = checked_columns("listed", self.word_list, training.n_terms)
        return in_order_found(self._pins(training), listed[self._allowed(training)[listed]])


def listed_columns(matrix: TermMatrix, words: Sequence[str]) -> tuple[int, ...]:
    """Turn a list's words and patterns into columns. It may have words that the corpus lacks, but not only those."""
    columns = tuple(dict.fromkeys(column for word in as_tuple(words) for column in matrix.named(str(word))))
    if as_tuple(words) and not columns:
        raise InputError(f"No word of the list is a term. {matrix.not_a_term(as_tuple(words)[0])}")
    return columns


def note_on_unknown_words(matrix: TermMatrix, words: Sequence[str]) -> str:
    """Name the words of a list that are no terms, or give "" if all are."""
    unknown = [word for word in as_tuple(words) if not matrix.named(str(word))]
    return (
        f"Not terms of this corpus, so the list goes without them: {quoted(unknown, 20)}." if unknown else ""
    )
