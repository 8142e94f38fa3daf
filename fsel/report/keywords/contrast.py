"""One class against another, or against the rest: a sentence, and the points of a chart."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fsel.report.keywords import sentences
from fsel.report.keywords.listing import Entry, Listing
from fsel.wording import quoted, rate

STRONGEST = 30  # terms of each side that are drawn
MOST_ONE_SIDED, ONE_SIDED_AMONG = 15, 120  # and so many of the next strongest, which the other side has least
MOST_SHARED = 12
ALIKE = 2  # a term that two classes share is in at most so many times more of one than of the other


def contrast(listing: Listing, first: int, second: int | None) -> dict[str, Any]:
    """Describe the chart of the class ``first`` against ``second``, which is None for all the rest."""
    keywords, names = listing.keywords, listing.keywords.grouping.names
    table = listing.of_class(first) if second is None else listing.shown(keywords.between(first, second))
    for_first, for_second = (listing.entries(table, _drawn(table, direction)) for direction in (1, -1))
    shared = [] if second is None else _shared(listing, first, second)

    sizes = keywords.counts.sizes
    sizes_of_sides = sizes[first], sizes.sum() - sizes[first] if second is None else sizes[second]
    labels = quoted([names[first]]), "the rest" if second is None else quoted([names[second]])
    shared_columns = {entry.column for entry in shared}
    points = [
        _point(entry, side, labels, sizes_of_sides)
        for side, entries in (("first", for_first), ("second", for_second), ("shared", shared))
        for entry in entries
        if side == "shared" or entry.column not in shared_columns
    ]
    return {"answer": _answer(for_first, for_second, shared, labels), "labels": labels, "points": points}


def _drawn(table: pd.DataFrame, direction: int) -> np.ndarray:
    """Choose the places of the rows to draw on one side, where z has the sign of ``direction``.

    The strongest terms are mostly common ones, such as "not". So rarer and clearer ones, such as "rude", join them.
    """
    places = np.flatnonzero(direction * table.z.to_numpy() > 0)[::direction]
    strongest, others = places[:STRONGEST], places[STRONGEST:ONE_SIDED_AMONG]
    own, other = (table.share.to_numpy()[others], table.share_elsewhere.to_numpy()[others])[::direction]
    return np.concatenate([strongest, others[np.argsort(other / own, kind="stable")[:MOST_ONE_SIDED]]])


def _shared(listing: Listing, first: int, second: int) -> list[Entry]:
    """List the terms that mark both classes against the rest, about equally. They are why the two get confused."""
    own, other = listing.of_class(first), listing.of_class(second)
    _, in_own, in_other = np.intersect1d(own.column, other.column, assume_unique=True, return_indices=True)
    z = np.minimum(own.z.to_numpy()[in_own], other.z.to_numpy()[in_other])
    shares, others = own.share.to_numpy()[in_own], other.share.to_numpy()[in_other]
    is_shared = (z > 0) & (shares <= ALIKE * others) & (others <= ALIKE * shares)
    best = np.flatnonzero(is_shared)[np.argsort(-z[is_shared], kind="stable")][:MOST_SHARED]
    entries = listing.entries(own, in_own[best])
    return [
        replace(entry, share_elsewhere=share)
        for entry, share in zip(entries, others[best].tolist(), strict=True)
    ]


def _point(entry: Entry, side: str, labels: tuple[str, str], sizes: tuple[int, int]) -> dict[str, Any]:
    """Place a term by how many times commoner it is on one side, and by its share where it is commoner."""
    shares = entry.share, entry.share_elsewhere
    # A side that has none counts as having half a document.
    own, other = (max(share, 0.5 / size) for share, size in zip(shares, sizes, strict=True))
    times = own / other
    if side != "shared":  # half a document of a small class must not put a term on the wrong side
        times = max(times, 1.2) if side == "first" else min(times, 1 / 1.2)
    return {
        "term": entry.term,
        "side": side,
        "times": round(times, 5),
        "share": round(max(shares), 7),
        "about": f"{rate(shares[0])} of {labels[0]}, {rate(shares[1])} of {labels[1]}",
        "warning": sentences.warning(entry),
    }


def _answer(
    for_first: list[Entry], for_second: list[Entry], shared: list[Entry], labels: tuple[str, str]
) -> str:
    """Name the best two terms of each side, and two that both have. Those that can be trusted come first."""

    def best(entries: list[Entry]) -> list[str]:
        return [entry.term for entry in sorted(entries, key=lambda entry: bool(sentences.warning(entry)))[:2]]

    pointers = [
        f"{quoted(best(entries))} {'points' if len(entries) == 1 else 'point'} to {label}"
        for entries, label in zip((for_first, for_second), labels, strict=True)
        if entries
    ]
    told = (
        f"{'; '.join(pointers)}."
        if pointers
        else f"No word tells {labels[0]} from {labels[1]} beyond chance."
    )
    return f"{told} The two share {quoted(best(shared))}." if shared else told
