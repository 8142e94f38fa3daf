"""Prepared examples, each showing one thing."""

from collections.abc import Callable
from dataclasses import dataclass

from fsel.lesson.example import Document, Example
from fsel.lesson.sentences import from_sentences

SENTENCES = """\
sport: A goal won the match
sport: The match had one goal
sport: No goal in this match
sport: The referee whistled
food: Bread from the oven
food: The oven burnt the bread
food: Put the bread in the oven
food: The soup is salty"""


def _example(terms: str, scores: tuple[float, ...], *rows: str) -> Example:
    """Build an example from rows of text. Each has a document's cells, its class, and a star if it is held out."""
    documents = tuple(Document(row.split()[0], row.split()[1], row.endswith("*")) for row in rows)
    return Example(tuple(terms.split()), documents, scores)


NOT_SMALLEST = _example("a b c", (3, 2, 1), "101 A", "011 B")
HELD_OUT = _example(
    "goal team oven salt", (4, 2, 3, 1), "1100 sport", "1000 sport", "0011 food", "0010 food", "0001 food *"
)
TIE = _example("w1 w2 w3 w4", (5, 5, 2, 7), "1100 A", "0110 A", "0011 B", "0001 B")
EMPTY = _example("w1 w2 w3", (6, 4, 5), "110 A", "000 A", "011 B", "001 B")


@dataclass(frozen=True)
class Case:
    """A prepared example, with the title and the hint under which it is offered."""

    title: str
    hint: str
    build: Callable[[], Example]
    chapter: str = "aloft"  # where it opens


CASES = {
    "sentences": Case(
        "Real sentences",
        "Watch VR spend its terms on words that say the same thing.",
        lambda: from_sentences(SENTENCES)[0],
        "rows",
    ),
    "tie": Case("A tie", "Two of D1's terms have the same score. Which one wins?", lambda: TIE),
    "empty": Case("An empty document", "D2 has no term at all. What can ALOFT do for it?", lambda: EMPTY),
    "not-smallest": Case(
        "Not the smallest cover", "c alone covers both documents. Will ALOFT find that?", lambda: NOT_SMALLEST
    ),
    "held-out": Case(
        "A held-out document", "D5 is held out, so it has no say. Will it be covered?", lambda: HELD_OUT
    ),
}
