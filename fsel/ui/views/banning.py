"""The buttons that ban, pin, group or list some words, with what a ban or a pin would do to the score."""

from dataclasses import replace
from typing import Any

from fsel.errors import InputError
from fsel.registry import OWN_LIST
from fsel.report.panels.changes import points
from fsel.report.panels.parts import Action, Panel, Subject
from fsel.report.panels.several_words import several_words_panel
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.exploration import f1_of
from fsel.study.spec import Spec
from fsel.study.words import (
    ban_on,
    columns_for,
    entry_for,
    pin_on,
    typed_items,
    usual_group_name,
    with_group,
    with_word,
)
from fsel.text.matrix import TermMatrix
from fsel.text.patterns import is_pattern
from fsel.ui import background, state
from fsel.wording import quoted, shortened

_VERBS = {  # to add to each list, and to take off it
    "banned": ("Ban", "Unban"),
    "pinned": ("Pin", "Unpin"),
    "word_list": ("Add to your list", "Take off your list"),
}


def actions(data: Data, term: int, *, even_if_slow: bool) -> list[Action]:
    """Offer Ban and Pin for a term, or their undoing. A visitor's own list takes the place of the pins.

    The score is the share of documents that Naive Bayes gets right on the selected terms.
    """
    matrix, spec = data.matrix, data.spec
    entries = {"banned": ban_on(matrix, spec, term), "pinned": pin_on(matrix, spec, term)}
    if spec["selector"] == OWN_LIST:
        entries = {"word_list": entry_for("word_list", matrix, spec, term)} | entries
    offered = [
        _adding(key, matrix.terms[term]) if entry is None else _removing(key, entry)
        for key, entry in entries.items()
        if entry or key != "pinned" or spec["selector"] != OWN_LIST
    ]
    return _with_effects(data, offered, even_if_slow)


def several_words(data: Data, subject: Subject, *, even_if_slow: bool) -> Panel:
    """Make the panel of some typed words and patterns, with all that can be done with them."""
    matrix, items = data.matrix, typed_items(subject.name, data.matrix)
    told = several_words_panel(matrix, items)
    if not told.words:
        return told
    keys = ("word_list", "banned") if data.spec["selector"] == OWN_LIST else ("banned", "pinned")
    offered = [
        (_removing if set(items) <= set(data.spec[key]) else _adding)(key, subject.name) for key in keys
    ]
    return replace(told, actions=[*_with_effects(data, offered, even_if_slow), *grouping(matrix, subject)])


def grouping(matrix: TermMatrix, subject: Subject) -> list[Action]:
    """Offer to count some typed words as one term, if the corpus has texts."""
    if matrix.transform is None:
        return []
    name = subject.within or usual_group_name(matrix, typed_items(subject.name, matrix))
    return [Action(f"Group as {quoted([name])}", {"kind": "group", "name": name, "word": subject.name})]


def settings_after(request: dict[str, Any], spec: Spec, matrix: TermMatrix) -> dict[str, Any]:
    """Work out the lists of words after a request to "add" some to one, to "remove" them, or to "group" them."""
    items = typed_items(str(request["word"]), matrix)
    if request["kind"] == "group":
        return {"word_groups": with_group(spec, matrix, str(request["name"]), items)["word_groups"]}
    key = request["list"] if request["list"] in _VERBS else "pinned"
    if request["kind"] == "remove":
        return {key: tuple(word for word in spec[key] if word not in (*items, request["word"]))}
    for word in [item for item in items if columns_for(key, item, matrix)] or items:
        spec = with_word(spec, matrix, key, word)
    return {name: spec[name] for name in _VERBS}


def _adding(key: str, typed: str) -> Action:
    return Action(_VERBS[key][0], {"kind": "add", "list": key, "word": typed})


def _removing(key: str, typed: str) -> Action:
    """Offer to take an entry off a list. A pattern is named, since other terms go with it."""
    label = _VERBS[key][1] + (f": {shortened(typed, 24)}" if is_pattern(typed) else "")
    return Action(label, {"kind": "remove", "list": key, "word": typed})


def _with_effects(data: Data, offered: list[Action], even_if_slow: bool) -> list[Action]:
    """Add each action's effect. Where those take long, add a button that asks for them."""
    if compute.pair_score(data).is_slow and not even_if_slow:
        return [*offered, Action("Show what each does to accuracy", {"kind": "slow-score"})]
    return [replace(action, effect=_effect(data, action)) for action in offered]


def _effect(data: Data, action: Action) -> str:
    """Say what a change to one of the lists would do to the score."""
    then = data.change(**settings_after(action.request, state.spec(), data.matrix)).without_idle_words()
    try:
        scored = [background.result(compute.pair_score(case), urgent=False) for case in (data, then)]
    except InputError:  # too few documents for folds
        return ""
    if None in scored:
        return "" if background.was_cancelled() else "accuracy: …"
    before, after = (f1_of(result, data.spec["selector"]) for result in scored if result)
    change = points(before, after)
    return change if before == after else f"accuracy {after:.1%}, {change}"
