"""A word that someone has typed, to ban it, pin it or look it up."""

import re
from collections import Counter

from fsel.text.preprocessing import Preprocessing
from fsel.text.tokenizer import Tokenizer
from fsel.wording import quoted

_BETWEEN_WORDS = re.compile(r"""\s|(?<=\w)[-_'"](?=\w)""")


def typed_stem(typed: str, settings: Preprocessing) -> str | None:
    """Give the stem that a typed word, or pair of words, becomes in a text.

    It is None if any of it would be dropped on the way, since what is left is another word.

    >>> settings = Preprocessing(language="english", stop_list="short")
    >>> [typed_stem(typed, settings) for typed in ("Flights", "on-time flights", "e-mail", "flight*", "your")]
    ['flight', None, None, None, None]
    """
    if why_not_whole(typed, settings):
        return None
    return " ".join(settings.stems_in(typed))


def why_not_whole(typed: str, settings: Preprocessing) -> str:
    """Say what would be dropped from a typed word, or give "" if nothing would."""
    words = settings.tokenizer.split(typed)
    if not words:
        return "tokenising drops all of it"
    if loses_characters(typed, settings.tokenizer):
        return f"tokenising would keep only {quoted(words)} of it"
    if stop_words := stop_words_in(typed, settings):
        subject = "it" if len(words) == 1 else quoted(stop_words[:1])
        return f"{subject} is removed as a stop word, unless you add it to the words to keep"
    return ""


def loses_characters(typed: str, tokenizer: Tokenizer) -> bool:
    """Tell whether tokenising drops any character but those that only part two words."""
    before = _BETWEEN_WORDS.sub("", tokenizer.normalized(typed))
    after = "".join(tokenizer.split(typed))
    return bool(Counter(before) - Counter(after))


def stop_words_in(typed: str, settings: Preprocessing) -> list[str]:
    return [word for word in settings.tokenizer.split(typed) if word in settings.all_stop_words]
