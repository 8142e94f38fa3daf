"""What a visitor's settings give."""

from functools import partial

from fsel.registry import SELECTORS
from fsel.study.comparing import run_comparison
from fsel.study.exploration import Exploration, SelectionSummary, fit_selection
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix
from fsel.ui import waiting
from fsel.ui.data import Data
from fsel.ui.tasks import Task


def comparison_task(matrix: TermMatrix, spec: Spec, title: str = "Comparison", slow: bool = True) -> Task:
    spec = spec.for_comparison()
    return Task(title, spec, partial(run_comparison, matrix, spec), stepwise=True, slow=slow)


def exploration(current: Data) -> Exploration:
    return Exploration(current.matrix, current.spec.for_selection(), waiting.result(_selecting(current)))


def summary(current: Data) -> SelectionSummary:
    return SelectionSummary.of(exploration(current), waiting.result(_scoring(current)))


def summary_if_known(current: Data) -> SelectionSummary | None:
    jobs = (_selecting(current).find(), _scoring(current).find())
    return summary(current) if all(job and job.state == "done" for job in jobs) else None


def _selecting(current: Data) -> Task:
    spec = current.spec.for_selection()
    method = SELECTORS[spec.selection.selector]
    return Task(
        f"Selecting with {method.label}", spec, partial(fit_selection, current.matrix, spec), slow=method.slow
    )


def _scoring(current: Data) -> Task:
    slow = SELECTORS[current.spec.selection.selector].slow
    return comparison_task(current.matrix, current.spec.for_scoring_the_selection(), "Cross-validating", slow)
