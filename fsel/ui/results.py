"""What a visitor's settings give."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import streamlit as st

from fsel.registry import SELECTORS
from fsel.storage.workspace import CURVE
from fsel.study.comparing import run_comparison
from fsel.study.curves import run_curve
from fsel.study.exploration import Exploration, Pair, SelectionSummary, fit_selection
from fsel.study.spec import Spec
from fsel.text.matrix import TermMatrix
from fsel.ui import background, waiting
from fsel.ui.data import Data
from fsel.ui.tasks import Task

T = TypeVar("T")
AT_ONCE_SECONDS = 2  # a shorter run starts without being asked


def comparison_task(matrix: TermMatrix, spec: Spec, title: str = "Comparison", slow: bool = True) -> Task:
    spec = spec.for_comparison()
    return Task(title, spec, partial(run_comparison, matrix, spec), stepwise=True, slow=slow)


def curve_task(current: Data, slow: bool = True) -> Task:
    """A quick curve is drawn again sooner than it is found in the workspace, so only a slow one is kept there."""
    spec = current.spec.for_curve()
    work = partial(run_curve, current.matrix, spec)
    return Task("The curve", spec, work, stepwise=True, slow=slow, kept_as=CURVE if slow else "")


def scoring_task(matrix: TermMatrix, spec: Spec) -> Task:
    """The F1 of a Spec from `Spec.for_scoring_the_selection` or `Spec.for_scoring_the_pair`."""
    return comparison_task(
        matrix, spec, "Cross-validating", any(SELECTORS[name].slow for name in spec.selectors)
    )


def begin_scoring(current: Data) -> None:
    """A quick cross-validation gets under way while the selection and its map are made."""
    task = scoring_task(current.matrix, current.spec.for_scoring_the_pair())
    if not task.slow:
        background.begin(task)


def pair(current: Data) -> Pair:
    own = exploration(current.matrix, current.spec, "own")
    return Pair(own, exploration(current.matrix, current.spec.for_rival(len(own.terms)), "rival"))


def exploration(matrix: TermMatrix, spec: Spec, role: str) -> Exploration:
    """The visitor keeps the last one in each role, and with it all that has been worked out about it."""
    task = _selecting(matrix, spec)
    return last_of(role, task.key, lambda: Exploration(matrix, task.spec, waiting.result(task)))


def last_of(role: str, key: Hashable, compute: Callable[[], T]) -> T:
    kept = st.session_state.setdefault("last-of", {})
    if role not in kept or kept[role][0] != key:
        kept[role] = key, compute()
    return kept[role][1]


def summary(current: Data) -> SelectionSummary:
    scored = waiting.result(scoring_task(current.matrix, current.spec.for_scoring_the_pair()))
    return SelectionSummary.of(exploration(current.matrix, current.spec, "own"), scored)


def summary_when_ready(found: Exploration, spec: Spec) -> SelectionSummary | None:
    scored = background.result(scoring_task(found.matrix, spec.for_scoring_the_pair()))
    return None if scored is None else SelectionSummary.of(found, scored)


def summary_if_known(current: Data) -> SelectionSummary | None:
    tasks = (
        _selecting(current.matrix, current.spec),
        scoring_task(current.matrix, current.spec.for_scoring_the_pair()),
    )
    return summary(current) if all(task.finished_result() is not None for task in tasks) else None


def _selecting(matrix: TermMatrix, spec: Spec) -> Task:
    spec = spec.for_selection()
    method = SELECTORS[spec.selection.selector]
    return Task(
        f"Selecting with {method.label}", spec, partial(fit_selection, matrix, spec), slow=method.slow
    )
