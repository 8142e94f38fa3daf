"""A comparison's verdict and its one chart, which fill in fold by fold."""

from fsel.evaluation.result import Result
from fsel.report.difference_figure import difference_caption, difference_figure
from fsel.ui import components, text


def overview(result: Result, measure: str) -> None:
    text.answer(so_far(result) + result.verdict(measure))
    components.chart(difference_figure(result, measure, "compare"))
    text.caption(difference_caption(result, measure))


def so_far(result: Result) -> str:
    return f"After {len(result.finished)} of {result.n_folds} folds: " if result.is_partial else ""
