"""A comparison's mistakes: which classes are confused, their documents, and what can be done about it."""

from dataclasses import asdict

import numpy as np
import streamlit as st

from fsel.errors import InputError
from fsel.evaluation.keys import Key
from fsel.evaluation.result import Result
from fsel.report import comparison_figures as figures
from fsel.report.review.cards import card
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import components, controls, messages, waiting, widgets
from fsel.ui.views.corpus import classes
from fsel.ui.views.corpus.review import go_to_review
from fsel.ui.views.words.words_state import go_to_contrast
from fsel.wording import counted

_MOST_PAIRS = 2_000  # in the menu of mistakes
_IN_A_PAGE = 3


def show(data: Data, result: Result, key: Key) -> None:
    """Draw the confusion of one candidate, and the documents of the mistake that is chosen in it."""
    matrix, names = data.scored_matrix, data.scored_matrix.classes
    counts = figures.confusion_of(matrix, result, key)
    pairs = figures.confused_pairs(counts)
    is_matrix = len(names) <= figures.MOST_IN_MATRIX
    chosen_key = f"cell-{compute.split(data).spec.key}"

    def choose(cell: tuple[int, int]) -> None:
        st.session_state[chosen_key] = cell

    def clicked() -> None:
        if point := st.session_state["chart-confusion"].get("point"):
            choose((int(point[1]), int(point[0])) if is_matrix else pairs[int(point[1])])

    def described(cell: tuple[int, int]) -> str:
        outcome = "classified rightly" if cell[0] == cell[1] else f"taken for {names[cell[1]]}"
        return f"{names[cell[0]]} {outcome}: {counted(counts[cell], 'document')}"

    left, right = st.columns(2)
    with left:
        if is_matrix:
            components.chart(figures.confusion_figure(matrix, counts), on_click=clicked)
            st.caption("All the held-out documents together.")
        elif pairs:
            components.chart(figures.confused_pairs_figure(matrix, counts, key), on_click=clicked)
            st.caption(
                f"True class → predicted class: the commonest of {counted(len(pairs), 'kind')} of mistake."
            )
    with right:
        if not pairs:
            st.markdown("No document was misclassified.")
        chosen = st.session_state.get(chosen_key) or next(iter(pairs), (0, 0))
        cells = list(dict.fromkeys([*pairs[:_MOST_PAIRS], chosen]))
        controls.control(
            st.selectbox,
            "Click the chart, or choose a mistake",
            "mistake-box",
            cells.index(chosen),
            lambda place: choose(cells[place]),
            options=range(len(cells)),
            format_func=lambda place: described(cells[place]),
        )
        _what_to_do(data, *(names[code] for code in chosen))
        rows, predicted = result.predictions(key)
        if len(rows := rows[(matrix.codes[rows] == chosen[0]) & (predicted == chosen[1])]):
            _documents(data, np.sort(rows), f"{chosen_key}-{chosen}-{key}")


def _what_to_do(data: Data, true: str, taken_for: str) -> None:
    if true == taken_for or true not in data.matrix.sizes:
        return
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("See the words that tell these two apart"):
            go_to_contrast(true, taken_for)
        if len(data.matrix.classes) > 2:
            st.button("Merge the two", on_click=_merge, args=[data, true, taken_for])
        if st.button("Review this class"):
            go_to_review(true)


def _merge(data: Data, *chosen: str) -> None:
    with messages.telling_errors():
        classes.merge(data.whole, chosen)


def _documents(data: Data, rows: np.ndarray, name: str) -> None:
    """Show a page of some documents as the review does, the most doubtful label first."""
    try:
        doubts = waiting.result(compute.doubts(data))
    except InputError:  # it is no corpus for that model, as with measurements
        widgets.documents(data.scored_matrix, rows, name, height=300)
        return
    cards = st.container()
    page = st.pagination(-(-len(rows) // _IN_A_PAGE), key=f"page-{name}") if len(rows) > _IN_A_PAGE else 1
    shown = doubts.in_order(rows)[(page - 1) * _IN_A_PAGE :][:_IN_A_PAGE].tolist()
    with cards:
        components.mount("mistakes", {"cards": [asdict(card(doubts, [row])) for row in shown]}, "mistakes")
    st.caption(
        "The most doubtful label first. The lit words and the suggestion are those of the review's model."
    )
