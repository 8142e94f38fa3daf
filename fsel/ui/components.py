"""The parts that the browser draws. Their scripts are plain files, joined here in order, with no build step."""

import json
import time
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from fsel.report.charts import Figure
from fsel.ui import state

_MAP_ROWS = [f"pick_map/{name}.js" for name in ("sentences", "tiles", "rows")]
_PANEL = [f"panel/{name}.js" for name in ("requests", "series", "panel")]
_WORDS = [f"words/{name}.js" for name in ("classes", "contrast", "words")]
_PICK_MAP = [f"pick_map/{name}.js" for name in ("ranks", "slider", "replay", "layout", "map")]
_LESSON = [
    f"lesson/{name}.js"
    for name in ("board", "panels", "opening", "ending", "fitting", "place", "bars", "lesson")
]
_REVIEW_STYLES = ["base.css", "review/review.css"]
_PARTS = {  # scripts and styles
    "lesson": (
        ["dom.js", "text.js", "player.js", "plotly.js", *_MAP_ROWS, *_LESSON],
        ["base.css", "pick_map/rows.css", "lesson/lesson.css"],
    ),
    "pick_map": (
        ["dom.js", "text.js", "player.js", *_PANEL, *_MAP_ROWS, *_PICK_MAP],
        ["base.css", "pick_map/rows.css", "pick_map/map.css", "panel/panel.css"],
    ),
    "words": (["dom.js", "text.js", *_PANEL, *_WORDS], ["base.css", "words/words.css", "panel/panel.css"]),
    "review": (["dom.js", "panel/requests.js", "review/card.js", "review/review.js"], _REVIEW_STYLES),
    "mistakes": (["dom.js", "review/card.js", "review/mistakes.js"], _REVIEW_STYLES),
    "chart": (["plotly.js", "chart.js"], []),
}


@cache
def static(*names: str) -> str:
    return "\n".join((files("fsel.ui") / "static" / name).read_text(encoding="utf-8") for name in names)


def mount(name: str, data: dict[str, Any], key: str, **callbacks: Any) -> Any:
    """Draw one of the parts with its data, and return what it has sent back."""
    scripts, styles = _PARTS[name]
    component = st.components.v2.component(
        f"fsel_{name}",
        js=static(*scripts, "entry.js"),
        css=static(*styles) or None,
        isolate_styles=name != "chart",  # Plotly puts its styles in the document
    )
    # Data travels as bytes: given a dict, Streamlit imports pandas to look for tables in it, which slows the launch.
    content = json.dumps(data)
    changed_at = state.last_of(f"stamp of {key}", hash(content), time.time)
    stamped = f"[{changed_at}, {content}]"
    return component(data=stamped.encode(), key=key, **callbacks)


def new_requests(message: Any, session: str, applied: int) -> list[Any]:
    """List a component's requests that are not yet applied. It resends each until it is confirmed, so none is lost."""
    sent = message["pending"] if message["session"] == session else []
    return [request for request in sent if request["id"] > applied]


def chart(figure: Figure, on_click: Callable[[], None] | None = None) -> None:
    data = {
        "figure": figure.plotly(),
        "name": figure.name,
        "description": figure.description,
        "clickable": bool(on_click),
    }
    callbacks = {"on_point_change": on_click} if on_click else {}
    mount("chart", data, f"chart-{figure.name}", **callbacks)


def standalone_lesson(story: dict[str, Any]) -> str:
    """Write the story as one HTML file that needs no server."""
    data = json.dumps({"story": story, "standalone": True, "chapter": story["frames"][0]["chapter"]})
    scripts, styles = _PARTS["lesson"]
    page = (
        static("lesson/standalone.html")
        .replace("/* styles */", static(*styles))
        .replace("/* scripts */", static(*scripts))
    )
    return page.replace("{/* data */}", data.replace("<", "\\u003c"))
