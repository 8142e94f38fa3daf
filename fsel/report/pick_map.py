"""The pick map as data: which documents of each class fall under which term. The browser draws it.

Documents that are drawn alike are sent as one group, so the data grows with the terms and not with the corpus.
Each group says from which n VR covers it, which lets the browser redraw VR at any size by itself.
"""

import json
from collections import Counter
from functools import cached_property, partial
from itertools import permutations
from typing import Any

import numpy as np

from fsel.registry import fef_label, selector_look
from fsel.selection.coverage import NEVER, left_empty, terms_needed
from fsel.selection.ranking import NONE, best_term, ranks
from fsel.study.computation import Computation
from fsel.study.exploration import Exploration, Pair
from fsel.study.sections import MOST_TERMS
from fsel.wording import counted

MOST_ROWS = 100  # smaller classes share the last row
ROWS_IN_VIEW = 24  # more rows are scrolled, so they are sorted by what the rival leaves empty
MOST_UNPICKED = 1_000  # terms that no document picked, whose words are sent for the chart of ranks


class PickMap:
    """The rows, groups and terms of one pair's map."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.chosen = pair.chosen
        self.matrix = pair.chosen.matrix

    @cached_property
    def rows(self) -> list[list[int]]:
        """The classes in each row."""
        sizes = np.bincount(self.matrix.codes)
        by_size = np.argsort(-sizes, kind="stable")
        shown = np.sort(by_size if len(sizes) <= MOST_ROWS else by_size[: MOST_ROWS - 1])
        if len(shown) > ROWS_IN_VIEW:
            empty = np.bincount(self.matrix.codes[self._most_left_empty()], minlength=len(sizes))
            shown = shown[np.argsort(-(empty / sizes)[shown], kind="stable")]
        rows = [[code] for code in shown.tolist()]
        return rows if len(sizes) <= MOST_ROWS else [*rows, by_size[MOST_ROWS - 1 :].tolist()]

    def _most_left_empty(self) -> np.ndarray:
        """Find the documents that the worse side leaves empty. VR has the other's size, so that the rows stay put."""
        selections = [
            side.vr_order[: len(other.terms)] if side.name == "vr" else side.terms
            for side, other in permutations(self.pair.sides)
        ]
        return max((left_empty(self.matrix.X, terms) for terms in selections), key=len)

    @cached_property
    def groups(self) -> tuple[np.ndarray, np.ndarray]:
        """The distinct groups, and each document's. A group is (row, term, pin, the rival's n that covers it).

        Under VR the term is the one that a large enough n would give, and until then the pin stands in for it.
        """
        chosen, X = self.chosen, self.matrix.X
        row_of_class = np.zeros(len(self.matrix.classes), int)
        for row, codes in enumerate(self.rows):
            row_of_class[codes] = row
        if chosen.name == "vr":
            term, pin = best_term(X, chosen.ranking), chosen.best_of(chosen.pins)
        else:
            term, pin = chosen.picks[:, 0], np.full(X.shape[0], NONE)
        return _distinct_rows(row_of_class[self.matrix.codes], term, pin, self._rival_covers_from())

    def _rival_covers_from(self) -> np.ndarray:
        rival = self.pair.rival
        if rival.name == "vr":
            return terms_needed(self.matrix.X, rival.vr_order)
        return np.where(terms_needed(self.matrix.X, rival.terms) == NEVER, NEVER, 1)

    @cached_property
    def terms(self) -> np.ndarray:
        """The terms that the browser is told about: all with a tile, and the best others that a side may keep."""
        tiled = self.groups[0][:, 1:3]
        kept = [side.vr_order if side.name == "vr" else side.terms for side in self.pair.sides]
        best = [terms[np.argsort(self.chosen.ranks[terms])[:MOST_UNPICKED]] for terms in kept]
        terms = np.unique(np.concatenate([tiled[tiled != NONE], self.chosen.pins, *best]))
        return terms[np.argsort(self.chosen.ranks[terms])]

    def data(self) -> dict[str, Any]:
        chosen, terms = self.chosen, self.terms
        groups, group_of = self.groups
        place_in_terms = np.full(len(self.matrix.terms) + 1, NONE)  # NONE, as an index, is the last
        place_in_terms[terms] = np.arange(len(terms))
        row, term, pin, covered_from = groups.T
        return {
            "documents": len(self.matrix.y),
            "fef": fef_label(chosen.spec["fef"]),
            "own": _side(chosen, terms),
            "rival": _side(self.pair.rival, terms),
            "pins": len(chosen.pins),
            "largestN": min(len(chosen.ranking), MOST_TERMS),
            "rows": [self.row(codes) for codes in self.rows],
            "against": [
                place_in_terms[
                    self.terms_against(codes, np.union1d(term[row == place], pin[row == place]))
                ].tolist()
                for place, codes in enumerate(self.rows)
            ],
            "note": self._note(),
            "words": [self.matrix.terms[term] for term in terms],
            "ranks": chosen.ranks[terms].tolist(),
            "places": (ranks(chosen.vr_order, len(self.matrix.terms))[terms] + 1).tolist(),
            "groups": np.column_stack(
                [row, place_in_terms[term], place_in_terms[pin], covered_from, np.bincount(group_of)]
            ).tolist(),
        }

    def terms_against(self, codes: list[int], terms: np.ndarray) -> np.ndarray:
        """Keep those of some terms that speak against a row: they are rarer in its class than outside it.

        The row that several classes share has no one direction.
        """
        terms = terms[terms != NONE]
        inside, outside = self.chosen.training.counts.rates(codes[0], terms)
        return terms[(inside < outside) & (len(codes) == 1)]

    def row(self, codes: list[int]) -> dict[str, Any]:
        names = [self.matrix.classes[code] for code in codes]
        size = sum(self.matrix.sizes[name] for name in names)
        if len(names) == 1:
            return {"label": names[0], "name": names[0], "size": size}
        return {"label": counted(len(names), "smaller class", "smaller classes"), "name": None, "size": size}

    def _note(self) -> str:
        if len(self.rows) <= ROWS_IN_VIEW:
            return ""
        shared = f" The {len(self.rows[-1]):,} smallest share the last row." if len(self.rows[-1]) > 1 else ""
        sizes = [len(other.terms) for side, other in permutations(self.pair.sides) if side.name == "vr"]
        when = f" when VR has {counted(sizes[0], 'term')}" if sizes else ""
        return f"They are in the order of the share left empty{when}.{shared}"


def drawing(pair: Pair) -> Computation[str]:
    """Describe the making of a pair's map. A rival VR's n plays no part, since the browser draws that."""
    return Computation(
        "Drawing the map", pair.chosen.spec.change(rival=pair.rival.name), partial(pick_map_json, pair)
    )


def pick_map_json(pair: Pair) -> str:
    return json.dumps(PickMap(pair).data(), separators=(",", ":"), ensure_ascii=False)


def _side(side: Exploration, terms: np.ndarray) -> dict[str, Any]:
    described = {
        "name": side.name,
        "label": side.label,
        "colour": selector_look(side.name).colour,
        "documentsPick": side.documents_pick,
        "picksSeveral": side.picks_several,
    }
    if side.name == "vr":  # the browser works out its terms from n
        return described
    return described | {"size": len(side.terms), "keeps": np.flatnonzero(np.isin(terms, side.terms)).tolist()}


def _distinct_rows(*columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Do ``np.unique(axis=0, return_inverse=True)`` on the columns side by side, as fast as sorting numbers."""
    group_of = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        numbers = group_of * (column.max() + 2) + column + 1
        _, first, group_of = np.unique(numbers, return_index=True, return_inverse=True)
    return np.column_stack(columns)[first], group_of


def moved_documents(before: Exploration, now: Exploration) -> np.ndarray:
    """Find the documents whose tile is not the one that they had. Both selections are of one matrix."""
    return np.flatnonzero(before.picks[:, 0] != now.picks[:, 0])


def arrivals(before: Exploration, now: Exploration) -> list[tuple[str, str | None, int]]:
    """Say where the moved documents are now: (class, word, how many). The word is None for those left empty."""
    rows, matrix = moved_documents(before, now), now.matrix
    moved = Counter(zip(matrix.codes[rows].tolist(), now.picks[rows, 0].tolist(), strict=True))
    return [
        (matrix.classes[code], None if term == NONE else matrix.terms[term], count)
        for (code, term), count in moved.items()
    ]
