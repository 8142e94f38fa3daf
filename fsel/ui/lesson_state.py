"""A visitor's example in the lesson, with undo. The browser keeps the chapter and the step."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.lesson import link
from fsel.lesson.example import TOY, Example, edited
from fsel.ui import components
from fsel.ui.corpus_state import UNDO_STEPS

PARAMETERS = ("matrix", "scores")


@dataclass
class Lesson:
    example: Example = TOY
    history: list[Example] = field(default_factory=list)
    session: str = field(default_factory=lambda: secrets.token_hex(4))
    note: str = ""
    applied: int = 0  # the last of the browser's edits that is done
    opened: int = 0  # counts whole new examples, on which the browser goes to ``chapter``
    chapter: str = "rows"

    def set(self, example: Example) -> None:
        if example != self.example:
            self.example, self.history = example, [*self.history, self.example][-UNDO_STEPS:]

    def open(self, example: Example, chapter: str, note: str = "") -> None:
        self.set(example)
        self.opened, self.chapter, self.note = self.opened + 1, chapter, note

    def apply(self, edits: Any) -> None:
        with suppress(TypeError, KeyError):
            for edit in components.new_requests(edits, self.session, self.applied):
                self.applied, self.note = edit["id"], ""
                try:
                    if edit["kind"] == "undo":
                        self.example = self.history.pop() if self.history else self.example
                    else:
                        self.set(TOY if edit["kind"] == "reset" else edited(self.example, edit))
                except InputError as error:
                    self.note = str(error)


def lesson() -> Lesson:
    if "lesson" not in st.session_state:
        st.session_state.lesson = own = Lesson()
        try:
            example = link.decode(st.query_params["matrix"]) if "matrix" in st.query_params else TOY
            own.example = replace(example, fef=st.query_params.get("scores", TOY.fef))
        except InputError as error:
            own.note = f"{error} Showing the paper's example instead."
    return st.session_state.lesson


def query() -> dict[str, list[str]]:
    example = lesson().example
    matrix = {} if replace(example, fef=TOY.fef) == TOY else {"matrix": [link.encode(example)]}
    return matrix | ({} if example.fef == TOY.fef else {"scores": [example.fef]})
