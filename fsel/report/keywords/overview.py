"""Each class's first keywords, as data for the browser to draw."""

from typing import Any

from fsel.report.keywords import sentences
from fsel.report.keywords.listing import Entry, Listing
from fsel.wording import rate

WORDS_IN_SIGHT = 42  # for all the classes together
FEWEST_FOR, MOST_FOR = 9, 20
MOST_ROOMY = 5  # classes. With more, each has a single line


def overview(listing: Listing) -> dict[str, Any]:
    """Give a row for each class. The fewer the classes, the more words each has."""
    keywords = listing.keywords
    n_for = min(MOST_FOR, max(FEWEST_FOR, WORDS_IN_SIGHT // len(keywords.grouping.names)))
    rows = []
    for code, name in enumerate(keywords.grouping.names):
        for_it, against_it = listing.sides_of_class(code, n_for, n_for // 3)
        chips = {"for": list(map(_chip, for_it)), "against": list(map(_chip, against_it))}
        rows.append({"name": name, "size": int(keywords.counts.sizes[code])} | chips)
    return {
        "answer": sentences.answer(listing),
        "rows": rows,
        "isRoomy": len(rows) <= MOST_ROOMY,
        "none": sentences.NO_KEYWORD,
    }


def _chip(entry: Entry) -> dict[str, str]:
    about = f"{sentences.shares(entry)}; {sentences.sureness(entry.q)}"
    return {
        "term": entry.term,
        "share": rate(entry.share),
        "about": about,
        "warning": sentences.warning(entry),
    }
