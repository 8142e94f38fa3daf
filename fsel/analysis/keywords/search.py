"""The search for keywords: which terms mark each class beyond chance."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from fsel import progress
from fsel.analysis.keywords.candidates import PHRASE, WORD, Candidates
from fsel.analysis.keywords.phrase_rules import earns_a_place, stands_within
from fsel.analysis.keywords.statistics import (
    Tables,
    false_discovery_rates,
    fisher_p,
    log_odds_z,
    plain_z,
)

FALSE_DISCOVERY_RATE = 0.05
FEWEST_DOCUMENTS = 3  # a rarer term is not tested
LEFT_OUTSIDE_PASSAGES = 0.5  # of a term's z
_WORTH_TESTING = 1.5  # standard deviations. A count that is nearer to chance has a p-value above 0.05


@dataclass(frozen=True, eq=False)
class GroupCounts:
    """How many documents of each class have each term."""

    present: csr_matrix  # classes × terms
    only_in_passages: csr_matrix  # of those, the documents that have the term only in a shared passage
    sizes: np.ndarray

    @classmethod
    def of(cls, candidates: Candidates, rows: np.ndarray, codes: np.ndarray, n_classes: int) -> "GroupCounts":
        """Count some rows of the matrix. ``codes`` has the class of each of them."""
        ones, texts = np.ones(len(rows), np.int32), candidates.text_of_row[rows]
        members = csr_matrix((ones, (codes, texts)), (n_classes, candidates.X.shape[0]))
        return cls(
            members @ candidates.X,
            members @ candidates.only_in_passages,
            np.bincount(codes, minlength=n_classes),
        )

    @cached_property
    def frequency(self) -> np.ndarray:
        return np.asarray(self.present.sum(axis=0)).ravel()

    def of_class(self, code: int) -> np.ndarray:
        return self.present[code].toarray().ravel()

    def against_the_rest(self, code: int) -> Tables:
        """Make every term's table of one class against all the others."""
        inside, size = self.of_class(code), self.sizes[code]
        return Tables.of(inside, size, self.frequency - inside, self.sizes.sum() - size)

    def only(self, codes: list[int]) -> "GroupCounts":
        return GroupCounts(self.present[codes], self.only_in_passages[codes], self.sizes[codes])

    @cached_property
    def outside_passages(self) -> "GroupCounts":
        """The counts as they would be if the shared passages were taken out of the texts."""
        return GroupCounts(self.present - self.only_in_passages, csr_matrix(self.present.shape), self.sizes)


def search(candidates: Candidates, counts: GroupCounts, first_class_only: bool = False) -> pd.DataFrame:
    """List the terms that are commoner or rarer in a class than in the rest, beyond chance.

    There is a row for each class and term, with its counts, z and q. ``within`` has a longer keyword that the
    term nearly always stands in, or `NO_COLUMN`. Each class's rows run from the highest z to the lowest.
    """
    is_tested = candidates.says_something & (counts.frequency >= FEWEST_DOCUMENTS)
    tested = np.flatnonzero(is_tested)
    n_classes = 1 if first_class_only else len(counts.sizes)
    rows = []
    for code in range(n_classes):
        progress.report(code / n_classes)
        rows.append(_tests_of_class(candidates, counts, code, tested).assign(code=code))
    table = pd.concat(rows, ignore_index=True)

    # Words are one family of tests and the rest another, so that counting the phrases changes no word's q.
    n_words = int(is_tested[: candidates.first_phrase].sum())
    table["q"] = 1.0
    for is_word, n_terms in ((True, n_words), (False, len(tested) - n_words)):
        family = (table.kind == WORD) == is_word
        table.loc[family, "q"] = false_discovery_rates(table.p[family].to_numpy(), n_terms * n_classes)

    table = table[(table.q <= FALSE_DISCOVERY_RATE) & table.is_listed]
    table = table.sort_values(["code", "z", "column"], ascending=[True, False, True], ignore_index=True)
    return table.drop(columns=["p", "is_listed"]).assign(within=stands_within(candidates, table))


def tables_of(keywords: pd.DataFrame) -> Tables:
    """Give the 2×2 tables of the rows that `search` has listed."""
    return Tables.of(
        keywords.documents, keywords.class_size, keywords.documents_elsewhere, keywords.size_elsewhere
    )


def _tests_of_class(
    candidates: Candidates, counts: GroupCounts, code: int, tested: np.ndarray
) -> pd.DataFrame:
    """Test the terms against one class, and keep those whose p-value leaves them a chance to be listed."""
    tables = counts.against_the_rest(code)
    terms = tested[np.abs(plain_z(tables[tested])) >= _WORTH_TESTING]
    p = fisher_p(tables[terms])
    terms, p = terms[p <= FALSE_DISCOVERY_RATE], p[p <= FALSE_DISCOVERY_RATE]
    kinds, found = candidates.kinds(terms), tables[terms]
    # A word or a phrase that owes its link to a passage is left to that passage.
    left_of_z = plain_z(counts.outside_passages.against_the_rest(code)[terms]) / plain_z(found)
    is_listed = left_of_z >= LEFT_OUTSIDE_PASSAGES
    is_listed[kinds == PHRASE] &= earns_a_place(candidates, tables, terms[kinds == PHRASE])
    return pd.DataFrame(
        {
            "column": terms,
            "kind": kinds,
            "documents": found.a.astype(int),
            "class_size": found.n.astype(int),
            "documents_elsewhere": found.b.astype(int),
            "size_elsewhere": found.m.astype(int),
            "share": found.a / found.n,
            "share_elsewhere": found.b / found.m,
            "z": log_odds_z(found),
            "p": p,
            "is_listed": is_listed,
        }
    )
