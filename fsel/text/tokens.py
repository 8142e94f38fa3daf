"""One text to its words. No rule here looks across a space, which lets `word_stream` do each piece once."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from fsel.text.cleaning import with_entities_read, without_links, without_mail_addresses
from fsel.text.contractions import written_out

# Saved models and a recorded study depend on these two, so their rules never change.
LETTERS, WORDS_AND_IDS = "letters", "words-and-ids"
WORDS = "words"
TOKENS = {WORDS: "Words and emoji", WORDS_AND_IDS: "Words and IDs", LETTERS: "Runs of letters"}

# An account, order or booking number has five digits, or digits in three places. mp3 and 1080p have neither.
IDENTIFIER = r"(?:\d\D*){5}|\d\D+\d+\D+\d"
_IDENTIFIER = re.compile(IDENTIFIER)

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
    """A way to split a text into words.

    All kinds work in NFKC lower case, and give overlapping pairs of characters for scripts without spaces.

    >>> Tokenizer("letters").split("A café, 2 ﬁsh, an mp3: 今天天气")
    ['café', 'fish', 'an', 'mp', '今天', '天天', '天气']
    >>> Tokenizer("words", "english").split("The caf&eacute; won't play 2 MP3s 😡 https://example.com/a1")
    ['the', 'café', 'will', 'not', 'play', 'mp3s', '😡']
    """

    kind: str
    language: str | None = None
    kept: tuple[str, ...] = ()  # numbers, IDs and single letters that count as words

    def split(self, text: str) -> list[str]:
        return self.split_piece(self.readable(text))

    def readable(self, text: str) -> str:
        """Read a text's entities and take out its addresses, as far as this kind does so."""
        if self.kind == LETTERS:
            return text
        text = with_entities_read(text)
        if self.kind == WORDS:
            text = without_mail_addresses(text)
        return without_links(text)

    def split_piece(self, text: str) -> list[str]:
        """Return the words of a text that has been made `readable` already."""
        if self.kind == LETTERS:
            return list(_matches(_LETTER_RUNS, self.normalized(text)))
        return [token for token in self._tokens(text) if self._is_word(token) or token in self.kept]

    def candidates(self, text: str) -> list[str]:
        """Return a text's words, along with the numbers, IDs and single letters between them."""
        return self.split(text) if self.kind == LETTERS else list(self._tokens(text))

    def normalized(self, text: str) -> str:
        """Put a text into lower case, with one spelling for each character."""
        if self.kind == LETTERS:
            return unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).lower()
        if not text.isascii():
            text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text.translate(_PLAIN)))
        return self._lower(text)

    def _tokens(self, text: str) -> Iterable[str]:
        text = written_out(self.normalized(text).replace("_", " "), self.language)
        return _ASCII_WORDS.findall(text) if text.isascii() else _matches(_WORDS, text)

    def _is_word(self, token: str) -> bool:
        """Tell a word from a number, a single letter of an alphabet, and an ID."""
        if token.isalpha():
            return len(token) > 1 or bool(_UNSPACED_LETTER.match(token))
        is_dropped_id = self.kind == WORDS and _IDENTIFIER.search(token)
        return not (token.isdecimal() or is_dropped_id)

    def _lower(self, text: str) -> str:
        """Put a text into lower case, and mend Python's handling of the letter I.

        Python makes İ an i with a second dot, and doesn't know that Turkish I is ı.
        """
        if self.language == "turkish":
            text = text.replace("I", "ı")
        return text.lower().replace("i\u0307", "i")


def _matches(pattern: regex.Pattern[str], text: str) -> Iterator[str]:
    for match in pattern.finditer(text):
        if match[1] and len(characters := _CHARACTER.findall(match[1])) > 1:
            yield from (first + second for first, second in pairwise(characters))
        else:
            yield match[0]
