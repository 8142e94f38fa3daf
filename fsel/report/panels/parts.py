"""The parts that every panel is made of."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from fsel.corpus.corpus import Corpus
from fsel.selection.ranking import NONE
from fsel.text.excerpts import opening
from fsel.text.matrix import TermMatrix
from fsel.wording import counted

MOST_CHIPS = 60
MOST_DOCUMENTS = 12


@dataclass(frozen=True)
class Subject:
    """What a panel is about."""

    kind: str  # "word", "words", "lines", "document", "class", "empty" or "changes"
    name: str = ""  # the word, the document's number, the class, or the selector that leaves documents empty
    within: str | None = (
        None  # the class whose row was clicked, the word to light in a document, or a group's name
    )
    page: int = 0  # of a word's lines


@dataclass(frozen=True)
class Item:
    """One entry of a section. It is drawn as a bar if it has a ``share``, and else as a chip."""

    label: str
    detail: str = ""
    opens: Subject | None = None
    share: float | None = None
    strong: bool = False


@dataclass(frozen=True)
class Keyword:
    """One row of a table of keywords."""

    term: str
    shares: str
    sureness: str
    warning: str
    opens: Subject


@dataclass(frozen=True)
class Line:
    """One use of a word, with the text on each side of it."""

    number: str  # of its document
    before: str
    word: str
    after: str
    opens: Subject


@dataclass(frozen=True)
class Passage:
    heading: str
    pieces: Sequence[tuple[str, str]]  # each text with its light: "", "candidate" or "pick"
    opens: Subject | None = None
    keeps_lines: bool = False


@dataclass(frozen=True)
class Action:
    """A button, with what it would do."""

    label: str
    request: dict[str, str]
    effect: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    items: Sequence[Item] = ()
    formulas: Sequence[tuple[str, str]] = ()  # each with its name
    keywords: Sequence[Keyword] = ()
    lines: Sequence[Line] = ()
    passages: Sequence[Passage] = ()
    actions: Sequence[Action] = ()
    note: str = ""
    links: Sequence[Item] = ()  # to more of the same
    folded: bool = False
    is_series: bool = False  # its items follow each other in time, and are drawn as columns


@dataclass(frozen=True)
class Panel:
    title: str
    lead: str
    sections: Sequence[Section] = ()
    actions: Sequence[Action] = ()
    words: Sequence[str] = field(default_factory=list)  # to light in the picture beside it
    warning: str = ""


def word_chips(title: str, words: Sequence[str]) -> Section:
    chips = [Item(word, opens=Subject("word", word)) for word in words[:MOST_CHIPS]]
    return Section(
        title, items=chips, note=f"And {len(words) - MOST_CHIPS:,} more." if words[MOST_CHIPS:] else ""
    )


def tally(title: str, matrix: TermMatrix, picks: np.ndarray, most: int = MOST_CHIPS) -> Section:
    """Make a section that counts some documents' picks, the most common first."""
    common = Counter(picks.tolist()).most_common()
    chips = [
        Item("no term", f"{count:,}")
        if term == NONE
        else Item(matrix.terms[term], f"{count:,}", Subject("word", matrix.terms[term]))
        for term, count in common[:most]
    ]
    rest = [count for _, count in common[most:]]
    note = f"And {counted(sum(rest), 'document')} on {counted(len(rest), 'other term')}." if rest else ""
    return Section(title, items=chips, note=note)


def documents(title: str, corpus: Corpus, matrix: TermMatrix, rows: np.ndarray) -> Section:
    """Make a section that lists the first of some documents, each by its opening words."""
    passages = [_opening(corpus, matrix, row) for row in rows[:MOST_DOCUMENTS].tolist()]
    note = f"The first {MOST_DOCUMENTS} of {len(rows):,}. The tables under the map have the rest."
    return Section(title, passages=passages, note=note if len(rows) > MOST_DOCUMENTS else "")


def _opening(corpus: Corpus, matrix: TermMatrix, row: int) -> Passage:
    number, text = matrix.rows[row] + 1, opening(corpus, matrix, row, 110)
    return Passage(f"{number:,} · {matrix.y[row]}", [(text, "")], Subject("document", str(number)))
