"""The body of Words: what not to trust, the words of each class or the chart of two, and the panel beside them."""

from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from fsel.analysis.findings import Finding
from fsel.analysis.keywords.candidates import TOO_MUCH_TEXT
from fsel.analysis.keywords.finding import Keywords
from fsel.analysis.keywords.trust import check_trust
from fsel.report.keywords import sentences
from fsel.report.keywords.contrast import contrast
from fsel.report.keywords.listing import Listing
from fsel.report.keywords.overview import overview
from fsel.report.keywords.tables import contrast_table, download_table
from fsel.report.panels.parts import Action, Subject
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import background, components, keywords, loading, state, widgets
from fsel.ui.views import remedies
from fsel.ui.views.words import words_panel
from fsel.ui.views.words.words_state import CONTRAST, WordsState

_KEY = "words"
_FINDINGS_IN_SIGHT = 2  # Corpus has them all


def show(data: Data, found: Keywords) -> None:
    """Draw the keywords, without the banned words."""
    shown, banned = WordsState.of_this_tab(), data.spec["banned"]
    listing = state.last_of("listing", (found, banned), partial(Listing, found, banned))
    shown.findings = check_trust(found) if found.grouping.column is None else []
    if shown.findings:
        data = loading.with_test_set_if_possible(data)
    _draw(data, listing, sentences.drift(found))
    _downloads(data, found, shown)


@st.fragment
def _draw(data: Data, listing: Listing, drift: str) -> None:
    """Send the browser its content. A click on a word or a class runs this again, and not the whole page."""
    shown, found = WordsState.of_this_tab(), listing.keywords
    first, second = shown.sides(found)
    with background.section():
        if keywords.count_phrases_in_background(data, found):
            st.rerun()
        content = shown.for_the_browser() | _view(listing, shown.view, first, second)
        content["findings"] = [_finding(data, finding) for finding in shown.findings[:_FINDINGS_IN_SIGHT]]
        content["drift"] = drift
        subject = shown.subject or _usual_subject(found, shown.view, first)
        content["panel"] = subject and asdict(words_panel.panel(data, listing, subject))
        content["canClose"] = shown.subject is not None
        components.mount("words", content, _KEY, on_requests_change=shown.listener(_KEY, data.matrix))
    shown.write_url(found)


def _finding(data: Data, finding: Finding) -> dict[str, Any]:
    """Describe a finding with its buttons. A remedy that is in force has no request."""
    actions = []
    for remedy, effect in zip(finding.remedies, remedies.effects(data, finding), strict=True):
        request = {"kind": "remedy", "finding": finding.message, "remedy": remedy.words}
        actions.append(Action(remedies.label(remedy), {} if remedy.is_in(state.spec()) else request, effect))
    if remedies.effects_wait_for_a_click(data, finding):
        actions.append(Action(remedies.SHOW_EFFECTS, {"kind": "effects"}))
    return {
        "message": finding.message,
        "quotations": finding.quotations,
        "actions": list(map(asdict, actions)),
    }


def _view(listing: Listing, view: str, first: int, second: int | None) -> dict[str, Any]:
    """Give the content of one of the two views, with the sentence that the page opens with."""
    found = listing.keywords
    noun, _ = sentences.nouns(found)
    shared = {"view": view, "noun": noun, "names": found.grouping.names, "first": first, "second": second}
    if view == CONTRAST:
        return shared | state.last_of(
            "view", (listing, first, second), partial(contrast, listing, first, second)
        )
    return shared | state.last_of("view", listing, partial(overview, listing))


def _usual_subject(found: Keywords, view: str, first: int) -> Subject | None:
    """Give what the panel shows until something is clicked. The chart takes its room."""
    return None if view == CONTRAST else Subject("class", found.grouping.names[first])


def _downloads(data: Data, found: Keywords, shown: WordsState) -> None:
    """Draw the buttons for the tables. They are made at the click, for whichever classes are then chosen."""
    rules = compute.rules(data, found)
    with st.container(key="words-tools", horizontal=True, vertical_alignment="center"):
        widgets.csv_button(
            "All the words, with their counts (CSV)",
            "keywords",
            lambda: download_table(found, rules.result()),
        )
        if shown.view == CONTRAST:
            widgets.csv_button(
                "This chart's words (CSV)", "contrast", lambda: contrast_table(found, *shown.sides(found))
            )
        if found.candidates.awaits_phrases:
            st.caption("These are single words. Phrases follow once they are counted.", width="content")
        if found.candidates.has_too_much_text:
            st.caption(TOO_MUCH_TEXT, width="content")
        if len(shown.findings) > _FINDINGS_IN_SIGHT:
            st.page_link("pages/corpus.py", label=f"Corpus has all {len(shown.findings)} findings →")
