"""Which words and phrases mark each class, and can I trust them?"""

from fsel.ui import bar, loading, state, widgets
from fsel.ui.views import experiments
from fsel.ui.views.words import board, grouping

with bar.row():
    in_bar = bar.place("by")
experiments.banner()
if widgets.corpus_ready():
    data = loading.prepare(state.spec())
    if found := grouping.choose(data, in_bar):
        board.show(data, found)
