"""The first chapter: the whole idea on eight messages, before any of its terms of art."""

import re
from collections.abc import Iterator

from fsel.lesson.analysis import Analysis
from fsel.lesson.example import Document, Example
from fsel.lesson.frames import Frame, selection
from fsel.wording import listed, quoted

# Made up to show the problem. The words in brackets are those that can be kept.
MESSAGES = (
    ("billing", "My [card] was [charged] [twice]"),
    ("billing", "You [charged] the [wrong] [card]"),
    ("billing", "I [paid] [twice] with this [card]"),
    ("billing", "[Charged] [twice] on my [new] [card]"),
    ("delivery", "I am [waiting] for my [parcel]"),
    ("delivery", "The [parcel] [arrived] [broken]"),
    ("login", "I [forgot] my [password]"),
    ("login", "How do I [reset] a [password]?"),
)
PIECES = [re.split(r"[\[\]]", text) for _, text in MESSAGES]  # the odd ones are the words
WORDS_TO_KEEP = 3


def _example() -> Example:
    words = [[word.lower() for word in pieces[1::2]] for pieces in PIECES]
    terms = tuple(dict.fromkeys(word for of_message in words for word in of_message))
    documents = []
    for (label, _), pieces, of_message in zip(MESSAGES, PIECES, words, strict=True):
        cells = "".join("1" if term in of_message else "0" for term in terms)
        documents.append(Document(cells, label, text="".join(pieces)))
    return Example(terms, tuple(documents), (0.0,) * len(terms), fef="df")


EXAMPLE = _example()


def opening(_: Analysis) -> Iterator[Frame]:
    """Yield the first chapter's frames, which are the same whatever the visitor's own matrix is."""
    for frame in _frames(Analysis(EXAMPLE)):
        yield {"example": EXAMPLE, "view": "messages"} | frame


def _frames(analysis: Analysis) -> Iterator[Frame]:
    yield {
        "headline": "You may keep only three words. Which?",
        "say": "A program will sort these messages by their words, and fewer words make it quicker "
        "and easier to check. Click three.",
        "choose": WORDS_TO_KEEP,
    }

    top = analysis.chosen["vr"]
    yield selection(analysis, "vr", top) | {
        "say": "The usual rule scores each word, and keeps the best. Here the score is the number of messages "
        "that use it, and small words such as “my” don't count. "
        f"That leaves {len(analysis.empty(top))} of the {len(MESSAGES)} messages with nothing.",
        "final": True,
    }

    first, second, *others = picks = analysis.chosen["aloft"]
    yield selection(analysis, "aloft", [first]) | {
        "say": "ALOFT is another rule: every message picks its own word with the highest score. "
        f"The first message picks {_word(first)}, and so do the others that have it.",
        "row": 0,
        "winner": first,
        "new": True,
    }

    row = analysis.empty([first])[0]
    yield selection(analysis, "aloft", [first, second]) | {
        "say": f"It picks {_word(second)}, its word with the highest score, so that word is kept too.",
        "row": row,
        "winner": second,
        "new": True,
        "quiz": selection(analysis, "aloft", [first])
        | {
            "say": "Your turn. Which word does the yellow message pick? Click it.",
            "answers": [_answer(analysis, row, guess) for guess in range(len(EXAMPLE.terms))],
            "always": True,
        },
    }

    yield selection(analysis, "aloft", picks) | {
        "say": f"The last messages pick {listed(map(_word, others))}. That is as many words as before, "
        "and now every message keeps one. ALOFT stands for At Least One FeaTure.",
        "final": True,
        "new": True,
    }

    yield {
        "say": "To the program, each message is a row and each word is a column, with a 1 where the word occurs. "
        "Keeping three words means keeping three columns.",
        "view": "matrix",
        "selector": "aloft",
        "selected": picks,
    }


def _word(term: int) -> str:
    return quoted([EXAMPLE.terms[term]])


def _answer(analysis: Analysis, row: int, guess: int) -> str:
    if guess == analysis.candidates(row)[0]:
        return "Right."
    return f"Not {_word(guess)}: it scores {EXAMPLE.written_scores[guess]}, and another word scores higher."
