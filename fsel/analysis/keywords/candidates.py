"""All that may be a keyword: a corpus's words, and once they are counted, its phrases and shared passages."""

from dataclasses import dataclass
from functools import cached_property, partial
from operator import call

import numpy as np
from scipy.sparse import csr_matrix, hstack

from fsel import progress
from fsel.corpus import limits
from fsel.sparse import row_lengths
from fsel.text.copies import first_with_same_text
from fsel.text.counting import count_columns
from fsel.text.matrix import TermMatrix
from fsel.text.passages import Passages, find_passages
from fsel.text.phrases import NO_PAIR, Phrases, find_phrases
from fsel.text.running_text import places_of, running_text
from fsel.text.word_stream import NO_COLUMN
from fsel.threads import in_threads

WORD, PHRASE, PASSAGE = "word", "phrase", "passage"
TOO_MUCH_TEXT = (
    "These are single words. Phrases and boilerplate are looked for in up to "
    f"{limits.MAX_CHARACTERS_FOR_PHRASES:,} characters, so use a sample of the documents for those."
)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Which texts have each term. The words come first, in the matrix's columns, and then the phrases and passages.

    The copies of a text share one row of ``X``.
    """

    matrix: TermMatrix
    X: csr_matrix  # distinct texts × terms, with a 1 where a text has the term
    text_of_row: np.ndarray  # for each document of the matrix, its row of ``X``
    only_in_passages: csr_matrix  # the part of ``X`` where a text has the term only in a shared passage
    phrases: Phrases | None = None
    passages: Passages | None = None
    # The column of each of the phrases' spellings. A stop word has `NO_COLUMN`.
    column_of_word: np.ndarray | None = None

    @cached_property
    def first_phrase(self) -> int:
        return len(self.matrix.terms) - self.matrix.n_word_pairs

    @cached_property
    def first_passage(self) -> int:
        return self.first_phrase + (len(self.phrases.words) if self.phrases else 0)

    @cached_property
    def has_too_much_text(self) -> bool:
        """Whether the corpus is too large for its phrases and passages to be counted."""
        return sum(map(len, self.matrix.corpus.texts or ())) > limits.MAX_CHARACTERS_FOR_PHRASES

    @property
    def awaits_phrases(self) -> bool:
        """Whether `with_phrases` would add to these."""
        return self.phrases is None and self.matrix.corpus.texts is not None and not self.has_too_much_text

    def kinds(self, terms: np.ndarray) -> np.ndarray:
        """Tell of each of some terms whether it is a `WORD`, a `PHRASE` or a `PASSAGE`."""
        return np.select([terms < self.first_phrase, terms < self.first_passage], [WORD, PHRASE], PASSAGE)

    def written(self, term: int) -> str:
        if self.passages and term >= self.first_passage:
            return self.passages.written[term - self.first_passage]
        if self.phrases and term >= self.first_phrase:
            return self.phrases.written(term - self.first_phrase)
        return self.matrix.terms[term]

    def find(self, typed: str) -> int | None:
        """Find the term that a typed word, phrase or passage stands for."""
        if (word := self.matrix.find(typed)) is not None and word < self.first_phrase:
            return word
        if self.passages and typed in self.passages.written:
            return self.first_passage + self.passages.written.index(typed)
        if self.phrases and (phrase := self.phrases.find(typed)) is not None:
            return self.first_phrase + phrase
        return None

    def rows_with(self, term: int) -> np.ndarray:
        """List the documents of the matrix that have a term, copies included."""
        return np.flatnonzero(self.X[:, [term]].toarray().ravel()[self.text_of_row])

    @cached_property
    def words_in(self) -> np.ndarray:
        """Terms × 3: the columns of the words in each phrase. Stop words, and all other terms, have `NO_COLUMN`."""
        words = np.full((self.X.shape[1], 3), NO_COLUMN, np.int32)
        if self.phrases and self.column_of_word is not None:
            columns = np.concatenate([self.column_of_word, [NO_COLUMN]], dtype=np.int32)[self.phrases.words]
            words[self.first_phrase : self.first_passage] = columns
        return words

    @cached_property
    def pairs_in(self) -> np.ndarray:
        """Terms × 2: the columns of the two pairs in each phrase of three words. Other terms have `NO_COLUMN`."""
        pairs = np.full((self.X.shape[1], 2), NO_COLUMN, np.int32)
        if self.phrases:
            columns = np.where(
                self.phrases.pairs == NO_PAIR, NO_COLUMN, self.first_phrase + self.phrases.pairs
            )
            pairs[self.first_phrase : self.first_passage] = columns
        return pairs

    @cached_property
    def says_something(self) -> np.ndarray:
        """A mask of all the terms but the phrases of stop words alone, such as "of the"."""
        mask = (self.words_in != NO_COLUMN).any(axis=1)
        mask[: self.first_phrase] = mask[self.first_passage :] = True
        return mask


def word_candidates(matrix: TermMatrix) -> Candidates:
    """Take the single words of a matrix, which are counted already."""
    first_rows, text_of_row = np.unique(first_with_same_text(matrix), return_inverse=True)
    n_words = len(matrix.terms) - matrix.n_word_pairs
    X = _presence(matrix.X[first_rows][:, :n_words])
    return Candidates(matrix, X, text_of_row, csr_matrix(X.shape, dtype=np.int8))


def with_phrases(words: Candidates) -> Candidates:
    """Read the texts again, and add their phrases and shared passages, unless there is no text or too much."""
    matrix, settings = words.matrix, words.matrix.preprocessing
    if matrix.corpus.texts is None or not words.awaits_phrases:
        return words
    _, first_rows = np.unique(words.text_of_row, return_index=True)
    texts = [matrix.corpus.texts[row] for row in matrix.rows[first_rows].tolist()]

    with progress.part(0, 1, 2):
        text = running_text(texts, settings)
    searches = partial(find_passages, text, texts, settings), partial(find_phrases, text, settings)
    passages, (phrases, count_phrases) = in_threads(call, searches)
    X = hstack(
        [words.X, _presence(count_phrases(np.ones(len(text.words), bool))), _presence(passages.X)],
        format="csr",
    )

    column_of_word = _columns_of_words(text.spellings, matrix)
    columns = column_of_word[text.words]

    def present(is_counted: np.ndarray) -> csr_matrix:
        places = places_of(is_counted & (columns != NO_COLUMN))
        of_words = count_columns(
            columns[places], np.searchsorted(places, text.document_ends), words.first_phrase
        )
        return _presence(
            hstack([of_words, count_phrases(is_counted), csr_matrix(passages.X.shape)], format="csr")
        )

    is_in_such_a_text = np.repeat(row_lengths(passages.X) > 0, np.diff(text.document_ends))
    only_in_passages = present(is_in_such_a_text) - present(is_in_such_a_text & ~passages.is_inside)
    return Candidates(matrix, X, words.text_of_row, only_in_passages, phrases, passages, column_of_word)


def _presence(counts: csr_matrix) -> csr_matrix:
    return csr_matrix((np.ones(counts.nnz, np.int8), counts.indices, counts.indptr), counts.shape)


def _columns_of_words(words: list[str], matrix: TermMatrix) -> np.ndarray:
    """Find each word's column in the matrix, or `NO_COLUMN` for a stop word and any other that it leaves out."""
    settings = matrix.preprocessing
    column_of_stem = {stem: column for column, stem in enumerate(matrix.stems)}
    columns = [
        NO_COLUMN if word in settings.all_stop_words else column_of_stem.get(stem, NO_COLUMN)
        for word, stem in zip(words, settings.stems(words), strict=True)
    ]
    return np.array(columns, np.int32)
