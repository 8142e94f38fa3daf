"""The words that decided a text's label, as a figure."""

from fsel.model.explanation import Explanation
from fsel.registry import BLUE, ORANGE
from fsel.report.charts import Figure, bars, named_axis
from fsel.wording import shortened

MOST_WORDS = 6


def words_figure(explanation: Explanation) -> Figure:
    strongest = sorted(explanation.words, key=lambda word: -abs(explanation.words[word]))[:MOST_WORDS]
    words = [word for word in explanation.words if word in strongest]
    traces = []
    for name, look, sign in ((explanation.label, BLUE, 1), (explanation.runner_up, ORANGE, -1)):
        pushes = [
            explanation.words[word] if sign * explanation.words[word] > 0 else float("nan") for word in words
        ]
        traces.append(bars(f"for {shortened(name, 34)}", pushes, look, words))
    push = {
        "zeroline": True,
        "zerolinecolor": "#8a8a8a",
        "showticklabels": False,
        "hoverformat": "+.2f",
        "showgrid": False,
    }
    description = "How far each word favours the label or the runner-up"
    layout = {
        "barmode": "overlay",
        "showlegend": False,
        "margin": dict.fromkeys("lrtb", 4),
        "height": 10 + 24 * len(words),
    }
    return Figure("deciding-words", description, traces, named_axis(words), push, layout=layout).sideways()
