"""A language's stop words and stemmer, and a guess at the language of some words."""

from collections import Counter
from collections.abc import Callable
from functools import cache

import Stemmer

from fsel.corpus.preprocessing import LANGUAGES, Preprocessing

LEAST_STOP_SHARE = 0.08  # running text is a third stop words; far fewer is no evidence of a language
ENGLISH_ADVANTAGE = 1.25  # short words are stop words in many languages, so a near tie goes to English


@cache
def stop_list(language: str) -> frozenset[str]:
    """scikit-learn's list for English, and Stopwords ISO's for the others."""
    if language == "english":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return ENGLISH_STOP_WORDS
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(LANGUAGES[language])) if LANGUAGES[language] else frozenset()


def stemmer(settings: Preprocessing) -> Callable[[list[str]], list[str]]:
    """A function from words to stems: Porter's under the paper preset, else the language's Snowball stemmer."""
    name = "porter" if settings.preset == "paper" and settings.language == "english" else settings.language
    if not settings.stem or name not in Stemmer.algorithms():
        return list
    return Stemmer.Stemmer(name, 0).stemWords  # no cache: each word comes once


def guess_language(words: Counter[str]) -> str:
    """The language whose stop list accounts for most of the words. English without clear evidence."""
    hits = {name: [words[word] for word in stop_list(name) & words.keys()] for name in LANGUAGES}
    # One frequent token, such as "de" in addresses, is not a language: the top word does not count.
    score = {name: float(sum(found) - max(found, default=0)) for name, found in hits.items()}
    score["english"] = sum(hits["english"]) * ENGLISH_ADVANTAGE
    best = max(score, key=score.__getitem__)
    return best if score[best] >= LEAST_STOP_SHARE * words.total() else "english"
