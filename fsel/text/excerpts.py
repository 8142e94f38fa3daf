"""A few lines of a document, around the words of some terms."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import regex

from fsel.corpus.model import Corpus
from fsel.sparse import row_terms
from fsel.text.matrix import TermMatrix
from fsel.text.tokens import split_words
from fsel.wording import shortened

_SEARCHED = 50_000  # characters of a long document


def document_text(corpus: Corpus, matrix: TermMatrix, row: int) -> str:
    """The text, or for a ready-made matrix the document's terms."""
    if corpus.texts is not None:
        return corpus.texts[matrix.rows[row]]
    return " ".join(matrix.terms[term] for term in row_terms(matrix.X, row)[:500])


def opening(corpus: Corpus, matrix: TermMatrix, row: int, width: int = 200) -> str:
    """The first words after any mail headers."""
    text = document_text(corpus, matrix, row)[:_SEARCHED]
    body = replace(matrix.preprocessing, strip_headers=True).clean(text)
    return shortened(body.strip() or text, width)


def excerpt(
    corpus: Corpus, matrix: TermMatrix, row: int, terms: Sequence[int], width: int
) -> list[tuple[str, int | None]]:
    """About ``width`` characters around the first of ``terms``, in pieces. A word of a term comes with that term."""
    text = " ".join(unicodedata.normalize("NFKC", document_text(corpus, matrix, row)[:_SEARCHED]).split())
    term_of = _words_of(terms, text, matrix)
    # Only Latin, Greek and Cyrillic letters bound a word here: other scripts may have no spaces.
    letter = r"[\p{Latin}\p{Greek}\p{Cyrillic}]" if corpus.texts is not None else r"\S"
    pattern = rf"(?<!{letter})\L<words>(?!{letter})"
    found = regex.finditer(pattern, text, regex.IGNORECASE, words=list(term_of)) if term_of else []
    marks = [(word.start(), word.end(), term_of.get(word[0], term_of.get(word[0].lower()))) for word in found]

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


def _words_of(terms: Sequence[int], text: str, matrix: TermMatrix) -> dict[str, int]:
    """The words of a text that count towards the terms, each with the first such term."""
    if matrix.transform is None:
        return {matrix.terms[term]: term for term in terms}
    term_of_stem = {stem: term for term in reversed(terms) for stem in matrix.stems[term].split()}
    words = list(set(split_words(text)) - matrix.preprocessing.all_stop_words())
    stems = matrix.preprocessing.stemmer()(words)
    return {word: term_of_stem[stem] for word, stem in zip(words, stems, strict=True) if stem in term_of_stem}
