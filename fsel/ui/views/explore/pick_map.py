"""The pick map, with the F1 above it and the panel beside it."""

from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.registry import FEFS, SELECTORS, fef_label
from fsel.report.panels.changes import Change
from fsel.report.pick_map import PickMap, arrivals, pick_map_json
from fsel.report.replay import replay
from fsel.study.exploration import Pair, f1_of
from fsel.ui import background, components, data, results, state, waiting
from fsel.ui.tasks import Task
from fsel.ui.views.explore import map_panel, map_state, what_if

_KEY = "pick-map"


def show(current: data.Data, pair: Pair) -> None:
    spec = current.spec.for_pair()
    change = what_if.change_since_baseline(current, pair.chosen)
    fixed = {
        "id": spec.key,
        "map": waiting.result(Task("Drawing the map", spec, partial(pick_map_json, pair))),
        "n": next((len(side.terms) for side in pair.sides if side.name == "vr"), None),
        "arrivals": arrivals(change.before, change.now) if change and change.has_same_documents else [],
        "about": _about(pair),
    }
    _draw(current, pair, change, fixed)


@st.fragment
def _draw(current: data.Data, pair: Pair, change: Change | None, fixed: dict[str, Any]) -> None:
    """A click that only opens a panel runs this again, and not the whole page."""
    own = map_state.current()

    def on_requests() -> None:
        before = state.spec()
        own.apply(st.session_state[_KEY].get("requests"), current.matrix)
        if state.spec() != before:
            st.rerun()

    with background.section():
        content = fixed | {"session": own.session, "applied": own.applied, "f1": _f1(current, pair)}
        content |= {"change": None, "panel": None, "replay": None}
        if change:
            change = what_if.with_f1(change, current)
            content["change"] = change.sentence()
        if panel := map_panel.panel(current, pair, change):
            content["panel"] = asdict(panel)
        if own.wants_replay:
            content["replay"] = results.last_of("replay", fixed["id"], lambda: replay(PickMap(pair)))
        components.mount("pick_map", content, _KEY, on_requests_change=on_requests)


def _f1(current: data.Data, pair: Pair) -> dict[str, Any]:
    """Each side's by its name, once it is known. Or else the reason why there is none."""
    specs = dict.fromkeys((side.name for side in pair.sides), current.spec.for_scoring_the_pair())
    if current.spec["rival_features"]:
        specs["vr"] = current.spec.change(
            selector="vr", n_features=len(pair.rival.terms) or None
        ).for_scoring_the_selection()
    scores, guessing = {}, None
    try:
        for name, spec in specs.items():
            if (scored := background.result(results.scoring_task(current.matrix, spec))) is not None:
                scores[name] = f"{f1_of(scored, name):.1%}"
                guessing = scored.guessing and f"{scored.guessing['micro_f1']:.1%}"
    except InputError as error:
        return {"problem": str(error)}
    if len(scores) < len(specs) and background.was_cancelled():
        return {"problem": "The cross-validation was cancelled."}
    return {"scores": scores, "guessing": guessing}


def _about(pair: Pair) -> list[tuple[str, str]]:
    fef = pair.chosen.spec["fef"]
    scores = (
        (fef_label(fef), FEFS[fef].about)
        if fef in FEFS
        else ("S", "Scores set by hand, as in the paper's example.")
    )
    return [*((side.label, SELECTORS[side.name].about) for side in pair.sides), scores]
