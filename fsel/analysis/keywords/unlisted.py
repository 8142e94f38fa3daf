"""A term that someone has looked up, and that is no keyword: is that for chance, or because it adds nothing?"""

import numpy as np
import pandas as pd

from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.rules import held_out_rows
from fsel.analysis.keywords.search import FALSE_DISCOVERY_RATE
from fsel.analysis.keywords.statistics import Tables, fisher_p, log_odds_z


def class_marked_by(keywords: Keywords, rows_with_term: np.ndarray, rows: np.ndarray) -> int | None:
    """Find the class that a term speaks for most among some ``rows``, or None if chance could explain that.

    The term may have been chosen by eye from all there are, so its p-value is multiplied by their number.
    """
    codes, n_classes = keywords.grouping.codes, len(keywords.grouping.names)
    sizes = np.bincount(codes[rows], minlength=n_classes)
    present = np.bincount(codes[np.intersect1d(rows_with_term, rows)], minlength=n_classes)
    if not 0 < present.sum() < sizes.sum():
        return None
    tables = Tables.of(present, sizes, present.sum() - present, sizes.sum() - sizes)
    best = log_odds_z(tables).argmax(axis=0, keepdims=True)
    n_tests = n_classes * keywords.candidates.X.shape[1]
    return int(best[0]) if fisher_p(tables[best])[0] * n_tests <= FALSE_DISCOVERY_RATE else None


def tested_rule(keywords: Keywords, rows_with_term: np.ndarray, code: int) -> pd.Series | None:
    """Test a term that is no keyword as a rule for a class, if it marks that class without the held-out third.

    The result has the counts that a row of `tested_rules` has.
    """
    is_held_out = held_out_rows(keywords.candidates, keywords.rows)
    if class_marked_by(keywords, rows_with_term, keywords.rows[~is_held_out]) != code:
        return None
    test = keywords.rows[is_held_out]
    has_term, is_in_class = np.isin(test, rows_with_term), keywords.grouping.codes[test] == code
    counts = {"right": has_term & is_in_class, "claimed": has_term, "in_class": is_in_class}
    return pd.Series({name: mask.sum() for name, mask in counts.items()} | {"held_out": len(test)})
