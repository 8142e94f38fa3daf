"""The languages, and a guess at the language of some texts."""

from collections import Counter
from collections.abc import Sequence

from fsel.text.stop_lists import stop_words_of
from fsel.text.tokens import Tokenizer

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


def guess_language(texts: Sequence[str]) -> str:
    """Guess the language whose full stop list covers most words of the texts. Without clear evidence, it is English."""
    sample = texts[:: max(1, len(texts) // 100)]
    words = Counter(Tokenizer("letters").split(" ".join(text[-1500:] for text in sample)))
    stop_words = {name: stop_words_of(code, "full") for name, code in LANGUAGES.items()}
    hits = {
        name: [words[word] for word in stop_list & words.keys()] for name, stop_list in stop_words.items()
    }
    # One frequent token, such as "de" in addresses, is not a language: the top word does not count.
    score = {name: float(sum(uses) - max(uses, default=0)) for name, uses in hits.items()}
    score["english"] = sum(hits["english"]) * ENGLISH_ADVANTAGE
    best = max(score, key=score.__getitem__)
    return best if score[best] >= LEAST_STOP_SHARE * words.total() else "english"
