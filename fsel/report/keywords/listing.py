"""The keywords that a reader is shown."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from fsel.analysis.keywords.finding import Keywords
from fsel.text.word_stream import NO_COLUMN


@dataclass(frozen=True)
class Entry:
    """One keyword of one class."""

    column: int
    term: str
    share: float
    share_elsewhere: float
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
        terms, within = table.column.to_numpy(), table.within.to_numpy()
        is_in_shown_phrase = (within != NO_COLUMN) & ~self._is_banned[within]
        return table[~self._is_banned[terms] & ~is_in_shown_phrase]

    @cached_property
    def table(self) -> pd.DataFrame:
        return self.shown(self.keywords.table)

    def of_class(self, code: int) -> pd.DataFrame:
        """Give a class's rows, from the highest z to the lowest."""
        start, end = np.searchsorted(self.table.code.to_numpy(), [code, code + 1])
        return self.table[start:end]

    def sides_of_class(self, code: int, most_for: int, most_against: int) -> tuple[list[Entry], list[Entry]]:
        """List the strongest keywords for one class, and the strongest against it."""
        rows = self.of_class(code)
        z = rows.z.to_numpy()
        for_it, against_it = np.flatnonzero(z > 0)[:most_for], np.flatnonzero(z < 0)[::-1][:most_against]
        entries = self.entries(rows, np.concatenate([for_it, against_it]))
        return entries[: len(for_it)], entries[len(for_it) :]

    def entries(self, rows: pd.DataFrame, places: np.ndarray) -> list[Entry]:
        """Make an entry of the rows at some places."""
        candidates = self.keywords.candidates
        names = "column", "share", "share_elsewhere", "q", "explained_by"
        columns = (rows[name].array[places].tolist() for name in names)
        entries = []
        for term, share, elsewhere, q, column in zip(*columns, strict=True):
            is_passage, explained_by = term >= candidates.first_passage, None if pd.isna(column) else column
            entries.append(
                Entry(term, candidates.written(term), share, elsewhere, q, is_passage, explained_by)
            )
        return entries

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
