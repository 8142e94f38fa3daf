"""The iterated Lovins stemmer, for English.

The endings, conditions and respellings are those of Lovins, "Development of a stemming algorithm",
Mechanical Translation and Computational Linguistics, 1968.
"""

import csv
import re
from functools import cache
from importlib.resources import files

SHORTEST_STEM = 2
LONGEST_ENDING = 11
UNDOUBLED = tuple(2 * letter for letter in "bdglmnprst")

# How a word must end once an ending is removed. Each ending names one of these.
CONDITIONS = {
    "A": "",
    "B": "...",
    "C": "....",
    "D": ".....",
    "E": "[^e]",
    "F": "..[^e]",
    "G": "..f",
    "H": "t|ll",
    "I": "[^oe]",
    "J": "[^ae]",
    "K": "..[li]|u.e",
    "L": "[^uxs]|os",
    "M": "[^acem]",
    "N": "[^s]..|.s..",
    "O": "[li]",
    "P": "[^c]",
    "Q": "..[^ln]",
    "R": "[nr]",
    "S": "dr|[^t]t",
    "T": "s|[^o]t",
    "U": "[lmnr]",
    "V": "c",
    "W": "[^su]",
    "X": "[li]|u.e",
    "Y": "in",
    "Z": "[^f]",
    "AA": "[dflt]|ph|th|er|or|es",
    "BB": "...(?<!met)(?<!ryst)",
    "CC": "l",
}

# The end of a stem, and what replaces it. The first that matches applies.
RESPELLINGS = {
    "iev": "ief",
    "uct": "uc",
    "umpt": "um",
    "rpt": "rb",
    "urs": "ur",
    "istr": "ister",
    "metr": "meter",
    "olv": "olut",
    "ul": "l",
    "bex": "bic",
    "dex": "dic",
    "pex": "pic",
    "tex": "tic",
    "ax": "ac",
    "ex": "ec",
    "ix": "ic",
    "lux": "luc",
    "uad": "uas",
    "vad": "vas",
    "cid": "cis",
    "lid": "lis",
    "erid": "eris",
    "pand": "pans",
    "end": "ens",
    "ond": "ons",
    "lud": "lus",
    "rud": "rus",
    "her": "hes",
    "mit": "mis",
    "ent": "ens",
    "ert": "ers",
    "et": "es",
    "yt": "ys",
    "yz": "ys",
}
NEVER_RESPELT = ("aul", "iul", "oul", "send", "pher", "ther", "ment", "net")
_RESPELT = tuple(RESPELLINGS)


def stem(word: str) -> str:
    """Stem a word by repeating Lovins's three steps until they change nothing.

    >>> [stem(word) for word in ("nationally", "sitting", "absorption")]
    ['nat', 'sit', 'absorb']
    """
    while len(word) > SHORTEST_STEM:
        shorter = _respelt(_undoubled(_without_ending(word)))
        if shorter == word:
            break
        word = shorter
    return word


def _without_ending(word: str) -> str:
    """Remove the word's longest ending whose condition holds."""
    endings = _endings()
    for cut in range(max(SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word)):
        condition = endings.get(word[cut:])
        if condition and condition.search(word[:cut]):
            return word[:cut]
    return word


def _undoubled(word: str) -> str:
    return word[:-1] if word.endswith(UNDOUBLED) else word


def _respelt(word: str) -> str:
    if not word.endswith(_RESPELT) or word.endswith(NEVER_RESPELT):
        return word
    end = next(end for end in RESPELLINGS if word.endswith(end))
    return word.removesuffix(end) + RESPELLINGS[end]


@cache
def _endings() -> dict[str, re.Pattern[str]]:
    with (files("fsel.text") / "lovins_endings.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    return {row["ending"]: re.compile(f"(?:{CONDITIONS[row['condition']]})$") for row in rows}
