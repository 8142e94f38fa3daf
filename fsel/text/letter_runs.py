"""The papers' tokens. Saved models and the recorded studies depend on these rules, so they never change."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import regex

from fsel.text.tokenizer import SPACED, UNSPACED_RUN, Tokenizer

_LETTER_RUNS = regex.compile(rf"{UNSPACED_RUN}|{SPACED}[{SPACED}\p{{M}}]+", regex.VERSION1)
_CHARACTER = regex.compile(r"\p{L}\p{M}*")
_INVISIBLE = dict.fromkeys([0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF])  # soft hyphens and joiners split no word


class LetterRuns(Tokenizer):
    """Every run of two or more letters is a word. A script without spaces gives overlapping pairs of characters.

    >>> LetterRuns().split("A café, 2 ﬁsh, an mp3: 今天天气")
    ['café', 'fish', 'an', 'mp', '今天', '天天', '天气']
    """

    def split_piece(self, text: str) -> list[str]:
        return list(matches_and_character_pairs(_LETTER_RUNS, self.normalized(text)))

    def normalized(self, text: str) -> str:
        return unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).lower()


def matches_and_character_pairs(pattern: regex.Pattern[str], text: str) -> Iterator[str]:
    """Yield a pattern's matches. Its first group is a run without spaces, which gives its pairs of characters."""
    for match in pattern.finditer(text):
        if match[1] and len(characters := _CHARACTER.findall(match[1])) > 1:
            yield from (first + second for first, second in pairwise(characters))
        else:
            yield match[0]
