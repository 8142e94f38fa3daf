"""The keywords that a reader is shown."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from fsel.analysis.keywords.candidates import PASSAGE
from fsel.analysis.keywords.finding import Keywords
from fsel.text.word_stream import NO_COLUMN


@dataclass(frozen=True)
class Entry:
    """One keyword of one class."""

    column: int
    term: str
    share: float
    share_elsewhere: float
    z: float
    q: float
    is_passage: bool
    explained_by: str | None


@dataclass(frozen=True, eq=False)
class Listing:
    """Keywords without the banned words, and without the words that a listed phrase stands for."""

    keywords: Keywords
    banned: tuple[str, ...] = ()

    def shown(self, table: pd.DataFrame) -> pd.DataFrame:
        """Keep the rows of a table of keywords that are to be shown."""
        is_in_shown_phrase = (table.within != NO_COLUMN) & ~self._is_banned[table.within]
        return table[~self._is_banned[table.column] & ~is_in_shown_phrase]

    @cached_property
    def table(self) -> pd.DataFrame:
        return self.shown(self.keywords.table)

    def of_class(self, code: int) -> pd.DataFrame:
        """Give a class's rows, from the highest z to the lowest."""
        start, end = np.searchsorted(self.table.code, [code, code + 1])
        return self.table[start:end]

    def for_class(self, code: int, most: int) -> list[Entry]:
        """List the keywords that speak for a class, the strongest first."""
        return [entry for entry in self.entries(self.of_class(code)[:most]) if entry.z > 0]

    def against_class(self, code: int, most: int) -> list[Entry]:
        """List the keywords that speak against a class, the strongest first."""
        return [entry for entry in self.entries(self.of_class(code)[::-1][:most]) if entry.z < 0]

    def entries(self, rows: pd.DataFrame) -> list[Entry]:
        written = self.keywords.candidates.written
        columns = (
            rows[name].tolist()
            for name in ("column", "share", "share_elsewhere", "z", "q", "kind", "explained_by")
        )
        return [
            Entry(
                column, written(column), share, elsewhere, z, q, kind == PASSAGE, None if pd.isna(by) else by
            )
            for column, share, elsewhere, z, q, kind, by in zip(*columns, strict=True)
        ]

    @cached_property
    def _is_banned(self) -> np.ndarray:
        """A mask of the banned words, and of the phrases that have one."""
        candidates = self.keywords.candidates
        words = [
            term
            for word in self.banned
            for term in candidates.matrix.forms(word)
            if term < candidates.first_phrase
        ]
        is_banned = np.zeros(candidates.X.shape[1], bool)
        is_banned[words] = True
        return is_banned | np.isin(candidates.words_in, words).any(axis=1)
