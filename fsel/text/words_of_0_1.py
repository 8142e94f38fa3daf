"""The tokens of release 0.1. Its saved models and experiments depend on these rules, so they never change."""

import re
from string import digits

import regex

from fsel.text import addresses, debris
from fsel.text.contractions import written_out
from fsel.text.letter_runs import matches_and_character_pairs
from fsel.text.spelling import in_lower_case
from fsel.text.tokenizer import UNSPACED, UNSPACED_RUN, Tokenizer
from fsel.text.words import EMOJI, LETTERS_AND_DIGITS, WITH_SIGNS

_TOKEN = regex.compile(rf"{UNSPACED_RUN}|{WITH_SIGNS}|{LETTERS_AND_DIGITS}|{EMOJI}", regex.VERSION1)
_UNSPACED_LETTER = regex.compile(UNSPACED, regex.VERSION1)

_REST = r'[^\s<>"\u0e00-\U0010ffff]*'
_LINK_ENDS_AND_STARTS = (
    (re.compile(rf"://{_REST}"), re.compile(r"(?:https?|s?ftp|file)\Z", re.IGNORECASE)),
    (
        re.compile(rf"\.(?:(?<=\b[wW]{{3}}\.)|(?:com|org|edu|gov|co|io|ly|be|me|gl)/){_REST}"),
        re.compile(r"(?:\bwww|\b[\w-]{1,40}(?:\.[\w-]{1,40}){0,3})\Z", re.ASCII),
    ),
)


class WordsOfRelease01(Tokenizer):
    """Words that end at any apostrophe or underscore, with IDs, and with pairs of characters where there are no spaces.

    >>> WordsOfRelease01().split("今天天气, м’ясо, học_sinh, 비, AB12345")
    ['今天', '天天', '天气', 'ясо', 'học', 'sinh', 'ab12345']
    """

    mends = (debris.ENTITIES,)
    signs = digits + "'+#"

    def readable(self, text: str) -> str:
        text = debris.ENTITIES.apply(text)
        if "/" in text or "ww." in text or "WW." in text:
            for link_end, link_start in _LINK_ENDS_AND_STARTS:
                *before_links, rest = link_end.split(text)
                text = " ".join(
                    [*(part[:-60] + link_start.sub("", part[-60:]) for part in before_links), rest]
                )
        return text

    def addresses(self, text: str) -> list[tuple[int, int]]:
        """Find the links by today's pattern, which is near enough to leave them unlit."""
        return addresses.places_of(addresses.LINK, text)

    def split_piece(self, text: str) -> list[str]:
        return [token for token in self.candidates(text) if _is_word(token) or token in self.kept]

    def candidates(self, text: str) -> list[str]:
        text = written_out(self.normalized(text).replace("_", " "), self.language)
        return list(matches_and_character_pairs(_TOKEN, text))

    def normalized(self, text: str) -> str:
        return in_lower_case(text, self.language)


def _is_word(token: str) -> bool:
    if token.isalpha():
        return len(token) > 1 or bool(_UNSPACED_LETTER.match(token))
    return not token.isdecimal()
