"""Where a text has its terms, in the letters as they were written."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

import regex

from fsel.text.characters import characters_in
from fsel.text.places import Place, traced_readable, word_places
from fsel.text.preprocessing import Preprocessing

T = TypeVar("T")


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
        readable = traced_readable(text, preprocessing.tokenizer)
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


def _stems(text: str, preprocessing: Preprocessing) -> Iterator[Place]:
    """Yield the place of each word with its stem, and again with the stem of each word pair that it is in."""
    words = [
        word
        for word in word_places(text, preprocessing.tokenizer)
        if word.name not in preprocessing.all_stop_words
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
