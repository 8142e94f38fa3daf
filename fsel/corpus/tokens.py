"""Text to words: one text at a time, or a whole corpus at the speed of Arrow."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import regex

from fsel.corpus.cleaning import cleaned
from fsel.corpus.language import stemmer, stop_list
from fsel.corpus.preprocessing import Preprocessing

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


def stop_words(settings: Preprocessing) -> frozenset[str]:
    """The language's stop words and the user's own."""
    return stop_list(settings.language or "none") | set(split_words(" ".join(settings.stop_words)))


def stem_phrase(phrase: str, settings: Preprocessing) -> str:
    """The stem of a word or of a word pair."""
    return " ".join(stemmer(settings)(split_words(phrase)))


def analyse(text: str, settings: Preprocessing) -> list[tuple[str, str | None]]:
    """Each word of one text with its stem, or with None for a stop word. Word pairs come last."""
    words, stops = split_words(cleaned(text, settings)), stop_words(settings)
    stems = stemmer(settings)(words)
    found = [(word, None if word in stops else stem) for word, stem in zip(words, stems, strict=True)]
    if settings.word_pairs:
        kept = [pair for pair in found if pair[1] is not None]
        found += [(f"{a[0]} {b[0]}", f"{a[1]} {b[1]}") for a, b in pairwise(kept)]
    return found


@dataclass(frozen=True)
class WordStream:
    """A corpus as word numbers in reading order. Document i is ``ids[ends[i]:ends[i + 1]]``."""

    words: list[str]
    ids: np.ndarray
    ends: np.ndarray


def split_corpus(texts: Sequence[str]) -> WordStream:
    """`split_words` for every text.

    Arrow cuts the texts at ASCII non-letters and numbers the distinct pieces, so Python sees each piece
    once. A piece of ASCII letters is already a word; any other goes through `split_words`.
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
    piece_ids = numbered.indices.to_numpy()
    piece_words = [
        ([piece] if len(piece) > 1 else []) if piece.isascii() else split_words(piece)
        for piece in numbered.dictionary.to_pylist()
    ]
    number: dict[str, int] = {}
    word_ids = np.array([number.setdefault(word, len(number)) for word in chain(*piece_words)], np.int32)
    sizes = np.fromiter(map(len, piece_words), np.int32, len(piece_words))
    ids, word_ends = _expand(piece_ids, sizes, word_ids)
    return WordStream(list(number), ids, word_ends[np.concatenate([[0], np.cumsum(np.concatenate(lengths))])])


def _expand(piece_ids: np.ndarray, sizes: np.ndarray, word_ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Replace each piece by its words. Also return how many words come before each piece."""
    repeats = sizes[piece_ids]
    before = np.zeros(len(piece_ids) + 1, np.int32)
    np.cumsum(repeats, out=before[1:])
    first_word = np.cumsum(sizes, dtype=np.int32) - sizes
    places = np.repeat(first_word[piece_ids] - before[:-1], repeats)
    places += np.arange(len(places), dtype=np.int32)
    return word_ids[places], before


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size > BATCH_CHARACTERS or end == len(texts):
            yield texts[start:end]
            start, size = end, 0
