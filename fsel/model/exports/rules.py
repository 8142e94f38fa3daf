"""From a text to its words by find-and-replace alone, close to what the model's own tokenizer does.

The patterns mean the same in PostgreSQL, DuckDB, JavaScript and Arrow. So they look neither ahead nor behind, and
name no Unicode property. Words stand between two spaces on each side, so that neighbours can both match " word ".
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from fsel.text.contractions import ELIDING, ENDINGS, TYPED_AS_ONE, VERBS
from fsel.text.preprocessing import Preprocessing
from fsel.text.tokens import LETTERS, WORDS_OF_0_1

UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3"  # Thai, Lao, Burmese and Khmer
    "々\u3041-\u3096\u30a1-\u30faー\u3400-\u9fff"  # Japanese and Chinese
)
_EMOJI = "\u2600-\u27bf\u2b50\U0001f300-\U0001f3fa\U0001f400-\U0001faff"  # without the skin tones
_FLAG, _JOINER = "[\U0001f1e6-\U0001f1ff]{2}", "\u200d"
_UNSEEN = "\xad\u200c\u2060\ufeff\ufe0e\ufe0f\U0001f3fb-\U0001f3ff"  # such as the soft hyphen
_LATIN_BLOCKS, _BLOCK = range(1, 5), 128
_HANGUL = "\uac00-\ud7a3"
_VARIANTS = "’‘´ʼ`ʻ\u05f3\u0643\u0649\u064a\u06a9\u06cc"  # of the apostrophe, and of Arabic's yeh and kaf
_REST_OF_LINK = "[!#-;=?-~]*"


class Rule(NamedTuple):
    about: str
    pattern: str
    replacement: str  # in which \1 is the first group


@dataclass(frozen=True)
class PlainReading:
    """The steps from a text to its words.

    Each of ``letters`` is replaced, and the text is put into lower case between two spaces. Then the ``rules`` apply
    in order, the text is cut at its spaces, and the ``stop_words`` are left out.
    """

    letters: dict[str, str]
    rules: list[Rule]
    stop_words: list[str]


def plain_reading(settings: Preprocessing, forms: Collection[str]) -> PlainReading:
    """Imitate some settings, for a model that knows these forms of its words."""
    alphabet = set("".join(forms))
    rules = list(_cleaning(settings))
    if settings.tokens not in (LETTERS, WORDS_OF_0_1):
        rules.append(Rule("what can't be seen", f"[{_UNSEEN}]", ""))
    rules.append(Rule("scripts without spaces", f"([{UNSPACED}]+)", r" \1 "))
    if settings.tokens == LETTERS:
        rules.append(Rule("all but letters", f"[^a-z{_other_letters(alphabet)}]+", "  "))
        rules.append(Rule("single letters", " [^ ] ", " "))
    else:
        rules += [
            *_addresses(settings),
            *_punctuation(alphabet),
            *_contractions(settings),
            *_no_words(settings),
        ]
    if "ς" in alphabet:
        rules.append(Rule("a capital sigma that ends a word", "([^ ])σ ", r"\1ς "))
    for passage in settings.strip_passages:
        if words := settings.tokenizer.split(passage):
            rules.append(Rule("a passage", f" {' +'.join(map(_escaped, words))} ", " "))
    return PlainReading(_respellings(settings, alphabet), rules, sorted(settings.all_stop_words))


def _respellings(settings: Preprocessing, alphabet: set[str]) -> dict[str, str]:
    """List the model's capitals beyond A to Z, which a database may not know, and the variants of its letters."""
    capitals = {letter.upper() for letter in alphabet if not letter.isascii()} | {"İ"}
    spelling = {
        one: settings.tokenizer.normalized(one) for one in sorted({*capitals, *_VARIANTS}) if len(one) == 1
    }
    return {old: new for old, new in spelling.items() if new != old and new in {*alphabet, "'", "σ"}}


def _cleaning(settings: Preprocessing) -> Iterator[Rule]:
    if settings.unescape:
        yield Rule("escapes", r"\\+[nrt]", " ")
    if settings.join_hyphens:
        yield Rule("hyphens at a line's end", r"([a-z][a-z])-[ \t]*\r?\n[ \t]*([a-z])", r"\1\2")
    if settings.strip_headers:
        yield Rule("mail headers", r"^\s*([a-z][a-z0-9_.-]*:[^\n]*\n([ \t]+[^ \t\n][^\n]*\n)*)+", " ")
    if settings.strip_html:
        yield Rule("HTML", "<(script|style)[^<]*</(script|style)>|</?[a-z!?][^<>]*>", " ")
    if settings.strip_html or settings.tokens != LETTERS:
        yield Rule("an escaped apostrophe", "&(amp;)*(#39|#8217|apos|rsquo);", "'")
        yield Rule("other entities", "&(amp;)*#?[a-z0-9]+;", " ")


def _addresses(settings: Preprocessing) -> Iterator[Rule]:
    domain = r"[a-z0-9_.-]+\.(com|org|edu|gov|co|io|ly|be|me|gl)/"
    yield Rule("links", rf"((https?|s?ftp|file)?://|www\.|{domain}){_REST_OF_LINK}", " ")
    if settings.tokenizer.drops_ids:
        yield Rule("e-mail addresses", r"[a-z0-9_.+%=-]*[a-z0-9_]@([a-z0-9_-]+\.)+[a-z][a-z]+", " ")


def _punctuation(alphabet: set[str]) -> Iterator[Rule]:
    emoji = _EMOJI + "".join(sorted(sign for sign in alphabet if _is_another_emoji(sign)))
    signs = "+#" if alphabet & set("+#") else ""
    yield Rule("emoji", f"({_FLAG}|[{emoji}]({_JOINER}[{emoji}])*)", r" \1 ")
    yield Rule("punctuation", f"[^a-z0-9_'{signs}{_other_letters(alphabet)}{emoji}{_JOINER}]+", "  ")
    if signs:
        yield Rule("signs, but for those that end a word such as c++", "[+#]+([^ +#])| [+#]+ ", r"  \1")
    yield Rule("quotation marks", " ['_]+|['_]+ ", " ")


def _contractions(settings: Preprocessing) -> Iterator[Rule]:
    if settings.language == "english":
        verbs = (word.removesuffix("nt") for word in TYPED_AS_ONE if word.endswith("nt"))
        yield Rule("dont", f" ({'|'.join(verbs)})nt ", r" \1n't ")
        yield Rule("cannot", " cannot ", " can't ")
    if settings.language == "french":
        yield Rule("n' and qu'", "( n|qu)'", r"\1e  ")
    yield from (Rule(f"{short}n't", f" {short}n't ", f" {verb}  not ") for short, verb in VERBS.items())
    yield Rule("n't", "n't ", "  not ")
    yield from (Rule(f"'{ending}", f"'{ending} ", f" {word} ") for ending, word in ENDINGS.items())
    if settings.language == "turkish":
        yield Rule("endings of names", "'[^ ]*", "")
    if settings.language in ELIDING or settings.tokens == WORDS_OF_0_1:
        yield Rule("apostrophes", "['_]" if settings.tokens == WORDS_OF_0_1 else "'", "  ")


def _no_words(settings: Preprocessing) -> Iterator[Rule]:
    kept = settings.tokenizer.kept
    if kept:
        yield Rule("a mark on the words to keep", f" ({'|'.join(map(_escaped, kept))}) ", r" =\1 ")
    yield Rule("numbers and single letters", " ([a-z]|[0-9_]+) ", " ")
    if settings.tokenizer.drops_ids:
        yield Rule("IDs", " [^ =]*(([0-9][^ 0-9]*){5}|[0-9][^ 0-9]+[0-9]+[^ 0-9]+[0-9])[^ ]* ", " ")
    if kept:
        yield Rule("that mark", "=", "")


def _other_letters(alphabet: set[str]) -> str:
    """Write the letters beyond a to z as ranges: the Latin ones, and those of each script that the model has."""
    blocks = {*_LATIN_BLOCKS, *(ord(letter) // _BLOCK for letter in alphabet if "\x80" <= letter < "\u2000")}
    points = (point for block in sorted(blocks) for point in range(block * _BLOCK, (block + 1) * _BLOCK))
    return _as_ranges(point for point in points if _is_in_words(chr(point))) + _HANGUL + UNSPACED


def _is_in_words(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" or character.isdecimal()


def _is_another_emoji(character: str) -> bool:
    return unicodedata.category(character) == "So" and not re.match(f"[{_EMOJI}]", character)


def _as_ranges(points: Iterable[int]) -> str:
    """Write rising code points as the inside of a character class.

    >>> _as_ranges(map(ord, "abcx"))
    'a-cx'
    """
    runs = (
        [chr(point) for _, point in run] for _, run in groupby(enumerate(points), lambda at: at[1] - at[0])
    )
    return "".join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)


def _escaped(word: str) -> str:
    return word.replace("+", r"\+")  # no word has any other sign of a pattern
