"""Beyond the papers: the residual selector and its rivals, on every corpus of the catalogue."""

from functools import cache

import streamlit as st

from fsel.evaluation.across_corpora import CorporaResult
from fsel.report.papers.residual import MEASURE, OWN, over_corpora
from fsel.report.standings import standings_caption, standings_table
from fsel.study.spec import Spec
from fsel.ui import text
from fsel.ui.views.compare import several_corpora
from fsel.ui.views.papers.scoreboard import answers, cell_spec, live_table, records_of, stamp


@cache
def _recorded() -> CorporaResult:
    return over_corpora(records_of("residual"))


def show() -> None:
    result = _recorded()
    st.markdown(
        "Residual is fsel's own selector. It keeps adding the term that most helps the documents still classified "
        "badly. Here it meets five rivals, each with as many terms as ALOFT finds."
    )
    answers("residual", 0, 3)
    by_title = {standings.title: standings for standings in result.standings()}
    title = st.segmented_control(
        "Classifier",
        list(by_title),
        default=next(iter(by_title)),
        required=True,
        label_visibility="collapsed",
    )
    standings = by_title[title]
    several_corpora.show_ranks(standings)
    names = list(result.results)

    def spec_at(row: int, column: str) -> Spec:
        corpus = names[row] if row < len(names) else names[0]  # the last rows are of no one corpus
        return cell_spec("residual", corpus, "chi", standings.tested.classifier).change(tested=OWN)

    live_table("residual-cells", standings_table(standings), spec_at, height="content", row_height=28)
    text.caption(standings_caption(standings))
    text.notes(result.notes)
    with st.container(horizontal=True):
        several_corpora.download_buttons(result, MEASURE)
    stamp("residual")
