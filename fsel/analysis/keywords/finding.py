"""`keywords`, and `Keywords`, which holds all that is known of them."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from fsel.analysis.keywords.candidates import TOO_MUCH_TEXT, Candidates, with_phrases, word_candidates
from fsel.analysis.keywords.counts import GroupCounts
from fsel.analysis.keywords.groupings import Grouping, grouping_of, other_groupings
from fsel.analysis.keywords.search import search
from fsel.analysis.keywords.stand_ins import explaining_columns, strongest_link_of_each_term
from fsel.corpus.corpus import Corpus
from fsel.errors import InputError
from fsel.selection.suitability import check_presence
from fsel.text.matrix import TermMatrix
from fsel.text.vectorizer import vectorize

COLUMNS = ["class", "term", "documents", "share", "share_elsewhere", "z", "q", "explained_by"]


def keywords(
    corpus: Corpus | TermMatrix, by: str | None = None, *, date_order: str | None = None
) -> pd.DataFrame:
    """List the words and phrases that mark each class, for it and against it.

    Chance findings are left out, at a false discovery rate of 5%. The copies of a text count once. A passage that
    many documents share, such as a signature, is listed whole, and not by its words.

    Parameters
    ----------
    corpus : Corpus or TermMatrix
        From `fsel.load`. To say how the texts are cut into words, give the result of `fsel.vectorize`.
    by : str, optional
        Another column, whose values take the place of the classes. Dates are cut into periods.
    date_order : {"dmy", "mdy", "ymd"}, optional
        For dates such as 03/04/2025, if their column leaves it open.

    Returns
    -------
    DataFrame
        A row for each ``class`` and ``term``, from each class's highest z to its lowest. ``documents`` of the class
        have the term, which is the ``share``; ``share_elsewhere`` is that of the other documents. ``z`` is above 0
        for a term that speaks for the class. ``q`` is the false discovery rate at which it would still be listed.
        ``explained_by`` names the column that the term only stands in for, if there is one.

    Examples
    --------
    >>> import fsel
    >>> table = fsel.keywords(fsel.load("scipy-docs"))
    >>> table[table["class"] == "signal"].term.iloc[0]
    'filter'
    """
    if not isinstance(corpus, Corpus | TermMatrix):
        raise InputError(f"keywords takes the result of fsel.load, not a {type(corpus).__name__}.")
    matrix = vectorize(corpus) if isinstance(corpus, Corpus) else corpus
    matrix.notice_changes()
    check_presence(matrix)
    grouping_of(matrix, by, date_order)  # a wrong column is refused before the slow work
    candidates = with_phrases(word_candidates(matrix))
    if candidates.has_too_much_text:
        warnings.warn(TOO_MUCH_TEXT, UserWarning, stacklevel=2)
    return find_keywords(candidates, by, date_order).table[COLUMNS]


@dataclass(frozen=True, eq=False)
class Keywords:
    """The keywords of one grouping of a corpus."""

    candidates: Candidates
    grouping: Grouping
    others: list[Grouping]  # in which stand-ins were looked for
    rows: np.ndarray  # the documents that count: of the copies of a text in one class, only the first
    counts: GroupCounts
    table: pd.DataFrame  # the rows of `search`, with ``class``, ``term`` and ``explained_by``

    @cached_property
    def stand_ins(self) -> pd.DataFrame:
        """The terms whose strongest link to a class is explained away, each in one row, the strongest first."""
        strongest = strongest_link_of_each_term(self.table)
        return strongest[strongest.explained_by.notna()]

    def between(self, first: int, second: int) -> pd.DataFrame:
        """Search for the keywords of one class against another. The table is like ``table``, but has no names."""
        table = search(self.candidates, self.counts.only([first, second]), first_class_only=True)
        table["explained_by"] = [self._explained_by.get(term) for term in table.column.tolist()]
        return table

    @cached_property
    def _explained_by(self) -> dict[int, str]:
        return dict(zip(self.stand_ins.column.tolist(), self.stand_ins.explained_by, strict=True))


def find_keywords(candidates: Candidates, by: str | None = None, date_order: str | None = None) -> Keywords:
    """Find each class's keywords among the candidates, and the stand-ins among those."""
    matrix = candidates.matrix
    grouping = grouping_of(matrix, by, date_order)
    others = other_groupings(matrix, grouping, date_order)

    text_and_class = candidates.text_of_row * len(grouping.names) + grouping.codes
    rows = np.sort(np.unique(text_and_class, return_index=True)[1])
    counts = GroupCounts.of(candidates, rows, grouping.codes[rows], len(grouping.names))

    table = search(candidates, counts)
    written = {term: candidates.written(term) for term in table.column.unique().tolist()}
    table["class"] = pd.Series(np.array(grouping.names, object)[table.code], dtype="str")
    table["term"] = table.column.map(written).astype("str")
    table["explained_by"] = pd.Series(
        explaining_columns(candidates, table, rows, grouping, others), dtype="str"
    )
    return Keywords(candidates, grouping, others, rows, counts, table)
