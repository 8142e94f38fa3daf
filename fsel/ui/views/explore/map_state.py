"""What a visitor is looking at on the pick map, and the requests that only the map sends."""

from dataclasses import dataclass
from typing import Any

from fsel.report.panels.parts import Subject
from fsel.study.spec import SETTINGS
from fsel.text.matrix import TermMatrix
from fsel.ui import state
from fsel.ui.views.panel_state import PanelState


@dataclass
class MapState(PanelState):
    """What is open on the map of one corpus."""

    wants_replay: bool = False

    def _apply(self, request: dict[str, Any], matrix: TermMatrix) -> None:
        super()._apply(request, matrix)
        match request["kind"]:
            case "size":
                key = "n_features" if state.spec()["selector"] == "vr" else "rival_features"
                state.visitor().change(**{key: SETTINGS[key].checked(request["n"])})
            case "selector":
                state.visitor().change(selector=SETTINGS["selector"].checked(request["name"]))
            case "replay":
                self.wants_replay = bool(request["wanted"])
            case "add" | "group":
                self.open(None if request.get("list") == "word_list" else Subject("changes"))
