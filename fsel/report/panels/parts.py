"""The parts that every panel is made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from fsel.corpus.corpus import Corpus
from fsel.selection.ranking import NONE
from fsel.text.excerpts import excerpt, opening
from fsel.text.matrix import TermMatrix
from fsel.wording import counted

MOST_CHIPS = 60
MOST_DOCUMENTS = 12


@dataclass(frozen=True)
class Subject:
    """What a panel is about."""

    kind: str  # "word", "document", "class", "empty" or "changes"
    name: str = ""  # the word, the document's number, the class, or the selector that leaves documents empty
    within: str | None = None  # the class whose row was clicked


@dataclass(frozen=True)
class Item:
    """One entry of a section. It is drawn as a bar if it has a ``share``, and else as a chip."""

    label: str
    detail: str = ""
    opens: Subject | None = None
    share: float | None = None
    strong: bool = False


@dataclass(frozen=True)
class Passage:
    heading: str
    pieces: Sequence[tuple[str, str]]  # each text with its light: "", "candidate" or "pick"
    opens: Subject | None = None


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    items: Sequence[Item] = ()
    lines: Sequence[tuple[str, str]] = ()  # a name, and a formula
    passages: Sequence[Passage] = ()
    note: str = ""
    folded: bool = False


@dataclass(frozen=True)
class Action:
    """A button, with what it would do."""

    label: str
    request: dict[str, str]
    effect: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    lead: str
    sections: Sequence[Section] = ()
    actions: Sequence[Action] = ()
    words: Sequence[str] = field(default_factory=list)  # to light on the map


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
    passages = [
        _passage(matrix, row, [(opening(corpus, matrix, row, 110), "")])
        for row in rows[:MOST_DOCUMENTS].tolist()
    ]
    note = f"The first {MOST_DOCUMENTS} of {len(rows):,}. The tables under the map have the rest."
    return Section(title, passages=passages, note=note if len(rows) > MOST_DOCUMENTS else "")


def in_context(corpus: Corpus, matrix: TermMatrix, rows: Iterable[int], term: int) -> list[Passage]:
    """Quote a passage around a term from each of some documents, with the term lit up."""
    passages = []
    for row in rows:
        pieces = excerpt(corpus, matrix, row, [term], 130)
        passages.append(
            _passage(matrix, row, [(text, "" if lit_term is None else "pick") for text, lit_term in pieces])
        )
    return passages


def _passage(matrix: TermMatrix, row: int, pieces: list[tuple[str, str]]) -> Passage:
    number = matrix.rows[row] + 1
    return Passage(f"{number:,} · {matrix.y[row]}", pieces, Subject("document", str(number)))
