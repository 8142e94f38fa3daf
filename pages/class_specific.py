"""What does each class need, and how did the vote go?"""

from functools import partial

from fsel.ui import data, state, widgets
from fsel.ui.views import ensemble, ensemble_fold, ensemble_scores

SECTIONS = {
    "Terms by class": ensemble.terms,
    "Balancing": ensemble_fold.balancing,
    "Follow a document": ensemble_fold.follow,
    "Against baselines": ensemble_scores.against_baselines,
    "Sweeps": ensemble_scores.sweeps,
}

settings = ensemble.settings()
if widgets.corpus_ready():
    context = ensemble.Context(data.without_bans(state.setup()), settings)
    widgets.tabs("ensemble-tab", {title: partial(draw, context) for title, draw in SECTIONS.items()})
