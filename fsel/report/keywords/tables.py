"""Keywords as tables."""

import pandas as pd

from fsel.analysis.keywords.finding import Keywords
from fsel.report.keywords import sentences
from fsel.report.keywords.listing import Entry, Listing
from fsel.wording import quoted

IN_THE_REPORT = 8  # keywords for each class
_COUNTS = ["documents", "class_size", "documents_elsewhere", "size_elsewhere", "share", "share_elsewhere"]
_OF_A_RULE = ["right", "claimed", "in_class", "precision", "recall"]


def download_table(keywords: Keywords, rules: pd.DataFrame) -> pd.DataFrame:
    """Tabulate every keyword with its counts, and with its test as a rule where it has one."""
    tested = rules[_OF_A_RULE].convert_dtypes().add_prefix("rule_")
    table = keywords.table.join(tested, on=["code", "column"])
    return table[["class", "term", "kind", *_COUNTS, "z", "q", "explained_by", *tested.columns]]


def contrast_table(keywords: Keywords, first: int, second: int | None) -> pd.DataFrame:
    """Tabulate every keyword of one class against another, or with None against the rest. That is "elsewhere"."""
    names = keywords.grouping.names
    table = (
        keywords.table[keywords.table.code == first] if second is None else keywords.between(first, second)
    )
    other = "the rest" if second is None else names[second]
    terms = [keywords.candidates.written(column) for column in table.column.tolist()]
    table = table.assign(**{"class": names[first], "against": other, "term": terms})
    return table[["class", "against", "term", "kind", *_COUNTS, "z", "q", "explained_by"]]


def report_table(listing: Listing) -> pd.DataFrame:
    """Tabulate each class's first keywords. A passage is left out, as it would quote a document."""

    def marked(entry: Entry) -> str:
        return f"{entry.term} ({sentences.warning(entry)})" if entry.explained_by else entry.term

    rows = []
    for code, name in enumerate(listing.keywords.grouping.names):
        for_it, _ = listing.sides_of_class(code, IN_THE_REPORT, 0)
        entries = [entry for entry in for_it if not entry.is_passage]
        first = (
            f"{quoted([entries[0].term])} is in {sentences.shares(entries[0])}"
            if entries
            else sentences.NO_KEYWORD
        )
        size = listing.keywords.candidates.matrix.sizes[name]
        rows.append((f"{name} ({size:,})", ", ".join(map(marked, entries)), first))
    return pd.DataFrame(rows, columns=["Class and size", "Words", "The first of them"])
