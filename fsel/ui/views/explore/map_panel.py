"""The pick map's side panel, for whatever was last clicked or searched for."""

from dataclasses import replace
from functools import partial

from fsel.registry import OWN_LIST, plugin_versions
from fsel.report.panels.changes import Change, changes_panel
from fsel.report.panels.documents import class_panel, document_panel, empty_panel
from fsel.report.panels.looking_up import no_document_panel, no_term_panel, row_of
from fsel.report.panels.parts import Panel, Subject
from fsel.report.panels.term import term_panel, uses_of
from fsel.report.panels.uses import lines_panel
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.exploration import Pair
from fsel.ui import background, state
from fsel.ui.views import banning
from fsel.ui.views.explore import own_list
from fsel.ui.views.explore.map_state import MapState


def panel(data: Data, pair: Pair, change: Change | None) -> Panel | None:
    """Make the panel for the map's subject, or None if it has none. A visitor's own list has its scores there."""
    subject = MapState.of_this_tab().subject
    if subject and subject.kind == "changes" and change:
        return changes_panel(change)
    if subject is None or subject.kind == "changes":
        return own_list.panel(data, pair.chosen) if pair.chosen.name == OWN_LIST else None
    if subject.kind == "words":
        return banning.several_words(data, subject, even_if_slow=MapState.of_this_tab().wants_slow_score)
    if subject.kind == "word" and (term := data.matrix.find(subject.name)) is not None:
        return _term(data, pair, term, subject.within)
    key = subject, pair.key
    return state.last_of("panel", key, partial(_other, data, pair, subject))


def _other(data: Data, pair: Pair, subject: Subject) -> Panel | None:
    corpus, matrix = data.corpus, data.matrix
    if subject.kind == "lines" and (term := matrix.find(subject.name)) is not None:
        return lines_panel(uses_of(pair.chosen, term), subject.within, subject.page)
    if subject.kind in ("word", "lines"):
        return no_term_panel(matrix, subject.name)
    if subject.kind == "document":
        row = row_of(subject.name, matrix)
        return no_document_panel(corpus, subject.name) if row is None else document_panel(corpus, pair, row)
    if subject.kind == "class":
        return class_panel(corpus, pair, subject.name) if subject.name in matrix.sizes else None
    side, other = pair.sides if subject.name == pair.chosen.name else reversed(pair.sides)
    return empty_panel(corpus, side, other, subject.within)


def _term(data: Data, pair: Pair, term: int, within: str | None) -> Panel:
    ranks = background.result(compute.ranks_by_fef(data), urgent=False)
    key = term, within, ranks is None, pair.key, plugin_versions()
    told = state.last_of("panel", key, partial(term_panel, data.corpus, pair, term, within, ranks))
    actions = banning.actions(data, term, even_if_slow=MapState.of_this_tab().wants_slow_score)
    return replace(told, actions=actions)
