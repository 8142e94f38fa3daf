"""Stand-ins: keywords whose link to a class goes away within the values of another column."""

import numpy as np
import pandas as pd

from fsel.analysis.keywords.candidates import Candidates
from fsel.analysis.keywords.counts import GroupCounts
from fsel.analysis.keywords.groupings import Grouping, crossed
from fsel.analysis.keywords.search import tables_of
from fsel.analysis.keywords.statistics import plain_z, stratified_z

LEFT_OF_Z = 0.4  # a stand-in keeps less than this share of its z
TELLS = 0.8  # a column tells a class if it accounts for this share of its variance
RESTATED = 0.1  # a column restates another if it tells classes that hold this share of the documents
NEARLY_ALL = 0.9  # so does one that explains this share of the strongest terms
STRONGEST, FEWEST_TO_JUDGE_BY = 40, 20
BEYOND_CHANCE = 3.5  # standard deviations


def explaining_columns(
    candidates: Candidates,
    keywords: pd.DataFrame,
    rows: np.ndarray,
    grouping: Grouping,
    others: list[Grouping],
) -> list[str | None]:
    """Name, for each keyword, the other column that explains its link to its class away, or give None.

    ``keywords`` is from `search` on these ``rows``. Where several do, it is the one that leaves least of the link.
    """
    overall = plain_z(tables_of(keywords))
    least_left = np.full(len(keywords), np.inf)
    explaining = np.full(len(keywords), None)
    for other in others if len(keywords) else []:
        both = crossed(grouping, other, rows)
        if restates(both) or restates(both.T):
            continue
        within = np.sign(overall) * _z_within(candidates, keywords, rows, other, both)
        is_explained = _is_explained(
            keywords, np.abs(overall), within, variance_explained(both)[keywords.code]
        )
        is_best = is_explained & (within < least_left)
        least_left[is_best], explaining[is_best] = within[is_best], other.title
    return explaining.tolist()


def _is_explained(
    keywords: pd.DataFrame, overall: np.ndarray, within: np.ndarray, explained: np.ndarray
) -> np.ndarray:
    """Tell of each keyword whether one column explains it away, from its z ``overall`` and ``within`` the strata.

    ``explained`` is the share of its class's variance that the strata account for.
    """
    # Even a true keyword loses some z in strata that go with its class, and a weak one may lose most by chance.
    expected, deviation = overall * np.sqrt(1 - explained), np.sqrt(np.maximum(explained, 0))
    is_explained = (within < LEFT_OF_Z * overall) & (within < expected - BEYOND_CHANCE * deviation)

    strongest_links = strongest_link_of_each_term(keywords).index
    judged = is_explained[strongest_links[:STRONGEST]]
    if len(judged) >= FEWEST_TO_JUDGE_BY and judged.mean() >= NEARLY_ALL:
        return np.zeros(len(keywords), bool)

    # A term's strongest link decides. A stand-in's weaker links go with it, unless enough of them is left.
    stand_ins = keywords.column[strongest_links[is_explained[strongest_links]]]
    return keywords.column.isin(stand_ins).to_numpy() & (is_explained | (within < BEYOND_CHANCE))


def strongest_link_of_each_term(keywords: pd.DataFrame) -> pd.DataFrame:
    """Keep each term's row with the z that is furthest from 0. The strongest of all comes first."""
    return keywords.sort_values("z", key=np.abs, ascending=False, kind="stable").drop_duplicates("column")


def variance_explained(both: np.ndarray) -> np.ndarray:
    """Give the share of each class's variance that the strata account for. ``both`` counts classes × strata.

    >>> variance_explained(np.array([[30, 10], [10, 30]])).tolist()
    [0.25, 0.25]
    """
    in_class, in_stratum = both.sum(axis=1), np.maximum(both.sum(axis=0), 1)
    within = (both * (1 - both / in_stratum)).sum(axis=1)
    overall = in_class * (1 - in_class / both.sum())
    return 1 - within / np.where(overall > 0, overall, np.nan)


def restates(both: np.ndarray) -> bool:
    """Tell whether the strata say the classes again in other words, as a complaint's reason says that it is one.

    Such a column would explain every keyword away, so it is no evidence. ``both`` counts classes × strata.
    """
    is_told = variance_explained(both) >= TELLS
    return bool(both[is_told].sum() >= RESTATED * both.sum())


def _z_within(
    candidates: Candidates, keywords: pd.DataFrame, rows: np.ndarray, strata: Grouping, both: np.ndarray
) -> np.ndarray:
    """Compute each keyword's `stratified_z`. ``both`` counts the documents as classes × strata."""
    counts = GroupCounts.of(candidates, rows, strata.codes[rows], len(strata.names))
    is_filled = counts.sizes > 0
    with_term = counts.present[is_filled].T.tocsr()
    z = np.zeros(len(keywords))
    for code, of_class in keywords.groupby("code"):
        z[of_class.index] = stratified_z(
            of_class.documents.to_numpy(),
            with_term[of_class.column],
            both[code, is_filled],
            counts.sizes[is_filled],
        )
    return z
