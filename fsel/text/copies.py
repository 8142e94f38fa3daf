"""Documents that repeat each other. Each function gives every row the first row that it repeats, or itself."""

import numpy as np

from fsel import progress
from fsel.sparse import identical_rows, row_lengths
from fsel.text.matrix import TermMatrix
from fsel.text.word_stream import split_corpus


def first_with_same_terms(matrix: TermMatrix) -> np.ndarray:
    """Match the documents that have the same terms, equally often. An empty one matches no other."""
    first, group = identical_rows(matrix.X)
    return np.where(row_lengths(matrix.X) > 0, first[group], np.arange(len(group)))


def first_with_same_text(matrix: TermMatrix) -> np.ndarray:
    """Match the copies of a text: those that are cut into the same words, in the same order.

    A ready-made matrix has only its terms to go by.
    """
    if (texts := matrix.corpus.texts) is None:
        return first_with_same_terms(matrix)
    if "originals" not in matrix.known_of_texts:
        matrix.known_of_texts["originals"] = _first_with_same_words(matrix, texts)
    return matrix.known_of_texts["originals"].copy()


def _first_with_same_words(matrix: TermMatrix, texts: list[str]) -> np.ndarray:
    originals = np.arange(len(matrix.y))
    # Copies have the same counts, so only the few documents that share theirs are read again.
    _, group = identical_rows(matrix.X)
    suspects = np.flatnonzero(np.bincount(group)[group] > 1)
    if not len(suspects):
        return originals
    with progress.listening(None):  # it is a small step of whatever work asks for it
        stream = split_corpus([texts[row] for row in matrix.rows[suspects]], matrix.preprocessing.tokenizer)
    first_with_words: dict[bytes, int] = {}
    words, ends = stream.in_order()
    for row, start, end in zip(suspects.tolist(), ends, ends[1:], strict=False):
        if end > start:
            originals[row] = first_with_words.setdefault(words[start:end].tobytes(), row)
    return originals
