"""Patterns such as ``flight*``, in which a star stands for any letters. ``@*`` and ``#*`` find names and tags."""

import fnmatch
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

import regex

SIGNS = ("@", "#")
_AFTER_A_SIGN = {sign: regex.compile(rf"{sign}(?<![\w&]{sign})(\w+)") for sign in SIGNS}


def between_commas(typed: str) -> list[str]:
    """Cut a typed text into its different items. Chinese and Japanese have commas of their own.

    >>> between_commas(" on  hold, bag*，米、米")
    ['on hold', 'bag*', '米']
    """
    items = (" ".join(item.split()) for item in re.split("[,，、]", typed))
    return list(dict.fromkeys(filter(None, items)))


def is_pattern(typed: str) -> bool:
    return "*" in typed


def compiled(pattern: str) -> re.Pattern[str]:
    """Compile a pattern. Only its stars have a meaning.

    >>> [bool(compiled("Bag*").match(word)) for word in ("bag", "baggage", "handbag")]
    [True, True, False]
    """
    only_stars = re.sub(r"[?\[]", r"[\g<0>]", pattern.strip())
    return re.compile(fnmatch.translate(only_stars), re.IGNORECASE)


def mostly_after_a_sign(
    pattern: str, texts: Iterable[str], stems_in: Callable[[str], list[str]], uses: Mapping[str, int]
) -> set[str]:
    """Find the stems that a pattern such as ``@*`` stands for.

    Tokenising drops the sign, so "#late" and "late" are one term. It is a tag only if at least half of its ``uses``
    have the sign.
    """
    names = Counter(name for text in texts for name in _AFTER_A_SIGN[pattern[0]].findall(text))
    with_sign: Counter[str] = Counter()
    matching, fits = set(), compiled(pattern[1:]).match
    for name, count in names.items():
        for stem in stems_in(name):
            with_sign[stem] += count
            if fits(name):
                matching.add(stem)
    return {stem for stem in matching if 0 < uses.get(stem, 0) <= 2 * with_sign[stem]}
