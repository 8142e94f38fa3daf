"""What a visitor is looking at on the pick map, and the requests that the map sends."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.report.panels.looking_up import subject_of
from fsel.report.panels.parts import Subject
from fsel.study.counting import with_word
from fsel.study.spec import SETTINGS, CorpusSettings, Spec
from fsel.text.matrix import TermMatrix
from fsel.text.removal import removal_of
from fsel.ui import components, state

_LONGEST_SEARCH = 200


@dataclass
class MapState:
    corpus: str  # the id of its `CorpusState`
    session: str = field(default_factory=lambda: secrets.token_hex(4))
    applied: int = 0  # the last of the browser's requests that is done
    subject: Subject | None = None
    documents: CorpusSettings | None = None  # that a subject's number refers to
    wants_replay: bool = False
    wants_slow_f1: bool = False  # for the subject's Ban and Pin

    def apply(self, requests: Any, matrix: TermMatrix) -> None:
        with suppress(TypeError, KeyError):
            for request in components.new_requests(requests, self.session, self.applied):
                self.applied = request["id"]
                with suppress(InputError):
                    self._apply(request, matrix)

    def _apply(self, request: dict[str, Any], matrix: TermMatrix) -> None:
        match request["kind"]:
            case "open":
                subject = request["subject"]
                self._open(
                    subject
                    and Subject(
                        str(subject["kind"]),
                        str(subject["name"]),
                        subject["within"] and str(subject["within"]),
                    )
                )
            case "search":
                typed = " ".join(str(request["text"])[:_LONGEST_SEARCH].split())
                self._open(subject_of(typed, matrix) if typed else None)
            case "size":
                _resize(SETTINGS["n_features"].checked(request["n"]))
            case "replay":
                self.wants_replay = bool(request["wanted"])
            case "slow-f1":
                self.wants_slow_f1 = True
            case "keep":
                state.change(**removal_of(str(request["word"])[:_LONGEST_SEARCH], matrix).change)
            case "add" | "remove":
                state.adopt(after(request, state.spec(), matrix))
                if request["kind"] == "add":
                    self._open(Subject("changes"))

    def _open(self, subject: Subject | None) -> None:
        self.subject, self.wants_slow_f1 = subject, False


def current() -> MapState:
    own = st.session_state.get("map-state")
    if own is None or own.corpus != state.current().id:
        own = st.session_state["map-state"] = MapState(state.current().id)
    if own.documents != state.spec().corpus:  # they are numbered afresh
        own.documents = state.spec().corpus
        if own.subject and own.subject.kind == "document":
            own.subject = None
    return own


def after(request: dict[str, Any], spec: Spec, matrix: TermMatrix) -> Spec:
    """The settings once a word has been added to the bans or the pins, or removed from them."""
    key, word = "banned" if request["list"] == "banned" else "pinned", str(request["word"])
    if request["kind"] == "add":
        return with_word(spec, matrix, key, word)
    return spec.without(key, word)


def _resize(n: int | None) -> None:
    """Several moves of the slider in a row are one step to undo."""
    own = state.current()
    key = "n_features" if own.spec["selector"] == "vr" else "rival_features"
    if own.earlier and own.earlier[-1].differences(own.spec) == [key]:
        own.undo()
    state.change(**{key: n})
    own.undone = []
