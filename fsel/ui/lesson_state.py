"""A visitor's example in the lesson, with undo. The browser keeps the chapter and the step."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.lesson import link
from fsel.lesson.example import TOY, Example, edited, is_the_toy, note_on
from fsel.registry import GIVEN
from fsel.ui import components
from fsel.visitor.work import UNDO_STEPS

PARAMETERS = ("matrix", "scores")


@dataclass
class Lesson:
    """The example that a visitor is stepping through, and the edits that the browser has sent for it."""

    example: Example = TOY
    history: list[Example] = field(default_factory=list)
    session: str = field(default_factory=lambda: secrets.token_hex(4))
    note: str = ""
    applied: int = 0  # the last of the browser's edits that is done
    opened: int = 0  # counts whole new examples, on which the browser goes to ``chapter``
    chapter: str = "rows"  # also where a link that names none begins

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
                    self._apply(edit)
                except InputError as error:
                    self.note = str(error)

    def _apply(self, edit: dict[str, Any]) -> None:
        before = self.example
        if edit["kind"] == "undo":
            self.example = self.history.pop() if self.history else before
        elif edit["kind"] == "reset":
            self.set(TOY)
        else:
            self.set(edited(before, edit))
            self.note = note_on(edit, before)


def lesson() -> Lesson:
    if "lesson" not in st.session_state:
        st.session_state.lesson = _from_link()
    return st.session_state.lesson


def _from_link() -> Lesson:
    if not any(name in st.query_params for name in (*PARAMETERS, "step")):
        return Lesson(chapter="question")
    try:
        example = link.decode(st.query_params["matrix"]) if "matrix" in st.query_params else TOY
    except InputError as error:
        return Lesson(note=f"{error} This is the paper's example instead.")
    try:
        return Lesson(replace(example, fef=st.query_params.get("scores", GIVEN)))
    except InputError as error:
        return Lesson(
            example, note=f"This link's scores can't be used, so these are the ones set by hand. {error}"
        )


def query() -> dict[str, list[str]]:
    """Write the example as parameters for the URL of every page, so that a reload there loses nothing."""
    example = lesson().example
    matrix = {} if is_the_toy(example) else {"matrix": [link.encode(example)]}
    return matrix | ({} if example.fef == TOY.fef else {"scores": [example.fef]})
