"""Inside the model: how it does on each class, what its terms are, and what its confidence is worth."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from fsel.model.building import Trained
from fsel.model.held_out import HeldOut, Predictions
from fsel.model.model import Model
from fsel.report import confidence
from fsel.report import model as about_model
from fsel.report.panels import several_words
from fsel.report.panels.parts import Action, Subject
from fsel.report.stand_ins import MARK
from fsel.study.data import Data
from fsel.study.words import has_pattern, typed_items
from fsel.ui import components, controls, messages, state, text, widgets
from fsel.ui.views import banning
from fsel.wording import counted, listed, quoted

_BAN_KEY = "ban-from-the-model"
_ROW_HEIGHT = 32
_MOST_ROWS_IN_SIGHT = 10


def show(
    model: Model,
    trained: Trained | None = None,
    data: Data | None = None,
    stand_ins: dict[str, str] | None = None,
) -> None:
    """Draw the tabs. A saved model comes without ``trained`` and ``data``, and so can't be changed."""
    sections: dict[str, Callable[[], None]] = {}
    if model.held_out:
        sections["Each class"] = partial(_classes, model.held_out, trained)
    sections["Its terms"] = partial(_terms, model, data, stand_ins or {})
    if trained and trained.predictions:
        sections["Its confidence"] = partial(_confidence, trained.predictions)
    widgets.tabs("apply-tab", sections)


def _classes(held_out: HeldOut, trained: Trained | None) -> None:
    classes = about_model.classes_in_order(held_out)
    if trained and trained.search.trials:
        _class_to_find(trained.model.class_names)
        if cost := about_model.cost_of_finding(trained):
            st.info(text.literal(cost))
    table = classes.assign(
        **{"class": classes["class"].astype(str), "taken_for": classes.taken_for.astype(str)}
    )
    share = partial(
        st.column_config.ProgressColumn, min_value=0, max_value=100, format="%.1f%%", color="#2179bd"
    )
    table[["recall", "precision"]] *= 100
    columns: dict[str, Any] = {
        "class": "Class",
        "held_out": st.column_config.NumberColumn("Unseen documents", format="localized"),
        "recall": share("Recall: the share that it finds"),
        "precision": share("Precision: how often the label is right"),
        "taken_for": "Most often taken for",
    }
    st.dataframe(
        table[list(columns)],
        hide_index=True,
        column_config=columns,
        row_height=_ROW_HEIGHT,
        height=_height(len(table)),
    )


def _class_to_find(names: list[str]) -> None:
    """Draw the controls that ask the model to find a given share of one class."""
    spec = state.spec()
    shown = spec["find_class"] if spec["find_class"] in names else None
    with st.container(key="find", horizontal=True, vertical_alignment="center"):
        controls.setting(
            "find_class",
            st.selectbox,
            label="Find a share of one class",
            help=None,
            shown=shown,
            options=names,
            index=None,
            placeholder="Choose the class",
            width=460,
        )
        if shown is not None:
            controls.control(
                st.number_input,
                "At least, in per cent",
                "setup-find_share",
                round(100 * spec["find_share"]),
                lambda share: state.visitor().change(find_share=share / 100),
                min_value=1,
                max_value=100,
                step=5,
                width=280,
            )


def _terms(model: Model, data: Data | None, stand_ins: dict[str, str]) -> None:
    strongest = state.last_of(
        "strongest terms",
        (model.token, *stand_ins),
        partial(about_model.strongest_terms_table, model, stand_ins),
    )
    hint = f"Click a class for its weights on all {counted(len(model.terms), 'term')}."
    if stand_ins:
        hint += f" {MARK} marks a stand-in for another column."
    with st.container(key="model-ban", horizontal=True, vertical_alignment="center"):
        st.caption(f"Each class's strongest terms, the strongest first. {hint}")
        if data:
            ban: dict[str, Any] = {"placeholder": "a word, a pair or bag*", "on_change": _ban, "args": [data]}
            st.text_input("Ban a term", key=_BAN_KEY, width=320, **ban)
    if data and (typed := st.session_state[_BAN_KEY].strip()):
        _matches(data, typed)
    columns = {
        "For it": st.column_config.ListColumn(width=590),
        "Against it": st.column_config.ListColumn(width=360),
    }
    cells = st.dataframe(
        strongest,
        hide_index=True,
        column_config=columns,
        row_height=_ROW_HEIGHT,
        height=_height(len(strongest)),
        key="model-terms",
        on_select="rerun",
        selection_mode="single-cell",
    ).selection.cells
    if cells and (code := cells[0][0]) < len(strongest):
        weights = about_model.weights_table(model, code, stand_ins)
        text.caption(
            f"Every term's weight for {quoted([model.class_names[code]])}. Below 0, it speaks against it."
        )
        st.dataframe(
            weights, hide_index=True, row_height=_ROW_HEIGHT, height=_height(len(weights)), width=520
        )


def _ban(data: Data) -> None:
    """Ban the typed term, which may be one that only the model has. Several, or a pattern, stay to be looked at."""
    items = typed_items(st.session_state[_BAN_KEY], data.matrix)
    if len(items) == 1 and not has_pattern(items, data.matrix):
        _carry_out(data, {"kind": "add", "list": "banned", "word": items[0]})


def _matches(data: Data, typed: str) -> None:
    """Show the terms that some typed words and patterns match, with the buttons that ban or group them."""
    items = typed_items(typed, data.matrix)
    terms = several_words.matches(data.matrix, items)
    st.markdown(text.literal(several_words.sentence(data.matrix, items)))
    if not terms:
        return
    text.caption(listed(terms, several_words.MOST_MATCHES))
    ban = Action("Ban them", {"kind": "add", "list": "banned", "word": typed})
    with st.container(horizontal=True):
        for action in (ban, *banning.grouping(data.matrix, Subject("words", typed))):
            st.button(text.literal(action.label), on_click=_carry_out, args=[data, action.request])


def _carry_out(data: Data, request: dict[str, str]) -> None:
    st.session_state[_BAN_KEY] = ""
    with messages.telling_errors():
        state.visitor().change(**banning.settings_after(request, state.spec(), data.matrix))


def _confidence(predictions: Predictions) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        components.chart(confidence.checking_figure(predictions))
    with right:
        st.markdown(confidence.sureness_sentence(predictions))
        st.markdown(confidence.checking_sentence(predictions))


def _height(n_rows: int) -> int:
    return 38 + _ROW_HEIGHT * min(n_rows, _MOST_ROWS_IN_SIGHT)
