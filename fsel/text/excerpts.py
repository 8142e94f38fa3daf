"""A few lines of a document, around the words of some terms."""

from collections.abc import Sequence
from dataclasses import replace

from fsel.corpus.corpus import Corpus
from fsel.sparse import row_terms
from fsel.text.locating import find_terms
from fsel.text.matrix import TermMatrix
from fsel.wording import shortened

SEARCHED = 50_000  # characters of a long document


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
    text = on_one_line(matrix.preprocessing.clean(document_text(corpus, matrix, row)))
    rank_of_stem = {matrix.stems[term]: rank for rank, term in enumerate(terms)}
    parts = find_terms(text, rank_of_stem, matrix.preprocessing if matrix.transform else None)
    marks = [(first, last, terms[min(ranks)]) for first, last, ranks in parts]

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
    return " ".join(text[:SEARCHED].split())
