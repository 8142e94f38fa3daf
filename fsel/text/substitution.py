"""Changes to a text that can be traced back, so that a word can be lit where it was written."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Substitution:
    """A pattern, and what takes the place of each match."""

    pattern: Any  # compiled, by `re` or by `regex`
    replacement: Callable[[Any], str]
    # Most texts need no change. These two rule them out far more quickly than the pattern could.
    sign: str = ""  # a character that a text must have
    hint: Any = None  # a pattern that it must have. One that starts with a plain character is the quickest

    def may_apply(self, text: str) -> bool:
        return self.sign in text and bool(self.hint is None or self.hint.search(text))

    def apply(self, text: str) -> str:
        return self.pattern.sub(self.replacement, text) if self.may_apply(text) else text


def substituted(text: str, substitutions: Iterable[Substitution]) -> str:
    """Apply some substitutions to a text, one after another."""
    for substitution in substitutions:
        if substitution.sign in text:  # which saves a call for most texts
            text = substitution.apply(text)
    return text


def a_space(match: Any) -> str:
    """Replace any match by a space."""
    return " "


@dataclass(frozen=True, eq=False)
class TracedText:
    """A changed text, with the part of the original that each of its characters stands for.

    >>> import re
    >>> traced = TracedText.of("tea &amp; milk").after(Substitution(re.compile("&amp;"), lambda match: "&"))
    >>> traced.text, traced.origin(4, 5), traced.origin(6, 10)
    ('tea & milk', (4, 9), (10, 14))
    """

    text: str
    origins: np.ndarray  # a start and an end for each character

    @classmethod
    def of(cls, text: str) -> "TracedText":
        starts = np.arange(len(text))
        return cls(text, np.column_stack([starts, starts + 1]))

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """Give the part of the original that ``text[start:end]`` stands for."""
        return int(self.origins[start, 0]), int(self.origins[end - 1, 1])

    def after(self, *substitutions: Substitution) -> "TracedText":
        """Apply some substitutions, one after another."""
        traced = self
        for substitution in substitutions:
            if substitution.may_apply(traced.text):
                matches = substitution.pattern.finditer(traced.text)
                traced = traced.replacing(
                    (match.start(), match.end(), substitution.replacement(match)) for match in matches
                )
        return traced

    def replacing(self, changes: Iterable[tuple[int, int, str]]) -> "TracedText":
        """Replace some parts, each given as its start, its end and its new text. They come in reading order."""
        parts, origins, position = [], [], 0
        for start, end, new in changes:
            if new != self.text[start:end]:
                parts += [self.text[position:start], new]
                origins += [self.origins[position:start], np.tile(self.origin(start, end), (len(new), 1))]
                position = end
        return TracedText(
            "".join([*parts, self.text[position:]]), np.concatenate([*origins, self.origins[position:]])
        )


def without_parts(text: str, parts: Iterable[tuple[int, int]]) -> str:
    """Put a space in the place of each part of a text, given as its start and its end."""
    edges = [0, *(edge for part in parts for edge in part), len(text)]
    return " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
