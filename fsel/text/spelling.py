"""One spelling for what can be typed in several ways."""

import re
import unicodedata

import regex

# Soft hyphens and joiners split no word. Nor does what only sets an emoji's style or skin tone.
_UNSEEN = regex.compile(
    r"[\xad\u200c\u2060\ufeff\ufe0e\ufe0f\p{Emoji_Modifier}]|\u200d(?!\p{Extended_Pictographic})"
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "´": "'", "ʼ": "'", "™": " "})

_IN_EVERY_LANGUAGE = {
    **dict.fromkeys("`ʻ\u05f3", "'"),  # the last is Hebrew's geresh
    "\u0640": "",  # Arabic's tatweel only stretches a word
    **dict.fromkeys("\u055b\u055c\u055e", ""),  # Armenian puts its ! and ? inside a word
}
# The letters yeh and kaf. Only in Arabic is a yeh without dots another letter.
_ARABIC_FORMS = str.maketrans(_IN_EVERY_LANGUAGE | {"\u06cc": "\u064a", "\u06a9": "\u0643"})
_PERSIAN_FORMS = str.maketrans(
    _IN_EVERY_LANGUAGE | {"\u064a": "\u06cc", "\u0649": "\u06cc", "\u0643": "\u06a9"}
)
_WITH_PERSIAN_FORMS = ("persian", "urdu", "kurdish")

# NFKC takes four letters of Thai and Lao apart, and ICU's dictionaries have them whole.
_TAKEN_APART = {unicodedata.normalize("NFKC", letter): letter for letter in "\u0e33\u0eb3\u0edc\u0edd"}
# What is respelt as one: a character with its marks, and one of those letters if it was typed in its two parts.
LETTER = regex.compile(r"(?:\u0eab(?=[\u0e99\u0ea1]))?\X(?:(?<=[\u0e4d\u0ecd])[\u0e32\u0eb2])?")

_TONES = "\u0300\u0301\u0303\u0309\u0323"
# The tone of oa, oe and uy is written on either vowel. The u of qu is a part of the consonant.
_TONED_VOWELS = re.compile(
    rf"(o(?=[{_TONES}]?[ae])|(?<!q)u(?=[{_TONES}]?y))([{_TONES}]?)([aey])([{_TONES}]?)"
)
_MORE_OF_THE_SYLLABLE = regex.compile(r"[\p{L}\p{M}]")


def in_lower_case(text: str, language: str | None) -> str:
    """Put a text into NFKC lower case, with plain apostrophes and without what can't be seen.

    Python makes İ an i with a second dot, and doesn't know that Turkish I is ı. Both are mended.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text.translate(_PLAIN)))
    if language == "turkish":
        text = text.replace("I", "ı")
    return text.lower().replace("i\u0307", "i")


def in_one_spelling(text: str, language: str | None) -> str:
    """Put a text `in_lower_case`, and choose one form of each letter that has several.

    >>> in_one_spelling("Khoá khóa hòan quý", "vietnamese")
    'khóa khóa hoàn quý'
    """
    text = in_lower_case(text, language)
    if text.isascii():
        return text.replace("`", "'")
    text = text.translate(_PERSIAN_FORMS if language in _WITH_PERSIAN_FORMS else _ARABIC_FORMS)
    for parts, letter in _TAKEN_APART.items():
        text = text.replace(parts, letter)
    if language == "vietnamese":  # elsewhere it would spoil "Zoé"
        text = unicodedata.normalize(
            "NFC", _TONED_VOWELS.sub(_place_tone, unicodedata.normalize("NFD", text))
        )
    return text


def _place_tone(vowels: re.Match[str]) -> str:
    """Put the tone on the first vowel if the two end their syllable, and on the second if a letter follows."""
    first, first_tone, second, second_tone = vowels.groups()
    tone = first_tone + second_tone
    if _MORE_OF_THE_SYLLABLE.match(vowels.string, vowels.end()):
        return first + second + tone
    return first + tone + second
