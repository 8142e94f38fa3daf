"""What does each document pick, and who is left out?"""

from functools import partial

import streamlit as st

from fsel.registry import OWN_LIST
from fsel.ui import bar, loading, results, state, widgets
from fsel.ui.views import experiments
from fsel.ui.views.explore import exploration, exports, own_list, pick_map, what_if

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
    has_own_list = state.spec()["selector"] == OWN_LIST
    if has_own_list and state.spec()["word_list"]:
        with st.popover("Your words", key=own_list.MENU, on_change="rerun"):
            own_list.editor("menu")
    menu = st.popover("What if", key=what_if.MENU, on_change="rerun")
experiments.banner()
if widgets.corpus_ready():
    if menu.open:
        with menu:
            what_if.menu()
    data = loading.prepare(state.spec())
    if not has_own_list or own_list.is_usable(data):
        results.begin_scoring(data)
        pair = results.pair(data)
        widgets.say_what_cannot_act(data)
        pick_map.show(data, pair)
        widgets.folds("explore", {title: partial(draw, data, pair) for title, draw in FOLDS.items()})
