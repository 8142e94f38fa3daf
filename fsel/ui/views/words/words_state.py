"""What a visitor is looking at on Words, and the requests that only this page sends."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from fsel.analysis.findings import Finding
from fsel.analysis.keywords.finding import Keywords
from fsel.text.matrix import TermMatrix
from fsel.ui import state
from fsel.ui.views import remedies
from fsel.ui.views.panel_state import PanelState

EACH_CLASS, CONTRAST = "classes", "contrast"
_PARAMETERS = ("class", "against")


@dataclass
class WordsState(PanelState):
    """The view of Words for one corpus, and the two classes of its chart, by name."""

    view: str = EACH_CLASS
    first: str | None = None  # by default the largest class
    second: str | None = None  # by default all the rest
    findings: list[Finding] = field(default_factory=list)  # those that the page was last drawn with

    def __post_init__(self) -> None:
        self.first, self.second = map(st.query_params.get, _PARAMETERS)
        self.view = EACH_CLASS if self.first is None else CONTRAST

    def write_url(self, keywords: Keywords) -> None:
        """Put the chart's classes in the address, so that a reload or a bookmark comes back to it."""
        codes = self.sides(keywords) if self.view == CONTRAST else (None, None)
        for parameter, code in zip(_PARAMETERS, codes, strict=True):
            if code is None:
                st.query_params.pop(parameter, None)
            elif st.query_params.get(parameter) != keywords.grouping.names[code]:
                st.query_params[parameter] = keywords.grouping.names[code]

    def sides(self, keywords: Keywords) -> tuple[int, int | None]:
        """Give the codes of the two classes. With only two classes, the rest goes by its name."""
        names = keywords.grouping.names
        first = names.index(self.first) if self.first in names else int(keywords.counts.sizes.argmax())
        if len(names) == 2:
            return first, 1 - first
        is_other_class = self.second in names and self.second != names[first]
        return first, names.index(str(self.second)) if is_other_class else None

    def _apply(self, request: dict[str, Any], matrix: TermMatrix) -> None:
        super()._apply(request, matrix)
        match request["kind"]:
            case "view":
                self.view = CONTRAST if request["view"] == CONTRAST else EACH_CLASS
                self.open(None)
            case "sides":
                self.first, self.second = request["first"], request["second"]
                self.open(None)
            case "remedy":
                self._apply_remedy(request["finding"], request["remedy"])
            case "effects":
                remedies.want_effects()
            case "strip":
                self.open(None)
                state.visitor().extend("strip_passages", str(request["passage"]))

    def _apply_remedy(self, message: str, words: str) -> None:
        """Apply a remedy that is named by its words, so that a click on one that has gone can't act on another."""
        for finding in self.findings:
            for remedy in finding.remedies:
                if (finding.message, remedy.words) == (message, words):
                    remedies.apply(remedy)

    def _of_the_whole_page(self) -> object:
        return super()._of_the_whole_page(), self.view


def go_to_contrast(first: str, second: str) -> None:
    """Leave another page for the chart of one class against another."""
    state.visitor().change(by=None)
    shown = WordsState.of_this_tab()
    shown.view, shown.first, shown.second = CONTRAST, first, second
    shown.open(None)
    st.switch_page("pages/words.py")
