"""The selections that a visitor is looking at, and their F1."""

from typing import Any

from fsel.study import compute
from fsel.study.computation import Computation
from fsel.study.data import Data
from fsel.study.exploration import Exploration, Pair, SelectionSummary
from fsel.ui import background, state, waiting


def exploration(data: Data, role: str = "chosen") -> Exploration:
    """Select the terms. The last selection in each role is kept, with all that has been worked out about it."""
    return state.last_of(role, compute.selection(data).key, lambda: compute.exploration(data, waiting.result))


def pair(data: Data) -> Pair:
    """Select the terms of the selector, and those of its rival."""
    chosen = exploration(data)
    return Pair(chosen, exploration(compute.as_rival(data, chosen), "rival"))


def begin_scoring(data: Data) -> None:
    """Get a quick cross-validation under way, while the selection and its map are made."""
    scoring = compute.pair_score(data)
    if not scoring.is_slow:
        state.watchlist().start("background", scoring)


def summary(data: Data) -> SelectionSummary:
    """Wait for the selection and its F1."""
    scored = waiting.result(compute.pair_score(data))
    return SelectionSummary.of(exploration(data), scored)


def summary_when_ready(data: Data, selection: Exploration) -> SelectionSummary | None:
    """Return a selection's summary, or None while its F1 is being worked out in the background."""
    scored = background.result(compute.pair_score(data))
    return None if scored is None else SelectionSummary.of(selection, scored)


def summary_if_known(data: Data) -> SelectionSummary | None:
    """Return the selection's summary only if that needs no new work."""
    tasks = state.watchlist().tasks
    needed: list[Computation[Any]] = [compute.selection(data), compute.pair_score(data)]
    is_known = all(tasks.finished_result(computation) is not None for computation in needed)
    return summary(data) if is_known else None
