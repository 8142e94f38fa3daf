"""The curve's `Figure` as SVG, which prints sharply and needs no script."""

from html import escape, unescape
from math import ceil, floor, log10

from fsel.report.charts import Figure, Trace

WIDTH, HEIGHT = 720, 320
LEFT, RIGHT, TOP, BOTTOM = 56, 30, 40, 44
_DASHES = {"dash": "8 5", "dot": "2 4", "dashdot": "8 4 2 4", "longdash": "14 5", "longdashdot": "14 4 2 4"}
_BESIDE = {"top left": (-6, -9, "end"), "top center": (0, -11, "middle"), "bottom right": (7, 18, "start")}


def curve_svg(figure: Figure) -> str:
    sizes = [max(1, size) for trace in figure.traces for size in trace["x"]]
    scores = [score for trace in figure.traces for score in trace["y"]]
    first, last = floor(log10(min(sizes))), log10(max(sizes)) + 0.05
    lowest = min(9, floor(10 * min(scores)))
    highest = max(lowest + 1, ceil(10 * max(scores)))

    def x(size: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (log10(max(1, size)) - first) / (last - first), 1)

    def y(score: float) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (highest - 10 * score) / (highest - lowest), 1)

    parts = []
    for score in (tenths / 10 for tenths in range(lowest, highest + 1)):
        parts.append(f'<path class="grid" d="M{LEFT} {y(score)}H{WIDTH - RIGHT}"/>')
        parts.append(_text(LEFT - 6, y(score) + 4, f"{score:.0%}", "end"))
    for size in _ticks(first, last):
        parts.append(f'<path class="grid" d="M{x(size)} {TOP}V{HEIGHT - BOTTOM}"/>')
        parts.append(_text(x(size), HEIGHT - BOTTOM + 16, f"{size:,}", "middle"))
    parts.append(_text(WIDTH / 2, HEIGHT - 6, figure.x["title"], "middle"))
    parts.append(_text(0, 14, figure.y["title"], "start"))

    in_legend = 130
    for trace in figure.traces:
        points = [(x(size), y(score)) for size, score in zip(trace["x"], trace["y"], strict=True)]
        if "text" in trace:
            parts += _named_mark(trace, *points[0])
        else:
            name = unescape(trace["name"])
            parts += [_line(trace, points), _line(trace, [(in_legend, 10), (in_legend + 28, 10)])]
            parts.append(_text(in_legend + 33, 14, name, "start"))
            in_legend += 50 + 7 * len(name)
    label = escape(figure.description)
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}">{"".join(parts)}</svg>'


def _ticks(first: int, last: float) -> list[int]:
    steps = (1,) if last > 2 else (1, 2, 5)
    sizes = (step * 10**power for power in range(first, floor(last) + 1) for step in steps)
    return [size for size in sizes if log10(size) <= last]


def _line(trace: Trace, points: list[tuple[float, float]]) -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    stroke = (
        f'stroke="{trace["line"]["color"]}" stroke-dasharray="{_DASHES.get(trace["line"]["dash"], "none")}"'
    )
    return f'<polyline points="{path}" fill="none" stroke-width="2.5" {stroke}/>'


def _named_mark(trace: Trace, x: float, y: float) -> list[str]:
    colour, is_ring = trace["marker"]["color"], trace["marker"]["symbol"] == "circle-open"
    fill = "none" if is_ring else colour
    mark = f'<circle cx="{x}" cy="{y}" r="6" fill="{fill}" stroke="{colour}" stroke-width="2"/>'
    right, down, anchor = _BESIDE[trace["textposition"]]
    return [mark, _text(x + right, y + down, trace["text"][0], anchor)]


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'
