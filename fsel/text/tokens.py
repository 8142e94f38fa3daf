"""Text to words: one text at a time, or a whole corpus at the speed of Arrow."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex

from fsel import progress

BATCH_CHARACTERS = 8_000_000

_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]"
_SPACED = rf"[\p{{L}}--{_UNSPACED}]"
_RUN = regex.compile(rf"((?:{_UNSPACED}\p{{M}}*)+)|{_SPACED}[{_SPACED}\p{{M}}]+", regex.VERSION1)
_CHARACTER = regex.compile(r"\p{L}\p{M}*")
_INVISIBLE = dict.fromkeys([0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF])  # soft hyphens and joiners split no word
# ASCII letters to lower case, other ASCII to spaces. The bytes of all other characters pass through.
_ASCII_FOLD = bytes(b if b > 127 else ord(chr(b).lower()) if chr(b).isalpha() else 32 for b in range(256))


def split_words(text: str) -> list[str]:
    """Runs of two or more letters, in NFKC lower case. Scripts without spaces give overlapping pairs.

    >>> split_words("A café, 2 ﬁsh: 今天天气")
    ['café', 'fish', '今天', '天天', '天气']
    """
    words: list[str] = []
    for run in _RUN.finditer(unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).lower()):
        characters = _CHARACTER.findall(run[1]) if run[1] else []
        words += [a + b for a, b in pairwise(characters)] or [run[0]]
    return words


@dataclass(frozen=True)
class WordStream:
    """A corpus as word numbers in reading order. Document i is ``ids[ends[i]:ends[i + 1]]``."""

    words: list[str]
    ids: np.ndarray
    ends: np.ndarray


def split_corpus(texts: Sequence[str]) -> WordStream:
    """`split_words` for every text.

    Arrow cuts the texts at ASCII non-letters and numbers the distinct pieces. A piece of ASCII letters
    is already a word. Any other goes through `split_words`, once.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    batches, lengths = [], []
    for batch in _batches(texts):
        folded = pa.array(
            [text.encode(errors="replace").translate(_ASCII_FOLD) for text in batch], pa.binary()
        )
        pieces = pc.ascii_split_whitespace(folded.view(pa.string()))
        lengths.append(pc.list_value_length(pieces).to_numpy())
        batches.append(pc.dictionary_encode(pieces.flatten()))
    numbered = pa.chunked_array(batches).unify_dictionaries().combine_chunks()
    pieces = numbered.dictionary
    foreign = pc.invert(pc.string_is_ascii(pieces))
    respelt = pa.array(
        [" ".join(split_words(piece)) for piece in pieces.filter(foreign).to_pylist()], pa.string()
    )
    pieces = pc.replace_with_mask(pieces, foreign, respelt)
    piece_words = pc.ascii_split_whitespace(pc.if_else(pc.less(pc.binary_length(pieces), 2), None, pieces))
    words = pc.dictionary_encode(piece_words.flatten())
    expanded = pa.ListArray.from_arrays(piece_words.offsets, words.indices).take(numbered.indices)
    ends = expanded.offsets.to_numpy()[np.concatenate([[0], np.cumsum(np.concatenate(lengths))])]
    return WordStream(words.dictionary.to_pylist(), expanded.values.to_numpy(), ends)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)))
    starts = np.flatnonzero(np.diff(ends // BATCH_CHARACTERS, prepend=-1)).tolist()
    for start, end in pairwise([*starts, len(texts)]):
        yield texts[start:end]
        progress.report(0.9 * end / len(texts))  # the rest is for stemming and counting
