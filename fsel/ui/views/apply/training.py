"""Training the model while the visitor watches, and the answer: its score, and the score of other sizes."""

from contextlib import suppress
from copy import copy
from functools import partial

import streamlit as st

from fsel.errors import InputError
from fsel.model.building import Trained
from fsel.model.search import Search
from fsel.report import model_sizes
from fsel.report.model import answer, how_it_was_scored
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import components, runs, state, text, waiting
from fsel.ui.views.apply.settings import choose_size

_KIND = "model"


def trained(data: Data) -> Trained | None:
    """Start the search for the model, and return the model once it has ended. Until then, draw the best so far.

    A search that was cancelled gives the model of the folds that it had finished.
    """
    run = runs.offer(_KIND, compute.model_search(data), "Train it again", at_once=True)
    if run is None:
        return None
    if run.job.active:
        runs.watch(_KIND, partial(_draw_so_far, data))
        return None
    if run.job.error:
        raise copy(run.job.error)
    runs.watch(_KIND, lambda search: None)  # which says so if it was cancelled
    if run.job.result is None:
        return None
    try:
        return _built(data, run.job.result)
    except InputError as error:
        if data.spec["find_class"] is None:
            raise
        model = _built(data.change(find_class=None), run.job.result)
        text.warning(str(error))
        return model


def _built(data: Data, search: Search) -> Trained:
    building = compute.model(data, search)
    return state.last_of("model", building.key, lambda: waiting.result(building))


def show_answer(trained: Trained) -> None:
    """Draw the sentence that the page opens with."""
    text.answer(("The best so far: " if trained.search.is_partial else "") + answer(trained.model))


def show_sizes(trained: Trained, *, can_choose: bool = True) -> None:
    """Draw the score against the number of terms. A click on it chooses another size."""
    sentences = [how_it_was_scored(trained.model.held_out)] if trained.model.held_out else []
    if trained.search.trials:
        can_choose &= trained.search.recipe.prunes
        components.chart(
            model_sizes.sizes_figure(trained), partial(_clicked, trained.search) if can_choose else None
        )
        sentences.append(model_sizes.sizes_caption(trained))
        sentences.append("Click the chart for a smaller or a larger model." if can_choose else "")
    text.caption(" ".join([*sentences, *trained.model.notes]))


def _draw_so_far(data: Data, search: Search) -> None:
    """Draw the model of a search that is under way. It may not yet have held out the class that is to be found."""
    building = compute.model(data.change(find_class=None), search)
    with suppress(InputError):  # the finished search will say what is wrong
        so_far = state.last_of("model", building.key, building.result)
        show_answer(so_far)
        with st.columns(2, gap="medium")[0]:
            show_sizes(so_far, can_choose=False)


def _clicked(search: Search) -> None:
    if not (clicked := st.session_state[f"chart-{model_sizes.NAME}"].get("point")) or not search.trials:
        return
    size = min(search.sizes, key=lambda size: abs(size - clicked[0]))
    is_fsels_choice = size == search.sizes[search.trials.choose(None).size_place]
    choose_size(None if is_fsels_choice else size)
