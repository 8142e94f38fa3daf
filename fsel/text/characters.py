"""Chinese characters as terms. Each has a meaning of its own, which a model can use where a word is too rare."""

from dataclasses import dataclass
from itertools import pairwise

import regex

from fsel.text.tokenizer import UNSPACED_RUN
from fsel.text.words import Words

HAN_RUN = regex.compile(r"\p{Han}+")
_UNSPACED_RUN = regex.compile(UNSPACED_RUN, regex.VERSION1)
_DOTS = "…"  # round a term, they show that it counts inside any word


@dataclass(frozen=True)
class Characters(Words):
    """Each Chinese character, and each pair of neighbouring ones, whatever words they are in.

    >>> Characters(stop_words=frozenset(["的"])).split("房价的涨, up")
    ['…房…', '…价…', '…房价…', '…涨…']
    """

    stop_words: frozenset[str] = frozenset()

    has_latin_words = False

    def split_piece(self, text: str) -> list[str]:
        terms = []
        for run in _UNSPACED_RUN.findall(self.normalized(text)):
            words = (" " if word in self.stop_words else word for word in self.candidates(run))
            terms += character_terms("".join(words))
        return terms

    def split_pieces(self, pieces: list[str]) -> list[str]:
        return [" ".join(self.split_piece(piece)) for piece in pieces]


def character_terms(text: str) -> list[str]:
    """List the terms for a text's Chinese characters, and for their pairs."""
    return [
        f"{_DOTS}{characters}{_DOTS}"
        for run in HAN_RUN.findall(text)
        for characters in [*run, *map("".join, pairwise(run))]
    ]


def characters_in(term: str) -> str:
    """Give the characters that a term from `Characters` stands for, or "" for any other term."""
    return term.strip(_DOTS) if term.startswith(_DOTS) else ""
