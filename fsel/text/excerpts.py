"""A few lines of a document, around the words of some terms."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

import regex

from fsel.corpus.corpus import Corpus
from fsel.sparse import row_terms
from fsel.text.matrix import TermMatrix
from fsel.text.preprocessing import Preprocessing
from fsel.wording import shortened

SEARCHED = 50_000  # characters of a long document
T = TypeVar("T")
_PIECE = regex.compile(r"\S+")
_PUNCTUATION = '.,:!?()[]"“”'
_LETTER = r"[\p{Latin}\p{Greek}\p{Cyrillic}]"  # only these bound a word: other scripts may have no spaces


def document_text(corpus: Corpus, matrix: TermMatrix, row: int) -> str:
    """Return a document's text, or for a ready-made matrix the names of its terms."""
    if corpus.texts is not None:
        return corpus.texts[matrix.rows[row]]
    return " ".join(matrix.terms[term] for term in row_terms(matrix.X, row)[:500])


def opening(corpus: Corpus, matrix: TermMatrix, row: int, width: int = 200) -> str:
    """Return the first words of a document, after any mail headers."""
    text = document_text(corpus, matrix, row)[:SEARCHED]
    body = replace(matrix.preprocessing, strip_headers=True).clean(text)
    return shortened(body.strip() or text, width)


def excerpt(
    corpus: Corpus, matrix: TermMatrix, row: int, terms: Sequence[int], width: int
) -> list[tuple[str, int | None]]:
    """Return about ``width`` characters of a document, around the first of ``terms``.

    They come in pieces. A word of a term is paired with that term, and any other piece with None.
    """
    text = on_one_line(document_text(corpus, matrix, row))
    if matrix.transform is None:
        marks = find_terms(text, {matrix.terms[term]: term for term in terms}, None)
    else:
        term_of_stem = {stem: term for term in reversed(terms) for stem in matrix.stems[term].split()}
        marks = find_terms(text, term_of_stem, matrix.preprocessing)

    focus = next((first for first, _, term in marks if term == terms[0]), 0)
    start = max(0, min(focus - width // 3, len(text) - width))
    if start:
        start = text.find(" ", start, focus) + 1 or start  # at the start of a word
    end = start + width
    pieces: list[tuple[str, int | None]] = [("…", None)] if start else []
    for first, last, term in marks:
        if start <= first and last <= end:
            pieces += [(text[start:first], None), (text[first:last], term)]
            start = last
    return [*pieces, (text[start:end] + ("…" if end < len(text) else ""), None)]


def on_one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:SEARCHED]).split())


def find_terms(
    text: str, value_of_stem: Mapping[str, T], preprocessing: Preprocessing | None
) -> list[tuple[int, int, T | None]]:
    """Find where the words with these stems start and end in a text, and give each with its stem's value.

    Without ``preprocessing``, the text lists the terms of a ready-made matrix.
    """
    if preprocessing is None:
        listed = regex.finditer(r"[^\s,]+", text)
        return [
            (term.start(), term.end(), value_of_stem[term[0]]) for term in listed if term[0] in value_of_stem
        ]
    marks_in = cache(partial(_marks_in, value_of_stem, preprocessing, preprocessing.stems))
    return [
        (piece.start() + start, piece.start() + end, value)
        for piece in _PIECE.finditer(text)
        for start, end, value in marks_in(piece[0])
    ]


def _marks_in(
    value_of_stem: Mapping[str, T],
    preprocessing: Preprocessing,
    stem: Callable[[list[str]], list[str]],
    piece: str,
) -> list[tuple[int, int, T | None]]:
    """Find the start, the end and the value of each wanted word in a piece of text between two spaces.

    A word that is spelt otherwise, as "not" is in "isn't", marks the whole piece.
    """
    words = [
        word for word in preprocessing.tokenizer.split(piece) if word not in preprocessing.all_stop_words
    ]
    stems = zip(words, stem(words), strict=True)
    value_of = {word: value_of_stem[word_stem] for word, word_stem in stems if word_stem in value_of_stem}
    if not value_of:
        return []
    if respelt := [word for word in value_of if word not in piece.lower()]:
        start = len(piece) - len(piece.lstrip(_PUNCTUATION))
        return [(start, len(piece.rstrip(_PUNCTUATION)), value_of[respelt[0]])]
    matches = regex.finditer(
        rf"(?<!{_LETTER})\L<words>(?!{_LETTER})", piece, regex.IGNORECASE, words=list(value_of)
    )
    marks = [(word.start(), word.end(), value_of.get(word[0].lower())) for word in matches]
    return marks or [(0, len(piece.rstrip(_PUNCTUATION)), next(iter(value_of.values())))]
