"""Where the lines and words of the curve go in the report's SVG, which prints sharply and needs no script."""

from dataclasses import dataclass, field
from html import unescape
from math import ceil, floor, log10
from typing import NamedTuple

from fsel.report.charts import Figure, Trace

WIDTH, HEIGHT = 720, 320
LEFT, RIGHT, TOP, BOTTOM = 56, 30, 40, 44
_LEGEND_LEFT = 130
_DASHES = {"dash": "8 5", "dot": "2 4", "dashdot": "8 4 2 4", "longdash": "14 5", "longdashdot": "14 4 2 4"}
# A ring's number goes below it, where the small model's name is not.
_BESIDE = {"top left": (-6, -9, "end"), "top center": (0, 22, "middle"), "bottom right": (7, 18, "start")}


class Line(NamedTuple):
    points: str
    colour: str
    dashes: str


class Mark(NamedTuple):
    x: float
    y: float
    colour: str
    is_ring: bool


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: str


@dataclass
class Drawing:
    """The shapes that the template curve.svg draws."""

    description: str
    width: int = WIDTH
    height: int = HEIGHT
    grid: list[str] = field(default_factory=list)  # paths
    lines: list[Line] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def curve_drawing(figure: Figure) -> Drawing:
    """Lay a curve out, with the number of terms on a logarithmic axis."""
    sizes = [max(1, size) for trace in figure.traces for size in trace["x"]]
    scores = [score for trace in figure.traces for score in trace["y"]]
    first, last = floor(log10(min(sizes))), log10(max(sizes)) + 0.05
    step = 0.1 if max(scores) - min(scores) > 0.1 else 0.02  # between the lines of the grid
    lowest = min(round(1 / step) - 1, floor(min(scores) / step))
    highest = max(lowest + 1, ceil(max(scores) / step))

    def x(size: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (log10(max(1, size)) - first) / (last - first), 1)

    def y(score: float) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (highest - score / step) / (highest - lowest), 1)

    drawing = Drawing(figure.description)
    for score in (steps * step for steps in range(lowest, highest + 1)):
        drawing.grid.append(f"M{LEFT} {y(score)}H{WIDTH - RIGHT}")
        drawing.labels.append(Label(LEFT - 6, y(score) + 4, f"{score:.0%}", "end"))
    for size in _ticks(first, last):
        drawing.grid.append(f"M{x(size)} {TOP}V{HEIGHT - BOTTOM}")
        drawing.labels.append(Label(x(size), HEIGHT - BOTTOM + 16, f"{size:,}", "middle"))
    drawing.labels.append(Label(WIDTH / 2, HEIGHT - 6, figure.x["title"], "middle"))
    drawing.labels.append(Label(0, 14, figure.y["title"], "start"))

    in_legend, top = _LEGEND_LEFT, 10
    for trace in figure.traces:
        points = [(x(size), y(score)) for size, score in zip(trace["x"], trace["y"], strict=True)]
        if "text" in trace:
            _add_named_mark(drawing, trace, *points[0])
        else:
            name = unescape(trace["name"])
            if in_legend + 33 + 7 * len(name) > WIDTH:
                in_legend, top = _LEGEND_LEFT, top + 16
            drawing.lines += [_line(trace, points), _line(trace, [(in_legend, top), (in_legend + 28, top)])]
            drawing.labels.append(Label(in_legend + 33, top + 4, name, "start"))
            in_legend += 50 + 7 * len(name)
    return drawing


def _ticks(first: int, last: float) -> list[int]:
    steps = (1,) if last > 2 else (1, 2, 5)
    sizes = (step * 10**power for power in range(first, floor(last) + 1) for step in steps)
    return [size for size in sizes if log10(size) <= last]


def _line(trace: Trace, points: list[tuple[float, float]]) -> Line:
    path = " ".join(f"{x},{y}" for x, y in points)
    return Line(path, trace["line"]["color"], _DASHES.get(trace["line"]["dash"], "none"))


def _add_named_mark(drawing: Drawing, trace: Trace, x: float, y: float) -> None:
    drawing.marks.append(Mark(x, y, trace["marker"]["color"], trace["marker"]["symbol"] == "circle-open"))
    right, down, anchor = _BESIDE[trace["textposition"]]
    drawing.labels.append(Label(x + right, y + down, trace["text"][0], anchor))
