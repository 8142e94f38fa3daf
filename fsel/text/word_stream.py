"""A whole corpus to its words, at the speed of Arrow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_letters, digits
from typing import Any

import numpy as np

from fsel import progress
from fsel.text.contractions import TYPED_AS_ONE
from fsel.text.tokens import IDENTIFIER, LETTERS, Tokenizer

BATCH_CHARACTERS = 8_000_000


@dataclass(frozen=True)
class WordStream:
    """A corpus as word numbers in reading order. Document i is ``ids[ends[i]:ends[i + 1]]``."""

    words: list[str]
    ids: np.ndarray
    ends: np.ndarray


def split_corpus(texts: Sequence[str], tokenizer: Tokenizer) -> WordStream:
    """Split every text into words, as `Tokenizer.split` would, but faster.

    Arrow cuts the texts at the ASCII characters that no word has, and numbers the distinct pieces.
    Each piece is then split once, however often it occurs.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    fold = _ascii_fold(tokenizer)
    batches, lengths = [], []
    for batch in _batches(texts):
        readable = map(tokenizer.readable, batch)
        folded = pa.array([text.encode("utf-8", "replace").translate(fold) for text in readable], pa.binary())
        pieces = pc.ascii_split_whitespace(folded.view(pa.string()))
        lengths.append(pc.list_value_length(pieces).to_numpy())
        batches.append(pc.dictionary_encode(pieces.flatten()))
    numbered = pa.chunked_array(batches).unify_dictionaries().combine_chunks()
    piece_words = _words_of(numbered.dictionary, tokenizer)
    words = pc.dictionary_encode(piece_words.flatten())
    expanded = pa.ListArray.from_arrays(piece_words.offsets, words.indices).take(numbered.indices)
    ends = expanded.offsets.to_numpy()[np.concatenate([[0], np.cumsum(np.concatenate(lengths))])]
    return WordStream(words.dictionary.to_pylist(), expanded.values.to_numpy(), ends)


def _ascii_fold(tokenizer: Tokenizer) -> bytes:
    """Make the byte table that puts letters into lower case, and turns what no word has into spaces.

    The bytes beyond ASCII pass through.
    """
    in_words = ascii_letters if tokenizer.kind == LETTERS else ascii_letters + digits + "'+#"
    fold = bytearray(b" " * 128 + bytes(range(128, 256)))
    for character in in_words:
        fold[ord(character)] = ord(character.lower())
    if tokenizer.kind != LETTERS and tokenizer.language == "turkish":
        fold[ord("I")] = ord("I")  # its lower case is beyond ASCII
    return bytes(fold)


def _words_of(pieces: Any, tokenizer: Tokenizer) -> Any:
    """Return a list of words for each piece of text.

    Most pieces are one word, or none, as they stand. Only the rest go through Python.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    is_plain = pc.and_(pc.ascii_is_alnum(pieces), pc.equal(pieces, pc.ascii_lower(pieces)))
    is_listed = pc.is_in(pieces, pa.array([*TYPED_AS_ONE, *tokenizer.kept], pa.string()))
    is_identifier = pc.and_not(pc.match_substring_regex(pieces, IDENTIFIER), pc.ascii_is_decimal(pieces))
    needs_rules = pc.or_(pc.invert(is_plain), pc.or_(is_listed, is_identifier))
    split = [" ".join(tokenizer.split_piece(piece)) for piece in pieces.filter(needs_rules).to_pylist()]

    is_no_word = pc.or_(pc.less(pc.binary_length(pieces), 2), pc.ascii_is_decimal(pieces))
    words = pc.if_else(is_no_word, None, pieces)
    words = pc.replace_with_mask(
        words, needs_rules, pa.array([piece_words or None for piece_words in split], pa.string())
    )
    return pc.ascii_split_whitespace(words)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    starts = np.flatnonzero(np.diff(ends // BATCH_CHARACTERS, prepend=-1)).tolist()
    for start, end in pairwise([*starts, len(texts)]):
        yield texts[start:end]
        progress.report(0.9 * end / len(texts))  # the rest is for stemming and counting
