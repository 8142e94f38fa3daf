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
    rows = [
        {
            "name": name,
            "size": int(keywords.counts.sizes[code]),
            "for": [_chip(entry) for entry in listing.for_class(code, n_for)],
            "against": [_chip(entry) for entry in listing.against_class(code, n_for // 3)],
        }
        for code, name in enumerate(keywords.grouping.names)
    ]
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
