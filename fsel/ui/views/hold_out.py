"""Which documents a score is measured on: the control, and what the choice may need from the visitor."""

from functools import partial
from typing import Any

import streamlit as st

from fsel.corpus.catalogue.entries import TEST_SETS
from fsel.corpus.dates import DATE_ORDERS, AmbiguousDates
from fsel.errors import InputError
from fsel.evaluation.holdout import ways_to_split
from fsel.study.comparing import folds_of
from fsel.study.spec import UPLOAD, WAYS_TO_HOLD_OUT
from fsel.ui import controls, data, results, state, text, waiting, widgets
from fsel.ui.corpus_state import TEST_FILE
from fsel.ui.tasks import Task
from fsel.wording import shortened

Way = tuple[str, str]  # a setting with its value
_FOLDS, _NEW_FILE = ("", ""), ("new", "")


def place() -> Any:
    """In the bar, for `choose`, which has to wait for the corpus's columns."""
    return st.container(
        key="hold-out", width="content", horizontal=True, vertical_alignment="center", gap="xsmall"
    )


def choose(current: data.Data, in_bar: Any) -> data.Data | None:
    """The data with its test set, or None while the visitor has a file to give or a question to answer."""
    spec = current.spec
    with in_bar:
        _control(current)
    if spec.hold_out.test == UPLOAD and TEST_FILE not in state.current().files:
        about = "It is read as the corpus was. Nothing is learnt from it."
        widgets.uploader(
            "Upload labelled documents to test on", "test", partial(state.use_file, TEST_FILE), about
        )
        return None
    try:
        current = data.with_test_set(current)
        if spec.way_to_hold_out:
            splitting = current.spec.for_splitting()
            waiting.result(Task("Splitting", splitting, partial(folds_of, current.scored_matrix, splitting)))
    except AmbiguousDates as ambiguity:
        _ask(ambiguity)
    except InputError as error:
        text.error(str(error))
    else:
        return current
    return None


def _control(current: data.Data) -> None:
    spec = current.spec
    chosen = (key, spec[key]) if (key := spec.way_to_hold_out) else _FOLDS
    columns = results.last_of("ways to split", spec.corpus, partial(ways_to_split, current.corpus))
    own_test_set = [("test", TEST_SETS[spec["corpus"]])] if spec["corpus"] in TEST_SETS else []
    another = [_NEW_FILE] if TEST_FILE in state.current().files else []
    ways = dict.fromkeys([_FOLDS, *own_test_set, ("test", UPLOAD), *another, *columns, chosen])
    names = {_in_words(way): way for way in ways}
    shown = _in_words(chosen)
    width = max(215, 110 + 7 * len(shown))
    controls.control(
        st.selectbox,
        "Test on",
        "test-on",
        shown,
        lambda name: _take(names[name]),
        options=list(names),
        width=width,
    )
    if order := spec.hold_out.date_order:
        st.button(
            f"Dates: {DATE_ORDERS[order]} ✕",
            key="chip-dates",
            on_click=partial(state.change, date_order=None),
        )


def _in_words(way: Way) -> str:
    key, value = way
    if way == ("test", UPLOAD):
        file = state.current().files.get(TEST_FILE)
        return f"the file {shortened(file.name, 30)}" if file else "a test file"
    column = shortened(value, 40)
    return {
        "": f"{state.spec().splits.folds} folds",
        "new": "another test file",
        "test": value,
        "split_column": f"test rows of “{column}”",
        "time_column": f"the latest by “{column}”",
        "group_column": f"folds by “{column}”",
    }[key]


def _take(way: Way) -> None:
    if way == _NEW_FILE:
        state.put_away(TEST_FILE)
        way = ("test", UPLOAD)
    state.change(date_order=None, **{key: way[1] if key == way[0] else None for key in WAYS_TO_HOLD_OUT})


def _ask(ambiguity: AmbiguousDates) -> None:
    text.answer(ambiguity.question)
    with st.container(horizontal=True):
        for order, answer in ambiguity.answers.items():
            st.button(f"{answer} ({DATE_ORDERS[order]})", on_click=partial(state.change, date_order=order))
