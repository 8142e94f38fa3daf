"""Is it better than VR at the same size, beyond chance?"""

from fsel.ui import data, state, widgets
from fsel.ui.views import comparison, experiments

comparison.settings()
experiments.banner()
if widgets.corpus_ready():
    current = data.prepare(state.spec())
    comparison.small_classes(current)
    comparison.run_and_show(current)
