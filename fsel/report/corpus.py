"""A corpus as a sentence and a figure."""

from collections import Counter

from fsel.registry import BLUE
from fsel.report.charts import Figure, bars, named_axis
from fsel.text.matrix import TermMatrix
from fsel.wording import counted

MOST_CLASSES = 30


def size_sentence(name: str, matrix: TermMatrix) -> str:
    return (
        f"{name} has {counted(len(matrix.y), 'document')} in {len(matrix.classes)} classes, "
        f"with {counted(len(matrix.terms), 'term')}."
    )


def class_sizes_figure(matrix: TermMatrix) -> Figure:
    names, sizes = zip(*Counter(matrix.sizes).most_common(MOST_CLASSES), strict=True)
    numbers = {"text": [f"{size:,}" for size in sizes], "textangle": 0, "showlegend": False}
    trace = bars("", sizes, BLUE, names) | numbers
    return Figure(
        "classes", "Documents in each class", [trace], named_axis(names), {"title": "Documents"}, 300
    )
