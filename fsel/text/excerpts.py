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


def excerpt(corpus: Corpus, matrix: TermMatrix, row: int, terms: Sequence[int], width: int) -> list[str]:
    """About ``width`` characters, in pieces: the odd ones are words of the terms."""
    text = " ".join(unicodedata.normalize("NFKC", document_text(corpus, matrix, row)[:_SEARCHED]).split())
    if corpus.texts is None:
        words = [matrix.terms[term] for term in terms]
    else:
        stems = {stem for term in terms for stem in matrix.stems[term].split()}
        starts = tuple(stem[:1] for stem in stems)
        near = [word for word in set(split_words(text)) if word.startswith(starts)]
        words = [
            word
            for word, stem in zip(near, matrix.preprocessing.stemmer()(near), strict=True)
            if stem in stems
        ]
    # Only Latin, Greek and Cyrillic letters bound a word here: other scripts may have no spaces.
    letter = r"[\p{Latin}\p{Greek}\p{Cyrillic}]" if corpus.texts is not None else r"\S"
    marked = (
        regex.compile(rf"(?<!{letter})(\L<words>)(?!{letter})", regex.IGNORECASE, words=words)
        if words
        else None
    )
    first = marked.search(text) if marked else None
    start = max(0, min(first.start() - width // 3, len(text) - width)) if first else 0
    start = text.find(" ", start, first.start()) + 1 or start if first and start else start
    window = text[start : start + width]
    if start > 0:
        window = f"…{window}"
    if start + width < len(text):
        window = f"{window}…"
    return marked.split(window) if marked else [window]
