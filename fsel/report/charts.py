"""Plotly figures as plain data, which spares the server Plotly's slow import."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fsel.registry import Look
from fsel.wording import shortened

Trace = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Figure:
    name: str  # its key on a page, and its file name
    description: str  # read to screen readers
    traces: Sequence[Trace]
    x: dict[str, Any]
    y: dict[str, Any]
    height: int = 340
    layout: dict[str, Any] = field(default_factory=dict)  # anything else for Plotly

    def sideways(self, row_height: int = 0) -> "Figure":
        """Turn a figure over a `named_axis` on its side, so that the names read horizontally, from the top down."""
        rows = len(self.x["tickvals"])
        n_bars = sum(trace["type"] == "bar" for trace in self.traces)
        height = 95 + rows * (row_height or 12 + 8 * max(1, n_bars))
        names = self.x | {"range": [rows - 0.5, -0.5]}
        return replace(
            self, traces=[_turned(trace) for trace in self.traces], x=self.y, y=names, height=height
        )

    def _within_100_percent(self, axis: dict[str, Any], along: str) -> dict[str, Any]:
        """Give an axis of percentages a range that fits its values, and ends near 100% at most.

        Left alone, Plotly spreads an axis a whole unit to each side of equal values, and pads it past 100%.
        """
        if "%" not in axis.get("tickformat", "") or "range" in axis:
            return axis
        shown = [
            value
            for trace in self.traces
            if "xaxis" not in trace
            for value in trace[along]
            if value is not None
        ]
        if not shown:
            return axis
        has_bars = any(trace["type"] == "bar" for trace in self.traces)
        least, most = 0 if has_bars else min(shown), max(shown)
        margin = 0.06 * (most - least) or 0.05
        top = min(most, 1) + margin
        return axis | {"range": [0 if has_bars else least - margin, min(top, 1 + 0.03 * (top - least))]}

    def plotly(self) -> dict[str, Any]:
        """Return the figure as the data and the layout that Plotly takes."""
        layout = {
            "xaxis": _titled(self._within_100_percent(self.x, "x")),
            "yaxis": _titled(self._within_100_percent(self.y, "y")),
            "height": self.height,
            "margin": {"l": 8, "r": 8, "t": 30, "b": 8},
            "legend": {"orientation": "h", "x": 0, "y": 1.03, "yanchor": "bottom"},
            "hovermode": "closest",
        }
        return {"data": list(self.traces), "layout": layout | self.layout}


def _turned(trace: Trace) -> Trace:
    turned = trace | {"x": trace["y"], "y": trace["x"], "orientation": "h"}
    if "hovertemplate" in trace:
        turned["hovertemplate"] = trace["hovertemplate"].replace("%{y}", "%{x}")
    return turned


def _titled(axis: dict[str, Any]) -> dict[str, Any]:
    return axis | {"title": {"text": axis["title"], "standoff": 8}} if "title" in axis else axis


# A tick has a decimal only where it needs one. On a narrow axis, whole numbers would read 93%, 93%, 94%.
PERCENT = {"tickformat": ".2~%", "hoverformat": ".1%"}


def plain(label: object, most: int = 40) -> str:
    """Shorten and escape a label, since Plotly renders tags and links in every label."""
    return html.escape(shortened(str(label), most), quote=False)


def values(numbers: Any) -> list[Any]:
    """Turn numbers into a rounded list for JSON, which has neither arrays nor NaN. None stands for NaN."""
    array = np.round(np.asarray(numbers, float), 5)
    return np.where(np.isfinite(array), array, None).tolist()  # type: ignore[call-overload]


def named_axis(labels: Sequence[object], **more: Any) -> dict[str, Any]:
    """Make an axis with these names at the positions 0, 1, 2 and so on.

    Unlike on Plotly's axis of categories, "1987" stays a name, and two names that are alike stay apart.
    """
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [plain(label, 28) for label in labels],
        "showgrid": False,
        "ticklabeloverflow": "allow",
    } | more


def line(name: str, x: Any, y: Any, style: Look, mode: str = "lines+markers", size: int = 9) -> Trace:
    marker = {"color": style.colour, "symbol": style.symbol, "size": size}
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
    """Draw one bar at each position of a `named_axis`. The bars are hatched, unless the style's line is solid."""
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


def count_bars(counts: Sequence[int], style: Look, labels: Sequence[object]) -> Trace:
    """Draw `bars` with each one's number at its end, and no legend."""
    numbers = {"text": [f"{count:,}" for count in counts], "textposition": "outside", "cliponaxis": False}
    return bars("", counts, style, labels) | numbers | {"showlegend": False}


def fold_dots(
    name: str,
    places: Sequence[float],
    scores: Sequence[np.ndarray],
    overall: Sequence[float],
    style: Look,
    width: float,
) -> list[Trace]:
    """Draw at each place a small dot for each fold, and a large one for the score over all of them."""
    spread = [
        place + width * ((np.arange(len(folds)) * 0.618) % 1 - 0.5)
        for place, folds in zip(places, scores, strict=True)
    ]
    dots = line(name, np.concatenate(spread), np.concatenate(scores), style, "markers")
    means = line(name, places, overall, style, "markers")
    dots["marker"] |= {"size": 6, "opacity": 0.65}
    means["marker"] |= {"size": 14, "line": {"color": "white", "width": 1}}
    shared = {"legendgroup": name}
    return [
        dots | shared | {"showlegend": False, "hovertemplate": "One fold: %{y}"},
        means | shared | {"hovertemplate": "All folds: %{y}"},
    ]
