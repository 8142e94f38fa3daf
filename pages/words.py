"""Which words and phrases mark each class, and can I trust them?"""

from fsel.ui import bar, loading, state, widgets
from fsel.ui.views import experiments, front_door
from fsel.ui.views.words import board, grouping

with bar.row():
    in_bar, onward = bar.place("by"), bar.place("onward")
experiments.banner()
if widgets.corpus_ready():
    data = loading.prepare(state.spec())
    if found := grouping.choose(data, in_bar):
        with onward:
            front_door.lead_on("pages/apply.py", "Next: a model of such words")
        board.show(data, found)
