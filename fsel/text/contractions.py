"""Contractions, written out so that they leave no fragment and keep their negation."""

import re

_ENGLISH = re.compile(r"\b([a-z]*)n't\b|'(ll|ve|re|m|d|s)\b")
ENDINGS = {"ll": " will", "ve": " have", "re": " are", "m": " am", "d": " ", "s": " "}
VERBS = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
# As typed in a hurry. These are words of other languages too, such as French "dont".
_NEGATED = "do does did is are was were has have had would could should ca wo ai"
TYPED_AS_ONE = {f"{verb}nt": f"{VERBS.get(verb, verb)} not" for verb in _NEGATED.split()} | {
    "cannot": "can not"
}
_AS_ONE = re.compile(rf"\b(?:{'|'.join(TYPED_AS_ONE)})\b")
_FRENCH = re.compile(r"\b(n|\w*qu)'")
_TURKISH_SUFFIX = re.compile(r"(?<=\w)'\w+")
_ELISION = re.compile(r"(?<=[a-zα-ωά-ώ])'")
ELIDING = ("catalan", "french", "greek", "irish", "italian")


def written_out(text: str, language: str | None) -> str:
    """Write out the contractions of a text that is in lower case.

    English contractions turn up in every language, so they are always written out.

    >>> written_out("we'll see, i can't and dont", "english")
    'we will see, i can not and do not'
    >>> written_out("ce n'est qu'un jeu", "french"), written_out("ankara'da", "turkish")
    ('ce ne est que un jeu', 'ankara')
    """
    if language == "english":
        text = _AS_ONE.sub(lambda word: TYPED_AS_ONE[word[0]], text)
    if "'" not in text:
        return text
    if language == "french":
        text = _FRENCH.sub(r"\1e ", text)
    text = _ENGLISH.sub(_english, text)
    return _TURKISH_SUFFIX.sub("", text) if language == "turkish" else text


def without_elisions(text: str, language: str | None) -> str:
    """Part the words that an apostrophe joins, in the languages where it stands for a dropped vowel.

    >>> without_elisions("l'homme", "french"), without_elisions("ng'ombe", "swahili")
    ('l homme', "ng'ombe")
    """
    return _ELISION.sub(" ", text) if language in ELIDING else text


def _english(contraction: re.Match[str]) -> str:
    verb, ending = contraction.groups()
    return ENDINGS[ending] if ending else f"{VERBS.get(verb, verb)} not"
