"""A keyword as a rule: "a document that has this term is of that class"."""

import numpy as np
import pandas as pd

from fsel.analysis.keywords.candidates import Candidates
from fsel.analysis.keywords.counts import GroupCounts
from fsel.analysis.keywords.groupings import Grouping
from fsel.analysis.keywords.search import search

HELD_OUT = 1 / 3  # of the texts


def held_out_rows(candidates: Candidates, rows: np.ndarray) -> np.ndarray:
    """Mark the ``rows`` that the rules are tested on. It is always the same random third, and copies stay together."""
    n_texts = candidates.X.shape[0]
    is_text_held_out = np.random.default_rng(0).permutation(n_texts) < HELD_OUT * n_texts
    return is_text_held_out[candidates.text_of_row[rows]]


def tested_rules(candidates: Candidates, grouping: Grouping, rows: np.ndarray) -> pd.DataFrame:
    """Search for keywords without a third of the documents, and test each that is for a class on that third.

    The table is indexed by the class's code and the term's column. Of the held-out documents, ``claimed`` have the
    term, ``in_class`` are of the class, and ``right`` are both.
    """
    is_held_out = held_out_rows(candidates, rows)
    training, test = (
        GroupCounts.of(candidates, part, grouping.codes[part], len(grouping.names))
        for part in (rows[~is_held_out], rows[is_held_out])
    )
    found = search(candidates, training)
    rules = found.loc[found.z > 0, ["code", "column"]]
    rules["right"] = 0
    for code, of_class in rules.groupby("code"):
        rules.loc[of_class.index, "right"] = test.of_class(code)[of_class.column]
    rules["claimed"] = test.frequency[rules.column]
    rules["in_class"] = test.sizes[rules.code]
    rules["held_out"] = test.sizes.sum()
    rules["precision"] = rules.right / rules.claimed
    rules["recall"] = rules.right / rules.in_class
    return rules.set_index(["code", "column"])
