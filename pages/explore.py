"""Which terms were chosen, by which documents, and who is left out?"""

from functools import partial

from fsel.ui import data, results, state, text, widgets
from fsel.ui.views import experiments, exploration, exports, terms, what_if
from fsel.wording import quoted

SECTIONS = {
    "Step through": exploration.steps,
    "Picks": exploration.picks,
    "Coverage": exploration.coverage,
    "Why this term": terms.show,
    "Differences": exploration.differences,
    "What if": what_if.show,
    "Export": exports.show,
}

experiments.banner()
if widgets.corpus_ready():
    desk = state.desk()
    current, found = data.prepare(desk.setup), results.exploration(desk.setup)
    desk.baseline = desk.baseline or desk.setup
    text.answer(found.headline())
    if unknown := [
        term for term in desk.setup.banned + desk.setup.pinned if current.matrix.find(term) is None
    ]:
        text.warning(f"Not terms of this corpus, so banning or pinning them does nothing: {quoted(unknown)}.")
    widgets.tabs("explore-tab", {title: partial(draw, current, found) for title, draw in SECTIONS.items()})
