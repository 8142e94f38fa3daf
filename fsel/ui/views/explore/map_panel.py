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
from fsel.study.counting import for_matrix
from fsel.study.exploration import Pair, f1_of, ranks_under_every_fef
from fsel.ui import background, data, results, state
from fsel.ui.tasks import Task
from fsel.ui.views.explore import map_state


def panel(current: data.Data, pair: Pair, change: Change | None) -> Panel | None:
    subject = map_state.current().subject
    if subject is None:
        return None
    if subject.kind == "changes":
        return changes_panel(change) if change else None
    if subject.kind == "word" and (term := current.matrix.find(subject.name)) is not None:
        return _term(current, pair, term, subject.within)
    key = subject, pair.chosen.spec.key, pair.rival.spec.key
    return results.last_of("panel", key, partial(_other, current, pair, subject))


def _other(current: data.Data, pair: Pair, subject: Subject) -> Panel | None:
    corpus, matrix = current.corpus, current.matrix
    if subject.kind == "word":
        return no_term_panel(matrix, subject.name)
    if subject.kind == "document":
        row = row_of(subject.name, matrix)
        return no_document_panel(corpus, subject.name) if row is None else document_panel(corpus, pair, row)
    if subject.kind == "class":
        return class_panel(corpus, pair, subject.name) if subject.name in matrix.sizes else None
    side, other = pair.sides if subject.name == pair.chosen.name else reversed(pair.sides)
    return empty_panel(corpus, side, other, subject.within)


def _term(current: data.Data, pair: Pair, term: int, within: str | None) -> Panel:
    scoring = partial(ranks_under_every_fef, current.matrix)
    ranks = background.result(
        Task("Scoring under each FEF", current.spec.for_counting(), scoring, files=plugin_versions()),
        urgent=False,
    )
    key = term, within, ranks is None, pair.chosen.spec.key, pair.rival.spec.key, plugin_versions()
    told = results.last_of("panel", key, partial(term_panel, current.corpus, pair, term, within, ranks))
    return replace(told, actions=_actions(current, pair, term))


def _actions(current: data.Data, pair: Pair, term: int) -> list[Action]:
    """Ban and Pin, each with what it would do to F1. Where that takes long, it is worked out on request."""
    matrix = current.matrix
    pin = next((word for word in current.spec["pinned"] if matrix.find(word) == term), None)
    actions = []
    for key, verb, typed in (("banned", "Ban", ban_on(pair.chosen, term)), ("pinned", "Pin", pin)):
        if typed is None:
            actions.append(Action(verb, {"kind": "add", "list": key, "word": matrix.terms[term]}))
        else:
            actions.append(Action(f"Un{verb.lower()}", {"kind": "remove", "list": key, "word": typed}))
    is_slow = results.scoring_task(matrix, current.spec.for_scoring_the_pair()).slow
    if is_slow and not map_state.current().wants_slow_f1:
        return [*actions, Action("Show what each does to F1", {"kind": "slow-f1"})]
    return [replace(action, effect=_effect(current, action)) for action in actions]


def _effect(current: data.Data, action: Action) -> str:
    changed = map_state.after(action.request, state.spec(), current.matrix)
    bans_and_pins = {key: changed[key] for key in ("banned", "pinned")}
    then = for_matrix(current.spec.change(**bans_and_pins), current.matrix)
    try:
        scored = [
            background.result(results.scoring_task(current.matrix, spec.for_scoring_the_pair()), urgent=False)
            for spec in (current.spec, then)
        ]
    except InputError:  # too few documents for folds, which the line of F1 says
        return ""
    if None in scored:
        return "" if background.was_cancelled() else "F1: …"
    before, after = (f1_of(result, current.spec["selector"]) for result in scored)
    return points(before, after) if before == after else f"F1 {after:.1%}, {points(before, after)}"
