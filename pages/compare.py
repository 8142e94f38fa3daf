"""Which selector is better at the same size, and how few terms will do?"""

from fsel.ui import background, loading, state, widgets
from fsel.ui.views import experiments, hold_out
from fsel.ui.views.compare import comparison, several_corpora

in_bar = comparison.settings()
experiments.banner()
with background.section():  # for the small model on the curve
    if several_corpora.are_several():
        if comparison.has_methods():
            several_corpora.run_and_show()
    elif widgets.corpus_ready() and (data := hold_out.choose(loading.prepare(state.spec()), in_bar)):
        widgets.say_what_cannot_act(data)
        comparison.small_classes(data)
        if comparison.has_methods():
            comparison.run_and_show(data)
