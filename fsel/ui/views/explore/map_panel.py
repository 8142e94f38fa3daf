"""The pick map's side panel, for whatever was last clicked or searched for."""

from dataclasses import replace
from functools import partial

from fsel.errors import InputError
from fsel.registry import plugin_versions
from fsel.report.panels.changes import Change, changes_panel, points
from fsel.report.panels.documents import class_panel, document_panel, empty_panel
from fsel.report.panels.looking_up import no_document_panel, no_term_panel, row_of
from fsel.report.panels.parts import Action, Panel, Subject
from fsel.report.panels.term import ban_on, term_panel
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.exploration import Pair, f1_of
from fsel.ui import background, state
from fsel.ui.views.explore import map_state


def panel(data: Data, pair: Pair, change: Change | None) -> Panel | None:
    """Make the panel for the map's subject, or None if it has none."""
    subject = map_state.of_this_tab().subject
    if subject is None:
        return None
    if subject.kind == "changes":
        return changes_panel(change) if change else None
    if subject.kind == "word" and (term := data.matrix.find(subject.name)) is not None:
        return _term(data, pair, term, subject.within)
    key = subject, pair.key
    return state.last_of("panel", key, partial(_other, data, pair, subject))


def _other(data: Data, pair: Pair, subject: Subject) -> Panel | None:
    corpus, matrix = data.corpus, data.matrix
    if subject.kind == "word":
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
    return replace(told, actions=_actions(data, pair, term))


def _actions(data: Data, pair: Pair, term: int) -> list[Action]:
    """Offer Ban and Pin, each with what it would do to F1. Where that takes long, it is worked out on request."""
    matrix = data.matrix
    pin = next((word for word in data.spec["pinned"] if matrix.find(word) == term), None)
    actions = []
    for key, verb, typed in (("banned", "Ban", ban_on(pair.chosen, term)), ("pinned", "Pin", pin)):
        if typed is None:
            actions.append(Action(verb, {"kind": "add", "list": key, "word": matrix.terms[term]}))
        else:
            actions.append(Action(f"Un{verb.lower()}", {"kind": "remove", "list": key, "word": typed}))
    is_slow = compute.pair_score(data).is_slow
    if is_slow and not map_state.of_this_tab().wants_slow_f1:
        return [*actions, Action("Show what each does to F1", {"kind": "slow-f1"})]
    return [replace(action, effect=_effect(data, action)) for action in actions]


def _effect(data: Data, action: Action) -> str:
    """Say what a ban or a pin, or taking one off, would do to F1."""
    changed = map_state.after(action.request, state.spec(), data.matrix)
    then = data.change(**changed).without_idle_words()
    try:
        scored = [background.result(compute.pair_score(case), urgent=False) for case in (data, then)]
    except InputError:  # too few documents for folds, which the line of F1 says
        return ""
    if None in scored:
        return "" if background.was_cancelled() else "F1: …"
    before, after = (f1_of(result, data.spec["selector"]) for result in scored if result)
    return points(before, after) if before == after else f"F1 {after:.1%}, {points(before, after)}"
