"""The default tokens: words of any script, names such as c++ and mp3, and emoji."""

import re
from collections.abc import Sequence
from string import digits
from typing import Any

import regex
from icu4py.breakers import WordBreaker

from fsel.text import addresses, debris
from fsel.text.contractions import without_elisions, written_out
from fsel.text.spelling import in_one_spelling
from fsel.text.substitution import Substitution, substituted
from fsel.text.tokenizer import SPACED, UNSPACED_RUN, Tokenizer, text_array

# An account, order or booking number has five digits, or digits in three places. mp3 and 1080p have neither.
IDENTIFIER = r"(?:\d\D*){5}|\d\D+\d+\D+\d"

_PICTURE = r"[\p{Extended_Pictographic}--[©®]]"
EMOJI = rf"{_PICTURE}(?:\u200d{_PICTURE})*|\p{{Regional_Indicator}}{{2}}"
WITH_SIGNS = r"[a-z]+\+\+(?!\+)|[a-z]\#(?![\w#])"  # c++ and c#
LETTERS_AND_DIGITS = rf"[{SPACED}\p{{Nd}}][{SPACED}\p{{Nd}}\p{{M}}]*"

# Korean has its particles right after a closing quote, so only an alphabet's apostrophe is inside a word.
_OF_AN_ALPHABET = r"[\p{Ll}\p{Hebrew}]"
_INSIDE_A_WORD = rf"_+|(?<={_OF_AN_ALPHABET}\p{{M}}*)['\u05f4](?={_OF_AN_ALPHABET})|(?<=l)·(?=l)"
WORD = rf"{LETTERS_AND_DIGITS}(?:(?:{_INSIDE_A_WORD}){LETTERS_AND_DIGITS})*"

_TOKEN = regex.compile(rf"{UNSPACED_RUN}|{WITH_SIGNS}|{WORD}|{EMOJI}|\n", regex.VERSION1)
# The same where it applies, and much quicker.
_ASCII_TOKEN = re.compile(rf"{WITH_SIGNS}|[a-z0-9]+(?:(?:_+|(?<=[a-z])'(?=[a-z]))[a-z0-9]+)*|\n")
_AROUND_A_WORD = regex.compile(r"_(?<!\w_)_*+|_(?<!__)_*+(?!\w)")  # as in _very_
_BYTES_PREFIX = re.compile(r"b'(?<!\wb')")  # as in Python's b'text'
_SIGNS = "ー々ๆໆៗˆˇ"  # Unicode calls them letters, but they only lengthen, repeat or accent another
_NO_WORD = re.compile(rf"(?:[a-z{_SIGNS}]|[\d_]+)\Z")
_NO_WORD_OR_ID = re.compile(rf"{_NO_WORD.pattern}|.*?(?:{IDENTIFIER})")

# A Hebrew abbreviation has two strokes before its last letter, which are often typed as a quotation mark.
# An ending may follow.
_GERSHAYIM = Substitution(
    re.compile('"(?<=[א-ת]")(?=[א-ת](?:ים|ות|ית|י)?(?![א-ת]))'), lambda mark: "\u05f4", sign='"'
)


class Words(Tokenizer):
    """Words as a reader sees them. ICU cuts the scripts that have no spaces, with the help of a dictionary.

    >>> Words("english").split("The caf&eacute; won't play 2 MP3s 😡 https://example.com/a1")
    ['the', 'café', 'will', 'not', 'play', 'mp3s', '😡']
    >>> Words().split("今天天气很冷, м’ясо, học_sinh, 비")
    ['今天', '天气', '很', '冷', "м'ясо", 'học_sinh', '비']
    """

    mends = (
        debris.PRINTED_BYTES,
        debris.CODED_CHARACTERS,
        debris.LOST_AMPERSANDS,
        debris.ESCAPED_TAGS,
        debris.ENTITIES,
        _GERSHAYIM,
    )
    signs = digits + "'`+#_"
    drops_ids = True
    cuts_unspaced_into_words = True
    address_pattern = f"{addresses.LINK}|{addresses.MAIL_ADDRESS}"

    def addresses(self, text: str) -> Sequence[tuple[int, int]]:
        return addresses.places_of(self.address_pattern, text)

    def readable_array(self, texts: Sequence[str]) -> Any:
        mended = text_array(substituted(text, self.mends) for text in texts)
        return addresses.without(self.address_pattern, mended)

    def split_piece(self, text: str) -> list[str]:
        return self._words_among(self.candidates(text))

    def split_pieces(self, pieces: list[str]) -> list[str]:
        # One pass over them all is quicker than a pass over each. The line ends come through as tokens.
        words = self._words_among(self._tokens("\n".join(pieces)))
        return [line.strip() for line in " ".join(words).split("\n")]

    def candidates(self, text: str) -> list[str]:
        return self._tokens(text.replace("\n", " "))

    def normalized(self, text: str) -> str:
        return in_one_spelling(text, self.language)

    def respelt(self, words: frozenset[str]) -> frozenset[str]:
        return frozenset(map(self.normalized, words))

    def _tokens(self, text: str) -> list[str]:
        text = _BYTES_PREFIX.sub(" ", _AROUND_A_WORD.sub(" ", self.normalized(text)))
        text = without_elisions(written_out(text, self.language), self.language)
        if text.isascii():
            return _ASCII_TOKEN.findall(text)
        tokens: list[str] = []
        for match in _TOKEN.finditer(text):
            unspaced_run = match[1]
            tokens += WordBreaker(unspaced_run, "") if unspaced_run else [match[0]]
        return tokens

    def _words_among(self, tokens: list[str]) -> list[str]:
        """Drop the numbers, the IDs, and the single letters from a to z. Any other letter may be a word."""
        no_word = _NO_WORD_OR_ID if self.drops_ids else _NO_WORD
        dropped = set(filter(no_word.match, set(tokens))).difference(self.kept)
        return [token for token in tokens if token not in dropped]


class WordsAndIDs(Words):
    """`Words`, and also IDs and the pieces of e-mail addresses."""

    drops_ids = False
    address_pattern = addresses.LINK
