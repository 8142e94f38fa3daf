"""Several corpora's standings as a table to read."""

import pandas as pd

from fsel.evaluation.metrics import measure_in_sentence
from fsel.evaluation.standings import Standings

DIAGRAM_LEGEND = "Each method stands at its mean rank. A bar joins those that the corpora can't tell apart."
WON, LOST = "↓", "↑"


def standings_table(standings: Standings) -> pd.DataFrame:
    """Corpora × methods in per cent, and then the mean ranks and the wins, ties and losses."""
    signs = {">": f" {WON}", "~": "", "<": f" {LOST}"}
    rows = []
    for place, (corpus, scores) in enumerate(standings.scores.iterrows()):
        marks = {name: signs[own[place][0]] for name, own in standings.marks.items()}
        cells = [f"{100 * score:.1f}{marks.get(name, '')}" for name, score in scores.items()]
        rows.append([corpus, f"{standings.sizes[place]:,.0f}", *cells])
    rows += [[name, "", *cells] for name, cells in standings.summary_rows().items()]
    return pd.DataFrame(rows, columns=["Corpus", "Terms", *standings.scores])


def standings_caption(standings: Standings) -> str:
    first, tested = standings.names[standings.keys[0]], standings.names[standings.tested]
    scores = (
        f"Mean {measure_in_sentence(standings.measure)} in per cent. “Terms” is the number that {first} has."
    )
    if not standings.has_rivals:
        return scores
    return (
        f"{scores} {WON} is clearly below {tested} on that corpus, which is a win for it, and {LOST} is clearly above "
        "(p ≤ 0.05). The rest are ties."
    )
