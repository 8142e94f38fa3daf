"""When a phrase earns a place beside its words, and when it takes their place."""

import numpy as np

from fsel.analysis.keywords.candidates import Candidates
from fsel.analysis.keywords.statistics import Tables, log_odds_ratio, log_odds_ratio_error
from fsel.text.word_stream import NO_COLUMN

SAYS_MORE = 2  # a phrase must multiply the odds of the class by so much, over each of its parts
STANDARD_ERRORS = 2  # and still do so when this much doubt is taken off
MOSTLY = 0.6  # of the documents that have a word


def earns_a_place(candidates: Candidates, tables: Tables, phrases: np.ndarray) -> np.ndarray:
    """Tell of each phrase whether it is worth listing for a class. ``tables`` has every term's, for that class."""
    frequency = tables.a + tables.b
    says_more = _says_more(candidates, tables, phrases) & ~_dangles(candidates, frequency, phrases)
    return says_more | _is_fixed(candidates, frequency, phrases)


def _says_more(candidates: Candidates, tables: Tables, phrases: np.ndarray) -> np.ndarray:
    """Tell of each phrase whether it says more about a class than its words do.

    "on hold" does, since the documents that have "hold" in any other way are far less often complaints.
    "jetblue thanks" doesn't, since it says only what "jetblue" and "thanks" add up to.
    """
    of_phrases = tables[phrases]
    direction = np.sign(of_phrases.a * of_phrases.m - of_phrases.b * of_phrases.n)
    words = candidates.words_in[phrases]

    what_words_add_up_to = np.zeros(len(phrases))
    for word in words.T:
        strength = np.maximum(0, direction * log_odds_ratio(tables[word]))
        what_words_add_up_to += np.where(word == NO_COLUMN, 0, strength)
    passes = direction * log_odds_ratio(of_phrases) > what_words_add_up_to

    for part in (*words.T, *candidates.pairs_in[phrases].T):
        among = _among_documents_with(tables[part], of_phrases)
        gain = direction * log_odds_ratio(among) - STANDARD_ERRORS * log_odds_ratio_error(among)
        passes &= (part == NO_COLUMN) | (gain >= np.log(SAYS_MORE))
    return passes


def _among_documents_with(part: Tables, phrase: Tables) -> Tables:
    """Make the tables of a phrase against the class, among only the documents that have one of its parts."""
    return Tables(phrase.a, np.maximum(part.a, phrase.a), phrase.b, np.maximum(part.b, phrase.b))


def _dangles(candidates: Candidates, frequency: np.ndarray, phrases: np.ndarray) -> np.ndarray:
    """Tell of each phrase whether it is a scrap of grammar, such as "requested a".

    It is if a stop word opens or ends it, unless the rest of it mostly comes with that stop word, as "hold" does.
    """
    first, last = _words_at_ends(candidates, phrases)
    opening_pair, closing_pair = candidates.pairs_in[phrases].T
    is_triple = opening_pair != NO_COLUMN
    after_first, before_last = (
        np.where(is_triple, closing_pair, last),
        np.where(is_triple, opening_pair, first),
    )
    opens_loosely = (first == NO_COLUMN) & (frequency[phrases] < MOSTLY * frequency[after_first])
    ends_loosely = (last == NO_COLUMN) & (frequency[phrases] < MOSTLY * frequency[before_last])
    return opens_loosely | ends_loosely


def _is_fixed(candidates: Candidates, frequency: np.ndarray, phrases: np.ndarray) -> np.ndarray:
    """Tell of each phrase whether it is a fixed expression, such as "customer service".

    One of its words mostly stands in it, and no stop word opens or ends it.
    """
    words = candidates.words_in[phrases]
    mostly_in_it = (words != NO_COLUMN) & (frequency[phrases, None] >= MOSTLY * frequency[words])
    first, last = _words_at_ends(candidates, phrases)
    return mostly_in_it.any(axis=1) & (first != NO_COLUMN) & (last != NO_COLUMN)


def _words_at_ends(candidates: Candidates, phrases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give the column of each phrase's first word, and of its last. A stop word has `NO_COLUMN`."""
    first, second, third = candidates.words_in[phrases].T
    is_triple = candidates.pairs_in[phrases, 0] != NO_COLUMN
    return first, np.where(is_triple, third, second)


def stands_within(
    candidates: Candidates, keywords: np.ndarray, tables: Tables, is_for: np.ndarray
) -> np.ndarray:
    """Find, for each of a class's keywords, a longer one that it mostly stands in, or else `NO_COLUMN`.

    That is judged where the longer one is commoner: in the class if it is for it, and otherwise in the rest.
    """
    within = np.full(len(keywords), NO_COLUMN)
    for is_on_side, documents in ((is_for, tables.a), (~is_for, tables.b)):
        listed = keywords[is_on_side]
        parts = np.hstack([candidates.words_in[listed], candidates.pairs_in[listed]])
        is_inside = (parts != NO_COLUMN) & (documents[listed, None] >= MOSTLY * documents[parts])
        wholes = listed[np.nonzero(is_inside)[0]]
        # The triples come after the pairs, so of several the longest is kept.
        longest = dict(sorted(zip(parts[is_inside].tolist(), wholes.tolist(), strict=True)))
        within[is_on_side] = [longest.get(term, NO_COLUMN) for term in listed.tolist()]
    return within
