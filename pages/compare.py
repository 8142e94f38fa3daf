"""Which selector is better at the same size, and how few terms will do?"""

from fsel.ui import data, state, widgets
from fsel.ui.views import comparison, experiments, hold_out

in_bar = comparison.settings()
experiments.banner()
if widgets.corpus_ready() and (current := hold_out.choose(data.prepare(state.spec()), in_bar)):
    comparison.small_classes(current)
    comparison.run_and_show(current)
