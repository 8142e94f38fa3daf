"""Which terms does the ensemble give each class, and how did its vote go?"""

from functools import partial

from fsel.ui import loading, state, widgets
from fsel.ui.views import experiments
from fsel.ui.views.class_specific import ensemble, ensemble_scores, one_fold

SECTIONS = {
    "Terms by class": ensemble.terms,
    "Balancing": one_fold.balancing,
    "Follow a document": one_fold.follow,
    "Against baselines": ensemble_scores.against_baselines,
    "Sweeps": ensemble_scores.sweeps,
}

ensemble.settings()
experiments.banner()
if widgets.corpus_ready():
    data = loading.prepare(state.spec())
    widgets.say_what_cannot_act(data, ("banned",))
    widgets.tabs("ensemble-tab", {title: partial(draw, data) for title, draw in SECTIONS.items()})
    ensemble.about(data.spec.ensemble)
