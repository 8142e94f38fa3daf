"""Demšar's critical-difference diagram, as SVG. Its ink is the colour of the text around it."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from fsel.evaluation.friedman import Ranking

_AXIS_WIDTH, _AXIS_Y = 340, 58
_ROW, _BAR_ROW, _LETTER = 24, 10, 8


@dataclass(frozen=True)
class Drawing:
    content: str
    width: int
    height: int
    description: str  # read to screen readers

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(self.description)}" '
            f'width="{self.width}" viewBox="0 0 {self.width} {self.height}" style="max-width: 100%" '
            f'font-family="sans-serif" font-size="14">{self.content}</svg>'
        )


def stacked(drawings: Mapping[str, Drawing]) -> Drawing:
    """Join some drawings one under another, each below its title."""
    parts, top = [], 0
    for title, drawing in drawings.items():
        parts.append(f'<g font-weight="bold">{_text(4, top + 18, title, "start")}</g>')
        parts.append(f'<g transform="translate(0 {top + _ROW})">{drawing.content}</g>')
        top += _ROW + drawing.height
    width = max(drawing.width for drawing in drawings.values())
    description = ". ".join(f"{title}. {drawing.description}" for title, drawing in drawings.items())
    return Drawing("".join(parts), width, top, description)


def rank_diagram(ranking: Ranking, colours: Mapping[str, str]) -> Drawing:
    """Draw each method at its mean rank, with a bar that joins those that can't be told apart.

    The better half of the methods is named on the left.
    """
    ranks, k = ranking.mean_ranks, len(ranking.mean_ranks)
    labels = {name: f"{name} ({rank:.2f})" for name, rank in ranks.items()}
    left = 30 + _LETTER * max(map(len, labels.values()))
    right = left + _AXIS_WIDTH

    def x(rank: float) -> float:
        return left + _AXIS_WIDTH * (rank - 1) / (k - 1)

    parts = [_line([(left, _AXIS_Y), (right, _AXIS_Y)])]
    for tick in range(1, k + 1, 1 + k // 16):
        parts.append(_line([(x(tick), _AXIS_Y - 5), (x(tick), _AXIS_Y)]))
        parts.append(_text(x(tick), _AXIS_Y - 10, str(tick)))
    parts.append(_text(left - 16, _AXIS_Y - 10, "best rank", "end"))
    if ranking.has_enough_corpora:
        end = x(1 + ranking.critical_difference)
        parts.append(_line([(left, 28), (left, 22), (end, 22), (end, 28)]))
        parts.append(_text(left, 15, f"Critical difference: {ranking.critical_difference:.2f}", "start"))
    else:
        parts.append(_text((left + right) / 2, 18, "Too few corpora to tell any methods apart"))

    groups = [group for group in ranking.groups if len(group) > 1]
    first_row = _AXIS_Y + 26 + _BAR_ROW * len(groups)
    on_the_left = (k + 1) // 2
    for place, (name, rank) in enumerate(ranks.items()):
        if place < on_the_left:
            y, edge, beside, anchor = first_row + _ROW * place, left - 10, left - 16, "end"
        else:
            y, edge, beside, anchor = first_row + _ROW * (k - 1 - place), right + 10, right + 16, "start"
        parts.append(_line([(x(rank), _AXIS_Y), (x(rank), y), (edge, y)], colours[name], 2))
        parts.append(_text(beside, y + 5, labels[name], anchor))
    for row, group in enumerate(groups):
        y = _AXIS_Y + 13 + _BAR_ROW * row
        parts.append(_line([(x(ranks[group[0]]) - 5, y), (x(ranks[group[-1]]) + 5, y)], width=4))

    height = first_row + _ROW * (on_the_left - 1) + 14
    return Drawing("".join(parts), right + left, height, f"Mean ranks: {', '.join(labels.values())}")


def _line(points: list[tuple[float, float]], colour: str = "currentColor", width: int = 1) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="currentColor">{escape(words)}</text>'
