"""Plotly figures as plain data, which spares the server Plotly's slow import."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fsel.ui import components
from fsel.wording import shortened

Trace = dict[str, Any]


@dataclass(frozen=True)
class Look:
    """Okabe and Ito's colours, each with a marker and a dash so that colour is never the only cue."""

    colour: str
    symbol: str = "circle"
    dash: str = "solid"


BLUE, ORANGE, GREY = Look("#2179bd"), Look("#d55e00", "square", "dash"), Look("#8a8a8a", "x", "dot")
LOOKS = {
    "aloft": BLUE,
    "vr": ORANGE,
    "mfd": Look("#56b4e9", "triangle-up", "dashdot"),
    "class-specific": Look("#cc79a7", "diamond", "longdash"),
    "residual": Look("#009e73", "star", "longdashdot"),
    "l1": Look("#e69f00", "triangle-down", "dashdot"),
}
PERCENT = {"tickformat": ".0%", "hoverformat": ".1%"}
FINE_PERCENT = {"tickformat": ".1~%", "hoverformat": ".1%"}


def look(selector: str) -> Look:
    return LOOKS.get(selector, GREY)


def plain(label: object, most: int = 40) -> str:
    """Plotly renders tags and links in every label."""
    return html.escape(shortened(str(label), most), quote=False)


def values(numbers: Any) -> list[Any]:
    """For JSON, which has neither arrays nor NaN."""
    array = np.round(np.asarray(numbers, float), 5)
    return np.where(np.isfinite(array), array, None).tolist()  # type: ignore[call-overload]


def named_axis(labels: Sequence[object], **more: Any) -> dict[str, Any]:
    """Positions 0, 1, … under these names. Unlike categories, "1987" stays a name and two alike stay apart."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [plain(label, 28) for label in labels],
        "showgrid": False,
        "ticklabeloverflow": "allow",
    } | more


def line(name: str, x: Any, y: Any, style: Look, mode: str = "lines+markers") -> Trace:
    marker = {"color": style.colour, "symbol": style.symbol, "size": 9}
    stroke = {"color": style.colour, "dash": style.dash, "width": 2.5}
    return {
        "type": "scatter",
        "mode": mode,
        "name": plain(name),
        "x": values(x),
        "y": values(y),
        "marker": marker,
        "line": stroke,
    }


def bars(name: str, heights: Any, style: Look, labels: Sequence[object]) -> Trace:
    """One bar at each position of a `named_axis`. All but the blue ones are hatched."""
    marker = {
        "color": style.colour,
        "pattern": {"shape": "" if style.dash == "solid" else "/", "fillmode": "overlay", "solidity": 0.2},
    }
    hover = {"hovertext": [plain(label) for label in labels], "hovertemplate": "%{hovertext}: %{y}"}
    return {
        "type": "bar",
        "name": plain(name),
        "x": list(range(len(labels))),
        "y": values(heights),
        "marker": marker,
    } | hover


def fold_dots(
    name: str, places: Sequence[float], scores: Sequence[np.ndarray], style: Look, width: float
) -> list[Trace]:
    """At each place, a small dot for each fold and a large one for their mean."""
    spread = [
        place + width * ((np.arange(len(folds)) * 0.618) % 1 - 0.5)
        for place, folds in zip(places, scores, strict=True)
    ]
    dots = line(name, np.concatenate(spread), np.concatenate(scores), style, "markers")
    means = line(name, places, [folds.mean() for folds in scores], style, "markers")
    dots["marker"] |= {"size": 6, "opacity": 0.65}
    means["marker"] |= {"size": 14, "line": {"color": "white", "width": 1}}
    shared = {"legendgroup": name}
    return [
        dots | shared | {"showlegend": False, "hovertemplate": "One fold: %{y}"},
        means | shared | {"hovertemplate": "Mean: %{y}"},
    ]


def show(
    name: str,
    description: str,
    traces: Sequence[Trace],
    x: dict[str, Any],
    y: dict[str, Any],
    *,
    height: int = 340,
    on_click: Callable[[], None] | None = None,
) -> None:
    """Draw a chart. ``name`` is its key and its file name, and ``description`` is read to screen readers."""
    axes = {
        key: axis | ({"title": {"text": axis["title"], "standoff": 8}} if "title" in axis else {})
        for key, axis in (("xaxis", x), ("yaxis", y))
    }
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    layout = axes | {
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 30, "b": 8},
        "legend": legend,
        "hovermode": "closest",
    }
    data = {
        "figure": {"data": list(traces), "layout": layout},
        "name": name,
        "description": description,
        "clickable": bool(on_click),
    }
    components.mount("chart", data, f"chart-{name}", **({"on_point_change": on_click} if on_click else {}))
