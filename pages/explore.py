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
    visitor = state.visitor()
    current, found = data.prepare(visitor.setup), results.exploration(visitor.setup)
    visitor.baseline = visitor.baseline or visitor.setup
    text.answer(found.headline())
    if unknown := [
        term for term in visitor.setup.banned + visitor.setup.pinned if current.matrix.find(term) is None
    ]:
        text.warning(f"Not terms of this corpus, so banning or pinning them does nothing: {quoted(unknown)}.")
    widgets.tabs("explore-tab", {title: partial(draw, current, found) for title, draw in SECTIONS.items()})
