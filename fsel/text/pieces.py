"""Texts cut into pieces, with no step in Python for each. A piece stands between two characters that no word has."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_letters
from typing import Any

import numpy as np

from fsel.text.tokenizer import Tokenizer


@dataclass(frozen=True, eq=False)
class Pieces:
    """Some documents as pieces of text."""

    distinct: Any  # an Arrow array
    uses: np.ndarray  # of each of those
    in_order: np.ndarray  # every piece of every document, by its place among the distinct ones
    ends: np.ndarray  # document i has ``in_order[ends[i]:ends[i + 1]]``


def cut_into_pieces(tokenizer: Tokenizer, texts: Sequence[str]) -> Pieces:
    """Make texts readable, cut them at the ASCII characters that no word has, and number the distinct pieces."""
    import pyarrow as pa
    import pyarrow.compute as pc

    _, offsets, content = tokenizer.readable_array(texts).buffers()
    text_starts = np.frombuffer(offsets, np.int32, len(texts) + 1)
    folded = b"".join([b" ", content[: text_starts[-1]]]).translate(_ascii_fold(tokenizer))

    # A piece keeps the spaces after it for now. The pieces then lie end to end, and none has to be copied.
    is_in_piece = np.frombuffer(folded, np.uint8) != ord(" ")
    starts = np.flatnonzero(is_in_piece[1:] > is_in_piece[:-1]).astype(np.int32) + 1
    edges = np.concatenate([starts, [len(folded)]], dtype=np.int32)
    with_spaces = pc.dictionary_encode(
        pa.StringArray.from_buffers(len(starts), pa.py_buffer(edges), pa.py_buffer(folded))
    )

    trimmed = pc.dictionary_encode(pc.ascii_rtrim(with_spaces.dictionary, " "))
    distinct = trimmed.dictionary
    numbers = trimmed.indices.to_numpy().astype(np.min_scalar_type(len(distinct)))  # mostly two bytes each
    in_order = numbers.take(with_spaces.indices.to_numpy())
    uses = np.bincount(in_order).astype(np.int32)
    return Pieces(distinct, uses, in_order, np.searchsorted(starts, text_starts + 1).astype(np.int32))


def _ascii_fold(tokenizer: Tokenizer) -> bytes:
    """Make the byte table that puts letters into lower case, and turns what no word has into spaces.

    The bytes beyond ASCII pass through.
    """
    fold = bytearray(b" " * 128 + bytes(range(128, 256)))
    for character in ascii_letters + tokenizer.signs:
        fold[ord(character)] = ord(character.lower())
    if tokenizer.normalized("I") != "i":  # as in Turkish
        fold[ord("I")] = ord("I")
    return bytes(fold)
