"""The words that a manager is shown for each class: those that say what its texts are about."""

from dataclasses import dataclass

import numpy as np

from fsel.analysis.keywords.finding import Keywords
from fsel.report.keywords.listing import Entry, Listing
from fsel.study.report_results import ReportResults

MOST_CLASSES = 6
_SEARCHED = 80  # of a class's keywords

# These may well mark a class, as "not" and "why" mark complaints, but they don't say what it is about.
_SMALL_WORDS = """a about after again all also an and another any are as at be because been before being but by can
    could did do does even ever for from get got had has have how i if in into is it just me more most much my no nor
    not now of off on one only or other our out over should so some still than that the then there these they this
    those to too up us very was we were what when where which while who why will with would yet you your"""
_SAY_LITTLE = frozenset(_SMALL_WORDS.split())
_TYPICAL = 0.2  # of a class's documents that have a word. A phrase that so many have is shown beside it
_FEWEST_WITH_A_PHRASE = 5  # documents, so that no one is quoted


@dataclass(frozen=True)
class Marks:
    """A class, and the words and phrases that speak for it, the clearest first."""

    name: str
    size: int
    entries: list[Entry]
    phrases: list[str]  # for each entry, the phrase that it is often in, or ""


def marks_of_largest_classes(results: ReportResults, most_words: int) -> list[Marks]:
    """List the telling keywords of the largest classes. Stand-ins and boilerplate are left out."""
    listing, sizes = Listing(results.keywords, results.data.spec["banned"]), results.data.matrix.sizes
    names = results.keywords.grouping.names
    largest_first = np.argsort([-sizes[name] for name in names], kind="stable").tolist()
    marks = []
    for code in largest_first[:MOST_CLASSES]:
        for_it, _ = listing.sides_of_class(code, _SEARCHED, 0)
        entries = [entry for entry in for_it if _is_telling(entry, results.keywords)][:most_words]
        phrases: list[str] = []
        for entry in entries:
            phrase = _typical_phrase(entry, code, results.keywords)
            is_shown_already = phrase in phrases or any(phrase == other.term for other in entries)
            phrases.append("" if is_shown_already else phrase)
        marks.append(Marks(names[code], sizes[names[code]], entries, phrases))
    return marks


def _is_telling(entry: Entry, keywords: Keywords) -> bool:
    words = entry.term.replace("n't", "").split()
    has_a_stand_in = _has_a_stand_in(entry.column, keywords)
    return not (entry.is_passage or entry.explained_by or has_a_stand_in or _SAY_LITTLE.issuperset(words))


def _has_a_stand_in(phrase: int, keywords: Keywords) -> bool:
    return bool(np.isin(keywords.candidates.words_in[phrase], keywords.stand_ins.column).any())


def _typical_phrase(entry: Entry, code: int, keywords: Keywords) -> str:
    """Find the phrase in which a class often has a word, as it has "stop" in "stopped working". Else give ""."""
    candidates, in_class = keywords.candidates, keywords.counts.of_class(code)
    is_common = in_class >= max(_FEWEST_WITH_A_PHRASE, _TYPICAL * in_class[entry.column])
    common = np.flatnonzero(is_common & (keywords.counts.only_in_passages[code].toarray().ravel() == 0))
    with_the_word = common[(candidates.words_in[common] == entry.column).any(axis=1)]
    for phrase in with_the_word[np.argsort(-in_class[with_the_word], kind="stable")].tolist():
        written = candidates.written(phrase)
        if sum(word not in _SAY_LITTLE for word in written.split()) > 1 and not _has_a_stand_in(
            phrase, keywords
        ):
            return written
    return ""
