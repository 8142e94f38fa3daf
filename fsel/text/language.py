"""The languages, and a guess at the language of some texts."""

from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import Any

import regex

from fsel.text.words import Words

_NAMES_AND_CODES = """
    english en, afrikaans af, arabic ar, armenian hy, basque eu, bengali bn, breton br, bulgarian bg, burmese my,
    catalan ca, chinese zh, croatian hr, czech cs, danish da, dutch nl, esperanto eo, estonian et, finnish fi,
    french fr, galician gl, german de, greek el, gujarati gu, hausa ha, hebrew he, hindi hi, hungarian hu,
    indonesian id, irish ga, italian it, japanese ja, khmer km, korean ko, kurdish ku, lao lo, latin la, latvian lv,
    lithuanian lt, malay ms, marathi mr, nepali ne, norwegian no, persian fa, polish pl, portuguese pt, romanian ro,
    russian ru, serbian sr, sesotho st, slovak sk, slovenian sl, somali so, spanish es, swahili sw, swedish sv,
    tagalog tl, tamil ta, thai th, turkish tr, ukrainian uk, urdu ur, vietnamese vi, yoruba yo, zulu zu"""
# Each language's name, as Snowball has it, with its ISO code. "none" stands for any other.
LANGUAGES = dict(entry.split() for entry in _NAMES_AND_CODES.split(",")) | {"none": ""}

# The identifier tells these from the language whose stop words and stemmer suit them.
_VARIETIES = {"ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh", "nn": "no", "pcm": "en"}
_NAME_OF_CODE = {code: name for name, code in LANGUAGES.items()}
_BEYOND_LATIN = regex.compile(r"[\p{L}--\p{Latin}]", regex.VERSION1)

SURE = 0.5  # a few words in Latin letters get a lower probability than this, and are taken for English
_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 100, 200
_LOADING = Lock()


def guess_language(texts: Sequence[str]) -> str:
    """Name the language of some texts, by the py3langid library. A language that fsel has no name for is "none".

    >>> guess_language(["Der Hund bellt", "Die Katze schläft"]), guess_language(["tea", "milk"])
    ('german', 'english')
    """
    with _LOADING:
        identifier = _identifier()
    sampled = (_middle(text) for text in texts[:: max(1, len(texts) // _SAMPLE_TEXTS)])
    sample = " ".join(Words().readable(" ".join(sampled)).lower().split())
    code, probability = identifier.classify(sample)
    if probability < SURE and not _BEYOND_LATIN.search(sample):
        return "english"
    return _NAME_OF_CODE.get(_VARIETIES.get(code, code), "none")


def _middle(text: str) -> str:
    """Take a text's middle. Its headers and its signature may well be in another language."""
    start = max(0, (len(text) - _SAMPLE_CHARACTERS) // 2)
    return text[start : start + _SAMPLE_CHARACTERS]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
