"""The languages, their stop words, and a guess at the language of some words."""

from collections import Counter
from functools import cache

# Snowball's name for each language, and the code of its stop list. Those without a stemmer keep whole words.
LANGUAGES = {
    "english": "en",
    "arabic": "ar",
    "catalan": "ca",
    "chinese": "zh",
    "danish": "da",
    "dutch": "nl",
    "finnish": "fi",
    "french": "fr",
    "german": "de",
    "greek": "el",
    "hindi": "hi",
    "hungarian": "hu",
    "indonesian": "id",
    "italian": "it",
    "japanese": "ja",
    "korean": "ko",
    "norwegian": "no",
    "polish": "pl",
    "portuguese": "pt",
    "romanian": "ro",
    "russian": "ru",
    "spanish": "es",
    "swedish": "sv",
    "thai": "th",
    "turkish": "tr",
    "none": "",
}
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


def guess_language(words: Counter[str]) -> str:
    """The language whose stop list accounts for most of the words. English without clear evidence."""
    hits = {name: [words[word] for word in stop_list(name) & words.keys()] for name in LANGUAGES}
    # One frequent token, such as "de" in addresses, is not a language: the top word does not count.
    score = {name: float(sum(found) - max(found, default=0)) for name, found in hits.items()}
    score["english"] = sum(hits["english"]) * ENGLISH_ADVANTAGE
    best = max(score, key=score.__getitem__)
    return best if score[best] >= LEAST_STOP_SHARE * words.total() else "english"
