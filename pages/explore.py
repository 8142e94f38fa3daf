"""What does each document pick, and who is left out?"""

from functools import partial

import streamlit as st

from fsel.ui import bar, loading, results, state, widgets
from fsel.ui.views import experiments
from fsel.ui.views.explore import exploration, exports, pick_map, what_if

FOLDS = {
    "Every document's pick": exploration.picks,
    "The selected terms": exploration.terms,
    "Coverage, and the greedy cover": exploration.coverage,
    "Where the two selectors differ": exploration.differences,
    "Export": exports.show,
}

with bar.row():
    bar.fef()
    bar.selector_and_rival()
    menu = st.popover("What if", key=what_if.MENU, on_change="rerun")
experiments.banner()
if widgets.corpus_ready():
    if menu.open:
        with menu:
            what_if.menu()
    data = loading.prepare(state.spec())
    results.begin_scoring(data)
    pair = results.pair(data)
    widgets.say_what_cannot_act(data)
    pick_map.show(data, pair)
    widgets.folds("explore", {title: partial(draw, data, pair) for title, draw in FOLDS.items()})
