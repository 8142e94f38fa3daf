"""A whole corpus to its words, at the speed of Arrow."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.sparse import stacked
from fsel.text.contractions import TYPED_AS_ONE
from fsel.text.pieces import cut_into_pieces
from fsel.text.tokenizer import Tokenizer
from fsel.text.words import IDENTIFIER
from fsel.threads import in_threads

T = TypeVar("T")
NO_COLUMN = -1
BATCH_CHARACTERS = 4_000_000


class _Batch(NamedTuple):
    """`Pieces`, with the distinct ones given by their numbers in the whole corpus."""

    numbers: np.ndarray
    uses: np.ndarray
    in_order: np.ndarray
    ends: np.ndarray


@dataclass(frozen=True, eq=False)
class WordStream:
    """A corpus as words in reading order. It is held as pieces of text, each of which stands for some words."""

    words: list[str]
    words_of_pieces: csr_matrix  # pieces × words, with a piece's entries in reading order
    batches: list[_Batch]

    def commonest_first(self) -> list[int]:
        """List the words that occur, by their places in `words`."""
        return np.argsort(-self.uses, kind="stable")[: np.count_nonzero(self.uses)].tolist()

    @cached_property
    def uses(self) -> np.ndarray:
        """The number of times that each word occurs."""
        of_pieces = np.zeros(self.words_of_pieces.shape[0], np.int64)
        for batch in self.batches:
            of_pieces[batch.numbers] += batch.uses
        return of_pieces @ self.words_of_pieces

    def count(self, column_of_word: np.ndarray, width: int) -> csr_matrix:
        """Count each document's words in their columns. A word with `NO_COLUMN` is passed over."""
        words = np.flatnonzero(column_of_word != NO_COLUMN)
        ones = np.ones(len(words), np.int32)
        columns_of_words = csr_matrix((ones, (words, column_of_word[words])), (len(self.words), width))
        columns_of_pieces = self.words_of_pieces @ columns_of_words

        def count_batch(batch: _Batch) -> csr_matrix:
            counts = (
                _entries(batch.in_order, batch.ends, len(batch.numbers)) @ columns_of_pieces[batch.numbers]
            )
            return counts.tocsc().tocsr()  # which sorts every row in linear time

        return stacked(_each_batch(count_batch, self.batches), width, most_entries=self.uses[words].sum())

    def without(self, left_out: Collection[str]) -> "WordStream":
        """Leave some words out. They keep their places in `words`, but no piece has them any more."""
        is_left_out = np.fromiter(map(left_out.__contains__, self.words), bool, len(self.words))
        words_of_pieces = self.words_of_pieces.copy()
        words_of_pieces.data[is_left_out[words_of_pieces.indices]] = 0
        words_of_pieces.eliminate_zeros()
        return replace(self, words_of_pieces=words_of_pieces)

    def in_order(self) -> tuple[np.ndarray, np.ndarray]:
        """List the words of all the documents, by their places in `words`.

        Return them with the documents' ``ends``: document i has ``words[ends[i]:ends[i + 1]]``.
        """
        words, lengths = [], []
        for batch in self.batches:
            of_each_use = self.words_of_pieces[batch.numbers[batch.in_order]]
            words.append(of_each_use.indices)
            lengths.append(np.diff(of_each_use.indptr[batch.ends]))
        return np.concatenate(words), np.concatenate([[0], np.cumsum(np.concatenate(lengths))])


def split_corpus(texts: Sequence[str], tokenizer: Tokenizer) -> WordStream:
    """Split every text into words, as `Tokenizer.split` would, but faster.

    The texts are cut into pieces, and Arrow numbers the distinct ones. Each piece is then split once, however
    often it occurs.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    with progress.part(0, 7, 10):  # the rest is for stemming and counting
        cut = list(_each_batch(partial(cut_into_pieces, tokenizer), list(_batches(texts))))
    numbered = pc.dictionary_encode(pa.concat_arrays([pieces.distinct for pieces in cut]))
    edges = pairwise(accumulate((len(pieces.distinct) for pieces in cut), initial=0))
    batches = [
        _Batch(numbered.indices[start:end].to_numpy(), pieces.uses, pieces.in_order, pieces.ends)
        for pieces, (start, end) in zip(cut, edges, strict=True)
    ]

    piece_words = _words_of(numbered.dictionary, tokenizer)
    words = pc.dictionary_encode(piece_words.flatten())
    words_of_pieces = _entries(
        words.indices.to_numpy(), piece_words.offsets.to_numpy(), len(words.dictionary)
    )
    return WordStream(words.dictionary.to_pylist(), words_of_pieces, batches)


def _entries(columns: np.ndarray, ends: np.ndarray, width: int) -> csr_matrix:
    """Make a matrix with a 1 for each of ``columns``, in that order. Row i has ``columns[ends[i]:ends[i + 1]]``."""
    return csr_matrix(
        (np.ones(len(columns), np.int32), columns.astype(np.int32), ends), (len(ends) - 1, width)
    )


def _words_of(pieces: Any, tokenizer: Tokenizer) -> Any:
    """Return a list of words for each piece of text.

    Most pieces are one word, or none, as they stand. Only the rest go through Python.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    is_no_word = pc.or_(pc.less(pc.binary_length(pieces), 2), pc.ascii_is_decimal(pieces))
    if not tokenizer.has_latin_words:
        is_no_word = pc.string_is_ascii(pieces)
    elif tokenizer.drops_ids:
        is_no_word = pc.or_(is_no_word, pc.match_substring_regex(pieces, IDENTIFIER))
    words = pc.if_else(is_no_word, None, pieces)

    is_plain = pc.and_(pc.ascii_is_alnum(pieces), pc.equal(pieces, pc.ascii_lower(pieces)))
    is_listed = pc.is_in(pieces, pa.array([*TYPED_AS_ONE, *tokenizer.kept], pa.string()))
    needs_rules, is_ascii = pc.or_(pc.invert(is_plain), is_listed), pc.string_is_ascii(pieces)
    for group in pc.and_(needs_rules, is_ascii), pc.invert(is_ascii):  # the rules are quicker on ASCII alone
        if its_pieces := pieces.filter(group).to_pylist():
            split = [piece_words or None for piece_words in tokenizer.split_pieces(its_pieces)]
            words = pc.replace_with_mask(words, group, pa.array(split, pa.string()))
    return pc.ascii_split_whitespace(words)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    starts = np.flatnonzero(np.diff(ends // BATCH_CHARACTERS, prepend=-1)).tolist()
    for start, end in pairwise([*starts, len(texts)]):
        yield texts[start:end]


def _each_batch(work: Callable[[Any], T], batches: Sequence[Any]) -> Iterator[T]:
    """Yield the result of some work on each batch, done on several cores, and report the progress."""
    for done, result in enumerate(in_threads(work, batches), 1):
        progress.report(done / len(batches))
        yield result
