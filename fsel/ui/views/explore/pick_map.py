"""The pick map, with the score above it and the panel beside it."""

from dataclasses import asdict
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.registry import FEFS, SELECTORS, fef_label
from fsel.report.corrections import accuracy_as_they_came
from fsel.report.panels.changes import Change
from fsel.report.pick_map import PickMap, arrivals, drawing
from fsel.report.replay import replay
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.exploration import Pair, f1_of
from fsel.ui import background, components, state, waiting
from fsel.ui.views.explore import map_panel, what_if
from fsel.ui.views.explore.map_state import MapState

_KEY = "pick-map"


def show(data: Data, pair: Pair) -> None:
    """Draw the map of a selector against its rival."""
    drawn = drawing(pair)
    change = what_if.change_since_baseline(data, pair.chosen)
    fixed = {
        "id": drawn.spec.key,
        "map": waiting.result(drawn),
        "n": next((len(side.terms) for side in pair.sides if side.name == "vr"), None),
        "arrivals": arrivals(change.before, change.now) if change and change.has_same_documents else [],
        "about": _about(pair),
    }
    _draw(data, pair, change, fixed)


@st.fragment
def _draw(data: Data, pair: Pair, change: Change | None, fixed: dict[str, Any]) -> None:
    """Send the map its content. A click that only opens a panel runs this again, and not the whole page."""
    shown = MapState.of_this_tab()
    with background.section():
        content = fixed | shown.for_the_browser() | {"f1": _f1(data, pair)}
        content |= {"change": None, "panel": None, "replay": None}
        if change:
            change = what_if.with_f1(change, data)
            content["change"] = change.sentence()
        if panel := map_panel.panel(data, pair, change):
            content |= {"panel": asdict(panel), "canClose": shown.subject is not None}
        if shown.wants_replay:
            content["replay"] = state.last_of("replay", fixed["id"], lambda: replay(PickMap(pair)))
        components.mount("pick_map", content, _KEY, on_requests_change=shown.listener(_KEY, data.matrix))


def _f1(data: Data, pair: Pair) -> dict[str, Any]:
    """Give each side's score by its name, once it is known, or else the reason why there is none."""
    scorings = dict.fromkeys((side.name for side in pair.sides), compute.pair_score(data))
    if data.spec["rival_features"]:  # VR has a size of its own
        scorings["vr"] = compute.selection_score(
            data.change(selector="vr", n_features=len(pair.rival.terms) or None)
        )
    scores, guessing, as_they_came = {}, None, None
    try:
        for name, scoring in scorings.items():
            if (scored := background.result(scoring)) is not None:
                scores[name] = f"{f1_of(scored, name):.1%}"
                guessing = scored.guessing and f"{scored.guessing['micro_f1']:.1%}"
                if name == pair.chosen.name and data.corpus.edits.relabel:
                    (key,) = (key for key in scored.values if key.selector == name)
                    accuracy = accuracy_as_they_came(data.change(test=None), *scored.predictions(key))
                    as_they_came = f"{pair.chosen.label} {accuracy:.1%}"
    except InputError as error:
        return {"problem": str(error)}
    if len(scores) < len(scorings) and background.was_cancelled():
        return {"problem": "The cross-validation was cancelled."}
    return {"scores": scores, "guessing": guessing, "asTheyCame": as_they_came}


def _about(pair: Pair) -> list[tuple[str, str]]:
    fef = pair.chosen.spec["fef"]
    scores = (
        (fef_label(fef), FEFS[fef].about)
        if fef in FEFS
        else ("S", "Scores set by hand, as in the paper's example.")
    )
    return [*((side.label, SELECTORS[side.name].about) for side in pair.sides), scores]
