"""The buttons Ban and Pin in a term's panel, each with what it would do to the score."""

from dataclasses import replace
from typing import Any

from fsel.errors import InputError
from fsel.report.panels.changes import points
from fsel.report.panels.parts import Action
from fsel.study import compute
from fsel.study.data import Data, ban_on, pin_on, with_word
from fsel.study.exploration import f1_of
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix
from fsel.ui import background, state


def actions(data: Data, term: int, measure: str, *, even_if_slow: bool) -> list[Action]:
    """Offer Ban and Pin, or their undoing. Where their effects take long, they are worked out on request.

    The score is the share of documents that Naive Bayes gets right on the selected terms. ``measure`` names it.
    """
    matrix, offered = data.matrix, []
    for key, verb, word_on in (("banned", "Ban", ban_on), ("pinned", "Pin", pin_on)):
        if (typed := word_on(matrix, data.spec, term)) is None:
            offered.append(Action(verb, {"kind": "add", "list": key, "word": matrix.terms[term]}))
        else:
            offered.append(Action(f"Un{verb.lower()}", {"kind": "remove", "list": key, "word": typed}))
    if compute.pair_score(data).is_slow and not even_if_slow:
        return [*offered, Action(f"Show what each does to {measure}", {"kind": "slow-score"})]
    return [replace(action, effect=_effect(data, action, measure)) for action in offered]


def lists_after(request: dict[str, Any], spec: Spec, matrix: TermMatrix) -> dict[str, Any]:
    """Work out the lists "banned" and "pinned" once a request has added a word to one, or removed it."""
    key, word = "banned" if request["list"] == "banned" else "pinned", str(request["word"])
    changed = with_word(spec, matrix, key, word) if request["kind"] == "add" else spec.without(key, word)
    return {name: changed[name] for name in ("banned", "pinned")}


def _effect(data: Data, action: Action, measure: str) -> str:
    """Say what a ban or a pin, or taking one off, would do to the score."""
    then = data.change(**lists_after(action.request, state.spec(), data.matrix)).without_idle_words()
    try:
        scored = [background.result(compute.pair_score(case), urgent=False) for case in (data, then)]
    except InputError:  # too few documents for folds
        return ""
    if None in scored:
        return "" if background.was_cancelled() else f"{measure}: …"
    before, after = (f1_of(result, data.spec["selector"]) for result in scored if result)
    change = points(before, after, measure)
    return change if before == after else f"{measure} {after:.1%}, {change}"
