"""From what was clicked or typed to its panel. A word that is no term gets the reason."""

import re

import numpy as np

from fsel.corpus.corpus import Corpus
from fsel.report.panels.parts import Action, Panel, Subject, word_chips
from fsel.study.words import has_pattern, typed_items
from fsel.text.matrix import TermMatrix
from fsel.text.phrases import FEWEST_USES
from fsel.text.removal import removal_of
from fsel.wording import quoted, shortened

_DOCUMENT = re.compile(r"(?:document|doc|d|#)?\s*(\d[\d,]{0,11})", re.IGNORECASE)


def subject_of(typed: str, matrix: TermMatrix) -> Subject:
    """Decide whether a typed text means a word, several words or a pattern, a class, or a document's number.

    A term comes before a class or a document's number that is written the same.
    """
    if typed not in matrix.terms:
        if typed in matrix.sizes:
            return Subject("class", typed)
        if number := _DOCUMENT.fullmatch(typed):
            return Subject("document", number[1].replace(",", ""))
        items = typed_items(typed, matrix)
        if has_pattern(items, matrix) or (len(items) > 1 and not any(" " in item for item in items)):
            return Subject("words", typed)
    return Subject("word", typed)


def row_of(number: str, matrix: TermMatrix) -> int | None:
    """Find the matrix's row for a document's number, counted from 1. Return None if it has none."""
    if not number.isdecimal():
        return None
    rows = np.flatnonzero(matrix.rows + 1 == int(number))
    return int(rows[0]) if len(rows) else None


def no_document_panel(corpus: Corpus, number: str) -> Panel:
    if number.isdecimal() and 1 <= int(number) <= len(corpus.labels):
        return Panel(f"Document {int(number):,}", "It has no term, and empty documents are left out.")
    return Panel("No such document", f"The documents are numbered from 1 to {len(corpus.labels):,}.")


def no_term_panel(matrix: TermMatrix, word: str) -> Panel:
    related = [matrix.terms[term] for term in matrix.forms(word)]
    related = related or _words_in(matrix, word) or matrix.closest(word.lower())
    sections = [word_chips("Terms like it", related)] if related else []
    removal = removal_of(word, matrix)
    actions = [Action("Keep it", {"kind": "keep", "word": word}, removal.remedy)] if removal.change else []
    return Panel(shortened(word, 40), f"{quoted([word])} {removal.reason}", sections, actions)


def no_phrase_panel(matrix: TermMatrix, phrase: str, *, are_counted: bool) -> Panel:
    """Say why some typed words are not among the phrases, and lead to each of the words."""
    reason = f"is no phrase here. A phrase has two or three words, and is used {FEWEST_USES} times or more."
    if not are_counted:
        reason = "can't be looked up, since the phrases have not been counted."
    words = _words_in(matrix, phrase)
    sections = [word_chips("Its words", words)] if words else []
    return Panel(shortened(phrase, 40), f"{quoted([phrase])} {reason}", sections)


def _words_in(matrix: TermMatrix, typed: str) -> list[str]:
    """List the terms of the words that a typed text is cut into."""
    parts = matrix.preprocessing.tokenizer.split(typed)
    return [matrix.terms[term] for part in parts for term in matrix.forms(part)[:1]]
