"""Findings about a corpus, each with the buttons of its remedies."""

import streamlit as st

from fsel.analysis.findings import Finding, Remedy
from fsel.errors import InputError
from fsel.study.data import Data
from fsel.study.remedies import model_score
from fsel.study.spec import Spec
from fsel.ui import background, state, text, widgets
from fsel.visitor.setup import Setup
from fsel.wording import percent

_WITH_EFFECTS = ("stand-ins", "boilerplate")  # the kinds whose remedies are shown with the model's score
_UNASKED_SECONDS = 15  # a model that takes longer is scored only on request
_QUOTED_IN_BRIEF = 200  # characters
_WANTS_EFFECTS = "wants-effects-of"


def card(data: Data, finding: Finding, *, is_brief: bool = False) -> None:
    """Draw a finding in a box. A brief one has no examples, and folds long quotations away.

    It must be drawn in a `background.section`.
    """
    folds_quotations = is_brief and sum(map(len, finding.quotations)) > _QUOTED_IN_BRIEF
    with st.container(border=True, gap="xsmall", key=f"finding-{_name_of(finding)}"):
        st.markdown(text.literal(finding.message))
        if finding.quotations and not folds_quotations:
            _quotations(finding)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            has_effects = finding.kind in _WITH_EFFECTS and _wants_effects(data)
            for number, remedy in enumerate(finding.remedies):
                _button(
                    remedy,
                    f"remedy-{_name_of(finding)}-{number}",
                    _effect(data, remedy) if has_effects else "",
                )
            if finding.kind in _WITH_EFFECTS and not has_effects:
                _offer_effects(data, finding)
            if folds_quotations:
                with st.popover("Read"), st.container(width=620):
                    _quotations(finding)
            if finding.rows and not is_brief:
                with st.popover("Examples"), st.container(width=620):
                    widgets.documents(data.matrix, finding.rows, height=300)


def _name_of(finding: Finding) -> str:
    """Name a finding for the keys of its widgets. There may be one about stand-ins for each column."""
    return f"{finding.kind}-{abs(hash(finding.message))}" if finding.kind == "stand-ins" else finding.kind


def _quotations(finding: Finding) -> None:
    widgets.quotes(("", [f"“{quotation}”"]) for quotation in finding.quotations)


def _button(remedy: Remedy, key: str, effect: str) -> None:
    if not remedy.change:
        st.caption(f"{remedy.words}.")
        return
    is_applied = remedy.is_in(state.spec())
    if st.button(text.literal(remedy.words) + " ✓" * is_applied, key=key, disabled=is_applied):
        state.visitor().change(**remedy.added_to(state.spec()))
        st.rerun()
    if effect:
        st.caption(effect, width="content")


def _wants_effects(data: Data) -> bool:
    is_quick = model_score(data, _as_on_apply(data)).estimate() <= _UNASKED_SECONDS
    return is_quick or st.session_state.get(_WANTS_EFFECTS) == data.spec.corpus


def _offer_effects(data: Data, finding: Finding) -> None:
    def want() -> None:
        st.session_state[_WANTS_EFFECTS] = data.spec.corpus

    st.button(
        "Show the effect on the model", key=f"effects-{_name_of(finding)}", on_click=want, type="tertiary"
    )


def _effect(data: Data, remedy: Remedy) -> str:
    """Give the accuracy of Apply's model without a remedy and with it."""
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
    """Give the settings in force. A test set that has not been read gives way to folds."""
    return state.spec() if data.test else state.spec().change(test=None)
