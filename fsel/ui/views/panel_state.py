"""What is open in a page's side panel, and the requests that the browser sends about it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

import streamlit as st

from fsel.report.panels.looking_up import subject_of
from fsel.report.panels.parts import Subject
from fsel.study.sections import CorpusSettings
from fsel.text.matrix import TermMatrix
from fsel.text.removal import removal_of
from fsel.ui import components, messages, state
from fsel.ui.views.banning import settings_after

LONGEST_SEARCH = 200
_STEPS_BACK = 20


@dataclass
class PanelState:
    """What is open in the panel for one corpus. A page adds its own requests in `_apply`."""

    corpus: str
    session: str = field(default_factory=lambda: secrets.token_hex(4))
    applied: int = 0  # the last of the browser's requests that is done
    subject: Subject | None = None
    trail: list[Subject] = field(default_factory=list)  # the subjects that led to it
    documents: CorpusSettings | None = None  # that a subject's number refers to
    wants_slow_score: bool = False  # for the subject's Ban and Pin

    @classmethod
    def of_this_tab(cls) -> Self:
        """Return the state for the open corpus. Another corpus begins with nothing open."""
        spec, shown = state.spec(), st.session_state.get(cls.__name__)
        if shown is None or shown.corpus != spec["corpus"]:
            shown = st.session_state[cls.__name__] = cls(spec["corpus"])
        if shown.documents != spec.corpus:  # they are numbered afresh
            shown.documents, shown.trail = spec.corpus, []
            if shown.subject and shown.subject.kind == "document":
                shown.subject = None
        return shown

    def for_the_browser(self) -> dict[str, Any]:
        return {"session": self.session, "applied": self.applied, "canGoBack": bool(self.trail)}

    def listener(self, key: str, matrix: TermMatrix) -> Callable[[], None]:
        """Make the callback for the component with this key. A change of settings runs the whole page again."""

        def on_requests() -> None:
            before = self._of_the_whole_page()
            with suppress(TypeError, KeyError, ValueError):
                for request in components.new_requests(
                    st.session_state[key].get("requests"), self.session, self.applied
                ):
                    self.applied = request["id"]
                    with messages.telling_errors():
                        self._apply(request, matrix)
            if self._of_the_whole_page() != before or messages.are_waiting():
                st.rerun()

        return on_requests

    def _of_the_whole_page(self) -> object:
        """Give what the rest of the page depends on, outside the component."""
        return state.spec()

    def open(self, subject: Subject | None) -> None:
        if subject is None:
            self.trail = []
        elif self.subject and self.subject != subject:
            self.trail = [*self.trail, self.subject][-_STEPS_BACK:]
        self.subject, self.wants_slow_score = subject, False

    def _apply(self, request: dict[str, Any], matrix: TermMatrix) -> None:
        match request["kind"]:
            case "open":
                self.open(request["subject"] and _subject(request["subject"]))
            case "back" if self.trail:
                self.subject, self.wants_slow_score = self.trail.pop(), False
            case "search":
                typed = " ".join(str(request["text"])[:LONGEST_SEARCH].split())
                self.open(subject_of(typed, matrix) if typed else None)
            case "slow-score":
                self.wants_slow_score = True
            case "keep":
                state.visitor().change(**removal_of(str(request["word"])[:LONGEST_SEARCH], matrix).change)
            case "add" | "remove":
                state.visitor().change(**settings_after(request, state.spec(), matrix))
            case "group":
                state.visitor().change(**settings_after(request, state.spec(), matrix))
                self.open(Subject("word", str(request["name"])))


def _subject(sent: dict[str, Any]) -> Subject:
    within = sent["within"] and str(sent["within"])
    return Subject(str(sent["kind"]), str(sent["name"]), within, int(sent.get("page") or 0))
