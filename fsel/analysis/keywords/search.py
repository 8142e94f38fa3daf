"""The search for keywords: which terms mark each class beyond chance."""

import numpy as np
import pandas as pd

from fsel import progress
from fsel.analysis.keywords.candidates import Candidates
from fsel.analysis.keywords.counts import GroupCounts
from fsel.analysis.keywords.phrase_rules import earns_a_place, stands_within
from fsel.analysis.keywords.statistics import Tables, false_discovery_rates, fisher_p, log_odds_z, plain_z

FALSE_DISCOVERY_RATE = 0.05
FEWEST_DOCUMENTS = 3  # a rarer term is not tested
LEFT_OUTSIDE_PASSAGES = 0.5  # of a term's z
_WORTH_TESTING = 1.5  # standard deviations. A count that is nearer to chance has a p-value above 0.05


def search(candidates: Candidates, counts: GroupCounts, first_class_only: bool = False) -> pd.DataFrame:
    """List the terms that are commoner or rarer in a class than in the rest, beyond chance.

    There is a row for each class's ``code`` and term's ``column``, with its counts, z and q. ``within`` has a longer
    keyword that the term mostly stands in, or `NO_COLUMN`. A class's rows run from the highest z down.
    """
    tested = np.flatnonzero(candidates.says_something & (counts.frequency >= FEWEST_DOCUMENTS))
    n_classes = 1 if first_class_only else len(counts.sizes)

    tests = []
    for code in range(n_classes):
        progress.report(code / n_classes)
        terms, p = _small_p_values(counts, code, tested)
        is_kept = _is_worth_listing(candidates, counts, code, terms)
        tests.append((terms[is_kept], p[is_kept]))
    terms, p = map(np.concatenate, zip(*tests, strict=True))

    # Words are one family of tests and the rest another, so that the many phrases hide no word.
    # A term that is not worth listing counts as a test, but not as a discovery.
    q = np.empty(len(p))
    is_word, n_words = terms < candidates.first_phrase, int(np.searchsorted(tested, candidates.first_phrase))
    q[is_word] = false_discovery_rates(p[is_word], n_classes * n_words)
    q[~is_word] = false_discovery_rates(p[~is_word], n_classes * (len(tested) - n_words))

    codes = np.repeat(np.arange(n_classes), [len(its_terms) for its_terms, _ in tests])
    is_found = q <= FALSE_DISCOVERY_RATE
    codes, terms, q = codes[is_found], terms[is_found], q[is_found]
    classes = [
        _rows_of_class(candidates, counts, code, terms[codes == code], q[codes == code])
        for code in range(n_classes)
    ]
    return pd.DataFrame({name: np.concatenate([rows[name] for rows in classes]) for name in classes[0]})


def tables_of(keywords: pd.DataFrame) -> Tables:
    """Give the 2×2 tables of the rows that `search` has listed."""
    return Tables.of(
        keywords.documents, keywords.class_size, keywords.documents_elsewhere, keywords.size_elsewhere
    )


def _small_p_values(counts: GroupCounts, code: int, tested: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Test some terms against one class. Return those whose p-value leaves them a chance to be listed, and that."""
    inside, n, m = counts.of_class(code)[tested], counts.sizes[code], counts.sizes.sum() - counts.sizes[code]
    # Most terms are rare, and so share their table with many others. Each table is tested once.
    same_table, distinct = pd.factorize(counts.frequency[tested] * (n + 1) + inside)
    with_term, a = np.divmod(distinct, n + 1)
    distinct_tables = Tables.of(a, n, with_term - a, m)
    is_worth_testing = np.abs(plain_z(distinct_tables)) >= _WORTH_TESTING
    p = np.ones(len(distinct))
    p[is_worth_testing] = fisher_p(distinct_tables[is_worth_testing])
    is_small = (p <= FALSE_DISCOVERY_RATE)[same_table]
    return tested[is_small], p[same_table[is_small]]


def _is_worth_listing(
    candidates: Candidates, counts: GroupCounts, code: int, terms: np.ndarray
) -> np.ndarray:
    """Tell of each term whether it adds something for a class: to any passage that it is in, and to its own words."""
    of_all_terms = counts.against_the_rest(code)
    tables = of_all_terms[terms]
    left_of_z = plain_z(counts.without_passages(code, terms, tables)) / plain_z(tables)
    adds_something = left_of_z >= LEFT_OUTSIDE_PASSAGES
    is_phrase = (candidates.first_phrase <= terms) & (terms < candidates.first_passage)
    adds_something[is_phrase] &= earns_a_place(candidates, of_all_terms, terms[is_phrase])
    return adds_something


def _rows_of_class(
    candidates: Candidates, counts: GroupCounts, code: int, terms: np.ndarray, q: np.ndarray
) -> dict[str, np.ndarray]:
    """Tabulate a class's keywords, from the highest z down."""
    of_all_terms = counts.against_the_rest(code)
    z = log_odds_z(of_all_terms[terms])
    order = np.argsort(-z, kind="stable")
    terms, z, q = terms[order], z[order], q[order]
    tables = of_all_terms[terms]
    return {
        "code": np.full(len(terms), code),
        "column": terms,
        "kind": candidates.kinds(terms),
        "documents": tables.a.astype(int),
        "class_size": np.full(len(terms), tables.n, int),
        "documents_elsewhere": tables.b.astype(int),
        "size_elsewhere": np.full(len(terms), tables.m, int),
        "share": tables.a / tables.n,
        "share_elsewhere": tables.b / tables.m,
        "z": z,
        "q": q,
        "within": stands_within(candidates, terms, of_all_terms, z > 0),
    }
