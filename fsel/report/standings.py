"""Several corpora's standings as a table to read."""

import pandas as pd

from fsel.evaluation.standings import Standings

DIAGRAM_LEGEND = "Each method stands at its mean rank. A bar joins those that the corpora can't tell apart."
BELOW, ABOVE = "↓", "↑"


def standings_table(standings: Standings) -> pd.DataFrame:
    """Make a table of the scores in per cent, as corpora × methods.

    Under them come the mean ranks, and the wins, ties and losses.
    """
    rows = standings.score_rows(
        lambda scores: [f"{100 * score:.1f}" for score in scores], f" {BELOW}", f" {ABOVE}"
    )
    rows += [[name, "", *cells] for name, cells in standings.summary_rows().items()]
    return pd.DataFrame(rows, columns=standings.headings)


def standings_caption(standings: Standings) -> str:
    return standings.legend(BELOW, ABOVE)
