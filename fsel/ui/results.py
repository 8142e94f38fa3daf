"""The selections that a visitor is looking at, and their scores. Also the small model, if a page can do without."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fsel.errors import InputError
from fsel.model.building import Trained
from fsel.model.search import Search
from fsel.study import compute
from fsel.study.computation import Computation, Runner
from fsel.study.data import Data, for_model
from fsel.study.exploration import Exploration, Pair, SelectionSummary
from fsel.study.sections import SMALL_MODEL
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
    """Wait for the selection and its score."""
    scored = waiting.result(compute.pair_score(data))
    return SelectionSummary.of(exploration(data), scored)


def summary_when_ready(data: Data, selection: Exploration) -> SelectionSummary | None:
    """Return a selection's summary, or None while its score is being worked out in the background."""
    scored = background.result(compute.pair_score(data))
    return None if scored is None else SelectionSummary.of(selection, scored)


def summary_if_known(data: Data) -> SelectionSummary | None:
    """Return the selection's summary only if that needs no new work."""
    tasks = state.watchlist().tasks
    needed: list[Computation[Any]] = [compute.selection(data), compute.pair_score(data)]
    is_known = all(tasks.finished_result(computation) is not None for computation in needed)
    return summary(data) if is_known else None


def model_search_if_known(data: Data) -> Search | None:
    """Return the search for the model only if that needs no new work."""
    run = _without_waiting(state.watchlist().tasks.finished_result)
    with suppress(_NotYet, InputError):
        return run(compute.model_search(for_model(data, run)))
    return None


def small_model_when_ready(data: Data) -> Trained | None:
    """Return the best small model, or None while it is trained in the background or if it can't be scored."""
    run = _without_waiting(lambda computation: background.result(computation, urgent=False))
    with suppress(_NotYet, InputError):
        model_data = for_model(data.change(model=SMALL_MODEL, find_class=None), run)
        trained = run(compute.model(model_data, run(compute.model_search(model_data))))
        return trained if trained.on_folds else None
    return None


class _NotYet(Exception):
    """Raised where one of a chain of computations has no result yet."""


def _without_waiting(look: Callable[[Computation[Any]], Any]) -> Runner:
    """Make a runner that looks for each result, and raises `_NotYet` if there is none."""

    def run(computation: Computation[Any]) -> Any:
        if (result := look(computation)) is None:
            raise _NotYet
        return result

    return run
