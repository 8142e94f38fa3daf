"""The remedies of a finding as things to click, each with what it would do to the model's score."""

import streamlit as st

from fsel.analysis.findings import Finding, Remedy
from fsel.errors import InputError
from fsel.study.data import Data
from fsel.study.remedies import model_score
from fsel.study.spec import Spec
from fsel.ui import background, messages, state
from fsel.visitor.setup import Setup
from fsel.wording import percent

SHOW_EFFECTS = "Show the effect on the model"
_WITH_EFFECTS = ("stand-ins", "boilerplate")  # the kinds of finding whose remedies are shown with a score
_UNASKED_SECONDS = 15  # a model that takes longer is scored only on request
_WANTED_FOR = "wants-effects-on"


def label(remedy: Remedy) -> str:
    """Write a remedy for its button, with a tick if it is in force."""
    return f"{remedy.words} ✓" if remedy.is_in(state.spec()) else remedy.words


def apply(remedy: Remedy) -> None:
    """Put a remedy in force. Say so if that ends another way of testing, which these pages don't show."""
    way = state.spec().way_to_hold_out
    state.visitor().change(**remedy.added_to(state.spec()))
    if way not in (None, state.spec().way_to_hold_out):
        messages.tell(
            "This replaces what you had chosen under “Test on”. Undo brings that back, and so does that menu."
        )


def effects_wait_for_a_click(data: Data, finding: Finding) -> bool:
    """Tell whether a finding's remedies have effects to show, which take too long to work out unasked."""
    if finding.kind not in _WITH_EFFECTS or st.session_state.get(_WANTED_FOR) == state.spec().corpus:
        return False
    return model_score(data, _as_on_apply(data)).estimate() > _UNASKED_SECONDS


def want_effects() -> None:
    st.session_state[_WANTED_FOR] = state.spec().corpus


def effects(data: Data, finding: Finding) -> list[str]:
    """Say what each remedy does to the accuracy of Apply's model, as far as that is known. It may be "".

    This must be called in a `background.section`.
    """
    if finding.kind not in _WITH_EFFECTS or effects_wait_for_a_click(data, finding):
        return [""] * len(finding.remedies)
    return [_effect(data, remedy) for remedy in finding.remedies]


def _effect(data: Data, remedy: Remedy) -> str:
    now = _as_on_apply(data)
    without, with_it = now, Setup(now).change(**remedy.added_to(now)).spec
    if remedy.is_in(now):
        without, with_it = now.change(**remedy.taken_from(now)), now
    try:
        scores = [background.result(model_score(data, spec), urgent=False) for spec in (without, with_it)]
    except InputError:  # Apply says why this model can't be scored
        return ""
    if None in scores and background.was_cancelled():
        return ""
    before, after = (percent(score.accuracy) if score else "…" for score in scores)
    return f"Model's accuracy: {before} → {after}"


def _as_on_apply(data: Data) -> Spec:
    """Give the settings in force. A test set that could not be read gives way to folds."""
    return state.spec() if data.test else state.spec().change(test=None)
