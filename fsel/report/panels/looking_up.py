"""From what was clicked or typed to its panel. A word that is no term gets the reason."""

import re
from dataclasses import replace

import numpy as np

from fsel.corpus.model import Corpus
from fsel.report.panels.parts import Panel, Subject, word_chips
from fsel.text.matrix import TermMatrix
from fsel.text.tokens import split_words
from fsel.wording import counted, quoted, shortened

_DOCUMENT = re.compile(r"(?:document|doc|d|#)?\s*(\d[\d,]{0,11})", re.IGNORECASE)


def subject_of(typed: str, matrix: TermMatrix) -> Subject:
    """A term comes before a class or a document's number that is written the same."""
    if typed not in matrix.terms:
        if typed in matrix.sizes:
            return Subject("class", typed)
        if number := _DOCUMENT.fullmatch(typed):
            return Subject("document", number[1].replace(",", ""))
    return Subject("word", typed)


def term_of(word: str, matrix: TermMatrix) -> int | None:
    """Like `TermMatrix.find`, but the stop word "call" is not the term "called"."""
    return None if _stop_words_in(word, matrix) else matrix.find(word)


def row_of(number: str, matrix: TermMatrix) -> int | None:
    if not number.isdecimal():
        return None
    rows = np.flatnonzero(matrix.rows + 1 == int(number))
    return int(rows[0]) if len(rows) else None


def no_document_panel(corpus: Corpus, number: str) -> Panel:
    if number.isdecimal() and 1 <= int(number) <= len(corpus.labels):
        return Panel(f"Document {int(number):,}", "It has no term, and empty documents are left out.")
    return Panel("No such document", f"The documents are numbered from 1 to {len(corpus.labels):,}.")


def no_term_panel(corpus: Corpus, matrix: TermMatrix, word: str) -> Panel:
    related = [matrix.terms[term] for term in matrix.forms(word)]
    if not related:
        related = [matrix.terms[term] for part in split_words(word) for term in matrix.forms(part)[:1]]
    related = related or matrix.closest(word.lower())
    sections = [word_chips("Terms like it", related)] if related else []
    return Panel(shortened(word, 40), f"{quoted([word])} {_why_no_term(corpus, matrix, word)}", sections)


def _stop_words_in(word: str, matrix: TermMatrix) -> list[str]:
    stop_words = matrix.preprocessing.all_stop_words()
    return [part for part in split_words(word) if part in stop_words]


def _why_no_term(corpus: Corpus, matrix: TermMatrix, word: str) -> str:
    settings, words = matrix.preprocessing, split_words(word)
    too_rare = f"is too rare: a term must occur in {counted(matrix.min_df, 'document')}."
    if corpus.texts is None:
        return too_rare if word in (corpus.terms or ()) else "is not a column of this matrix."
    if not words:
        return "is not a term: only runs of two or more letters are."
    if stop_words := _stop_words_in(word, matrix):
        if len(words) > 1:
            return f"is not a term: {quoted(stop_words[:1])} is removed as a stop word."
        is_own = stop_words[0] not in replace(settings, stop_words=()).all_stop_words()
        return "was removed as one of your own stop words." if is_own else "was removed as a stop word."
    if len(words) > 2:
        return "is not a term: a term is one word, or a word pair."
    if len(words) == 2 and not settings.word_pairs:
        return "is not a term, as word pairs are off. Turn them on under What if."
    wanted = " ".join(words)
    having = [text for text in corpus.texts if wanted in text.lower()]
    having = [text for text in having[:200] if f" {wanted} " in f" {' '.join(split_words(text))} "]
    if not having:
        return "occurs in no document."
    if all(wanted not in settings.clean(text).lower() for text in having):
        return "was removed with the HTML or the mail headers."
    return too_rare
