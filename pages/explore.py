"""Which terms were chosen, by which documents, and who is left out?"""

from functools import partial

from fsel.report.selection import headline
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
    own = state.current()
    current = data.prepare(own.spec)
    found = results.exploration(current)
    own.baseline = own.baseline or own.spec
    text.answer(headline(found))
    if unknown := [
        word for word in own.spec["banned"] + own.spec["pinned"] if current.matrix.find(word) is None
    ]:
        text.warning(f"Not terms of this corpus, so banning or pinning them does nothing: {quoted(unknown)}.")
    widgets.tabs("explore-tab", {title: partial(draw, current, found) for title, draw in SECTIONS.items()})
