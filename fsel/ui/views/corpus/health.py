"""The findings about a corpus, each with the buttons of its remedies."""

import streamlit as st

from fsel.analysis.findings import Finding, Remedy
from fsel.analysis.health import NOTHING_FOUND
from fsel.analysis.keywords.trust import check_trust
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import background, keywords, loading, state, text, waiting, widgets
from fsel.ui.views import remedies


def show(data: Data) -> None:
    """Draw the findings. Boilerplate comes once the phrases are counted, which a large corpus leaves to Words."""
    data = data.change(by=None)
    faults, found = waiting.result(compute.health(data)), keywords.so_far(data)
    if doubts := check_trust(found):
        data = loading.with_test_set_if_possible(data)
    st.markdown("**Health**" if faults or doubts else f"**Health.** {NOTHING_FOUND}")
    with background.section():
        if not data.is_large and keywords.count_phrases_in_background(data, found):
            st.rerun()
        for finding in (*faults, *doubts):
            _card(data, finding)


def _card(data: Data, finding: Finding) -> None:
    name = f"{finding.kind}-{abs(hash(finding.message))}"  # there may be stand-ins for several columns
    with st.container(border=True, gap="xsmall"):
        st.markdown(text.literal(finding.message))
        if finding.quotations:
            widgets.quotes(("", [f"“{quotation}”"]) for quotation in finding.quotations)
        with st.container(horizontal=True, vertical_alignment="center"):
            for remedy, effect in zip(finding.remedies, remedies.effects(data, finding), strict=True):
                _remedy(remedy, effect, f"remedy-{name}-{'-'.join(remedy.change)}")
            if remedies.effects_wait_for_a_click(data, finding):
                st.button(
                    remedies.SHOW_EFFECTS,
                    key=f"effects-{name}",
                    on_click=remedies.want_effects,
                    type="tertiary",
                )
            if finding.rows:
                with st.popover("Examples"), st.container(width=620):
                    widgets.documents(data.matrix, finding.rows, name, height=300)


def _remedy(remedy: Remedy, effect: str, key: str) -> None:
    if not remedy.change:
        st.caption(f"{remedy.words}.")
        return
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        label, is_applied = text.literal(remedies.label(remedy)), remedy.is_in(state.spec())
        st.button(label, key=key, disabled=is_applied, on_click=remedies.apply, args=[remedy])
        if effect:
            st.caption(effect, width="content")
