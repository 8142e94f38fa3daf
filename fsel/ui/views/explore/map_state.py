"""What a visitor is looking at on the pick map, and the requests that the map sends."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from fsel.errors import InputError
from fsel.report.panels.looking_up import subject_of
from fsel.report.panels.parts import Subject
from fsel.study.data import with_word
from fsel.study.sections import CorpusSettings
from fsel.study.spec import SETTINGS, Spec
from fsel.text.matrix import TermMatrix
from fsel.text.removal import removal_of
from fsel.ui import components, state

_LONGEST_SEARCH = 200


@dataclass
class MapState:
    """What is open on the map of one corpus."""

    corpus: str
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
                key = "n_features" if state.spec()["selector"] == "vr" else "rival_features"
                state.visitor().change(**{key: SETTINGS[key].checked(request["n"])})
            case "replay":
                self.wants_replay = bool(request["wanted"])
            case "slow-f1":
                self.wants_slow_f1 = True
            case "keep":
                state.visitor().change(**removal_of(str(request["word"])[:_LONGEST_SEARCH], matrix).change)
            case "add" | "remove":
                state.visitor().change(**after(request, state.spec(), matrix))
                if request["kind"] == "add":
                    self._open(Subject("changes"))

    def _open(self, subject: Subject | None) -> None:
        self.subject, self.wants_slow_f1 = subject, False


def of_this_tab() -> MapState:
    """Return the state of the open corpus's map. Another corpus begins with nothing open."""
    spec, shown = state.spec(), st.session_state.get("map-state")
    if shown is None or shown.corpus != spec["corpus"]:
        shown = st.session_state["map-state"] = MapState(spec["corpus"])
    if shown.documents != spec.corpus:  # they are numbered afresh
        shown.documents = spec.corpus
        if shown.subject and shown.subject.kind == "document":
            shown.subject = None
    return shown


def after(request: dict[str, Any], spec: Spec, matrix: TermMatrix) -> dict[str, Any]:
    """Work out the lists "banned" and "pinned" once a request has added a word to one, or removed it."""
    key, word = "banned" if request["list"] == "banned" else "pinned", str(request["word"])
    changed = with_word(spec, matrix, key, word) if request["kind"] == "add" else spec.without(key, word)
    return {name: changed[name] for name in ("banned", "pinned")}
