"""Where a text has its words, in the letters as they were written."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import regex

from fsel.text.spelling import LETTER
from fsel.text.substitution import TracedText
from fsel.text.tokenizer import UNSPACED_RUN, Tokenizer
from fsel.text.words import EMOJI, WITH_SIGNS, WORD

_PIECE = regex.compile(r"\S+")
# No tokenizer has a word that reaches beyond one of these.
_CHUNK = regex.compile(rf"{UNSPACED_RUN}|{WITH_SIGNS}|(?:'(?=(?:ll|ve|re)\b))?{WORD}|{EMOJI}", regex.VERSION1)


class Place(NamedTuple):
    start: int
    end: int
    name: str  # of the word or the stem that stands there


def traced_readable(text: str, tokenizer: Tokenizer) -> TracedText:
    """Do what `Tokenizer.readable` does, and keep the way back to the text."""
    mended = TracedText.of(text).after(*tokenizer.mends)
    return mended.replacing((start, end, " ") for start, end in tokenizer.addresses(mended.text))


def word_places(readable: str, tokenizer: Tokenizer) -> list[Place]:
    """List the words of a text that has been made readable, each with its place."""
    words_in = cache(partial(_words_in, tokenizer))
    return [
        Place(piece.start() + start, piece.start() + end, word)
        for piece in _PIECE.finditer(readable)
        for start, end, word in words_in(piece[0])
    ]


def find_run(
    text: str, run: Sequence[str], tokenizer: Tokenizer, stem: Callable[[list[str]], list[str]] = list
) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each part of a text that has the words of ``run``, one after another.

    With ``stem``, the run is a list of stems.

    >>> from fsel.text.words import Words
    >>> list(find_run("I couldn't get in.", ["could", "not", "get"], Words("english")))
    [(2, 14)]
    """
    readable = traced_readable(text, tokenizer)
    places = word_places(readable.text, tokenizer)
    names, wanted = stem([place.name for place in places]), list(run)
    first = 0
    while wanted and first < len(names):
        if names[first] == wanted[0] and names[first : first + len(wanted)] == wanted:
            yield readable.origin(places[first].start, places[first + len(wanted) - 1].end)
            first += len(wanted)
        else:
            first += 1


def _words_in(tokenizer: Tokenizer, piece: str) -> list[Place]:
    """Find the words of a piece of text between two spaces."""
    if piece.isascii() and piece.isalpha():  # which is most of them
        return [Place(0, len(piece), word) for word in tokenizer.split_piece(piece)]
    if piece.isascii():  # which keeps its length in lower case
        spelt = TracedText.of(tokenizer.normalized(piece))
    else:
        letters = LETTER.finditer(piece)
        spelt = TracedText.of(piece).replacing(
            (letter.start(), letter.end(), tokenizer.normalized(letter[0])) for letter in letters
        )
    places = []
    for chunk in _CHUNK.finditer(spelt.text):
        start, end = spelt.origin(*chunk.span())
        overlaps = bool(chunk[1]) and not tokenizer.cuts_unspaced_into_words
        for first, last, word in _within(chunk[0], tokenizer.split_piece(piece[start:end]), overlaps):
            places.append(Place(*spelt.origin(chunk.start() + first, chunk.start() + last), word))
    return places


def _within(chunk: str, words: list[str], overlaps: bool) -> list[Place]:
    """Find a chunk's words in it, one after another. If one is respelt, as "not" is in "isn't", all get the whole."""
    places, position = [], 0
    for word in words:
        start = chunk.find(word, position)
        if start < 0:
            return [Place(0, len(chunk), word) for word in words]
        places.append(Place(start, start + len(word), word))
        position = start + (1 if overlaps else len(word))
    return places
