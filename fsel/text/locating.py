"""Where a text has its terms, in the letters as they were written."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

import regex

from fsel.text.characters import characters_in
from fsel.text.preprocessing import Preprocessing
from fsel.text.spelling import LETTER
from fsel.text.substitution import TracedText
from fsel.text.tokenizer import UNSPACED_RUN, Tokenizer
from fsel.text.words import EMOJI, WITH_SIGNS, WORD

T = TypeVar("T")
_PIECE = regex.compile(r"\S+")
# No tokenizer has a word that reaches beyond one of these.
_CHUNK = regex.compile(rf"{UNSPACED_RUN}|{WITH_SIGNS}|(?:'(?=(?:ll|ve|re)\b))?{WORD}|{EMOJI}", regex.VERSION1)


class Place(NamedTuple):
    start: int
    end: int
    name: str  # of the word or the stem that stands there


def find_terms(
    text: str, value_of_stem: Mapping[str, T], preprocessing: Preprocessing | None
) -> list[tuple[int, int, list[T]]]:
    """Find the parts of a cleaned text that count for these stems. Give each part with the values of its stems.

    The parts come in reading order, and don't overlap. Without ``preprocessing``, the text lists the terms of a
    ready-made matrix.
    """
    if preprocessing is None:
        listed = regex.finditer(r"[^\s,]+", text)
        places = [Place(term.start(), term.end(), term[0]) for term in listed if term[0] in value_of_stem]
    else:
        readable = _readable(text, preprocessing.tokenizer)
        in_readable = [*_stems(readable.text, preprocessing), *_characters(readable.text, value_of_stem)]
        places = [
            Place(*readable.origin(start, end), stem)
            for start, end, stem in in_readable
            if stem in value_of_stem
        ]

    edges = sorted({edge for place in places for edge in (place.start, place.end)})
    number_of_edge = {edge: number for number, edge in enumerate(edges)}
    stems_of_part: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for start, end, stem in places:
        for part in range(number_of_edge[start], number_of_edge[end]):
            stems_of_part[part][stem] = None
    return [
        (edges[part], edges[part + 1], [value_of_stem[stem] for stem in stems])
        for part, stems in sorted(stems_of_part.items())
    ]


def _readable(text: str, tokenizer: Tokenizer) -> TracedText:
    """Do what `Tokenizer.readable` does, and keep the way back to the text."""
    mended = TracedText.of(text).after(*tokenizer.mends)
    return mended.replacing((start, end, " ") for start, end in tokenizer.addresses(mended.text))


def _stems(text: str, preprocessing: Preprocessing) -> Iterator[Place]:
    """Yield the place of each word with its stem, and again with the stem of each word pair that it is in."""
    words_in = cache(partial(_words_in, preprocessing.tokenizer))
    words = [
        Place(piece.start() + start, piece.start() + end, word)
        for piece in _PIECE.finditer(text)
        for start, end, word in words_in(piece[0])
        if word not in preprocessing.all_stop_words
    ]
    stems = preprocessing.stems([word.name for word in words])
    stemmed = [word._replace(name=stem) for word, stem in zip(words, stems, strict=True)]
    yield from stemmed
    for first, second in pairwise(stemmed if preprocessing.word_pairs else []):
        pair = f"{first.name} {second.name}"
        yield from (first._replace(name=pair), second._replace(name=pair))


def _characters(text: str, stems: Mapping[str, object]) -> Iterator[Place]:
    """Yield the places of those stems that stand for Chinese characters."""
    for stem in stems:
        if characters := characters_in(stem):
            yield from (
                Place(match.start(), match.end(), stem)
                for match in regex.finditer(characters, text, overlapped=True)
            )


def _words_in(tokenizer: Tokenizer, piece: str) -> list[Place]:
    """Find the words of a piece of text between two spaces."""
    if piece.isascii() and piece.isalpha():  # which is most of them
        return [Place(0, len(piece), word) for word in tokenizer.split_piece(piece)]
    letters = (
        (letter.start(), letter.end(), tokenizer.normalized(letter[0])) for letter in LETTER.finditer(piece)
    )
    spelt = TracedText.of(piece).replacing(letters)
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
