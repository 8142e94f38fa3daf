"""One text to its words. No rule here looks across a space, which lets `word_stream` do each piece once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from fsel.text.cleaning import without_links_and_entities
from fsel.text.contractions import written_out

TOKENS = {"words": "Words and emoji", "letters": "Runs of letters"}

_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]"
_UNSPACED_RUN = rf"((?:{_UNSPACED}\p{{M}}*)+)"
_LETTER = rf"[\p{{L}}--{_UNSPACED}]"
_LETTER_OR_DIGIT = rf"[{_LETTER}\p{{Nd}}]"
_PICTURE = r"[\p{Extended_Pictographic}--[©®]]"
_EMOJI = rf"{_PICTURE}(?:\u200d{_PICTURE})*|\p{{Regional_Indicator}}{{2}}"
_WITH_SIGNS = r"[a-z]+\+\+(?!\+)|[a-z]\#(?![\w#])"  # c++ and c#
_WORD = rf"{_LETTER_OR_DIGIT}[{_LETTER_OR_DIGIT}\p{{M}}]*"

_LETTER_RUNS = regex.compile(rf"{_UNSPACED_RUN}|{_LETTER}[{_LETTER}\p{{M}}]+", regex.VERSION1)
_WORDS = regex.compile(rf"{_UNSPACED_RUN}|{_WITH_SIGNS}|{_WORD}|{_EMOJI}", regex.VERSION1)
_ASCII_WORDS = re.compile(rf"{_WITH_SIGNS}|[a-z0-9]+")  # the same where it applies, and much quicker
_UNSPACED_LETTER = regex.compile(_UNSPACED, regex.VERSION1)
_CHARACTER = regex.compile(r"\p{L}\p{M}*")

_INVISIBLE = dict.fromkeys([0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF])  # soft hyphens and joiners split no word
# The same, but for a joiner within an emoji, and with what only sets an emoji's style or skin tone.
_UNSEEN = regex.compile(
    r"[\xad\u200c\u2060\ufeff\ufe0e\ufe0f\p{Emoji_Modifier}]|\u200d(?!\p{Extended_Pictographic})"
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "´": "'", "ʼ": "'", "™": " "})


@dataclass(frozen=True)
class Tokenizer:
    """Both kinds work in NFKC lower case, and give overlapping pairs for scripts without spaces.

    >>> Tokenizer("letters").split("A café, 2 ﬁsh, an mp3: 今天天气")
    ['café', 'fish', 'an', 'mp', '今天', '天天', '天气']
    >>> Tokenizer("words", "english").split("The caf&eacute; won't play 2 MP3s 😡 https://example.com/a1")
    ['the', 'café', 'will', 'not', 'play', 'mp3s', '😡']
    """

    kind: str
    language: str | None = None
    kept: tuple[str, ...] = ()  # numbers and single letters that count as words

    def split(self, text: str) -> list[str]:
        if self.kind == "letters":
            return self.split_piece(text)
        return self.split_piece(without_links_and_entities(text))

    def split_piece(self, text: str) -> list[str]:
        """The words of a text whose links and entities have been seen to."""
        if self.kind == "letters":
            text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).lower()
            return list(_matches(_LETTER_RUNS, text))
        return [token for token in self._tokens(text) if _is_word(token) or token in self.kept]

    def candidates(self, text: str) -> list[str]:
        """Its words, and the numbers and single letters between them."""
        return self.split(text) if self.kind == "letters" else list(self._tokens(text))

    def _tokens(self, text: str) -> Iterable[str]:
        if not text.isascii():
            text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text.translate(_PLAIN)))
        text = written_out(self._lower(text).replace("_", " "), self.language)
        return _ASCII_WORDS.findall(text) if text.isascii() else _matches(_WORDS, text)

    def _lower(self, text: str) -> str:
        """Python makes İ an i with a second dot, and doesn't know that Turkish I is ı."""
        if self.language == "turkish":
            text = text.replace("I", "ı")
        return text.lower().replace("i\u0307", "i")


def _matches(pattern: regex.Pattern[str], text: str) -> Iterator[str]:
    for match in pattern.finditer(text):
        if match[1] and len(characters := _CHARACTER.findall(match[1])) > 1:
            yield from (first + second for first, second in pairwise(characters))
        else:
            yield match[0]


def _is_word(token: str) -> bool:
    """A number is none, nor is a single letter of an alphabet."""
    is_single_letter = len(token) == 1 and token.isalpha() and not _UNSPACED_LETTER.match(token)
    return not (is_single_letter or token.isdecimal())
