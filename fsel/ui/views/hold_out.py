"""Which documents a score is measured on: the control, and what the choice may need from the visitor."""

from functools import partial
from typing import Any

import streamlit as st

from fsel.corpus.catalogue.entries import TEST_SETS
from fsel.errors import InputError
from fsel.evaluation.holdout import ways_to_split
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.sections import UPLOAD, WAYS_TO_HOLD_OUT
from fsel.ui import controls, loading, state, waiting, widgets
from fsel.ui.views import dates
from fsel.visitor.setup import TEST_FILE
from fsel.wording import shortened

Way = tuple[str, str]  # a setting with its value
_FOLDS, _NEW_FILE = ("", ""), ("new", "")


def choose(data: Data, in_bar: Any, folds_label: str = "") -> Data | None:
    """Draw the control, and add any test set to the data. Returns None while a file or an answer is needed.

    ``folds_label`` names the plain folds, where they are not the comparison's.
    """
    spec = data.spec
    with in_bar:
        _control(data, folds_label or f"{spec.splits.folds} folds")
    if spec.hold_out.test == UPLOAD and not state.visitor().setup.test_file:
        about = "It is read as the corpus was. Nothing is learnt from it."
        widgets.uploader(
            "Upload labelled documents to test on",
            "test",
            partial(state.visitor().use_file, TEST_FILE),
            about,
        )
        return None
    try:
        data = loading.with_test_set(data)
        if spec.way_to_hold_out:
            waiting.result(compute.split(data))
    except InputError as error:
        dates.ask_or_tell(error)
    else:
        return data
    return None


def _control(data: Data, folds_label: str) -> None:
    spec = data.spec
    chosen = (key, spec[key]) if (key := spec.way_to_hold_out) else _FOLDS
    columns = state.last_of("ways to split", spec.corpus, partial(ways_to_split, data.corpus))
    own_test_set = [("test", TEST_SETS[spec["corpus"]])] if spec["corpus"] in TEST_SETS else []
    another = [_NEW_FILE] if state.visitor().setup.test_file else []
    ways = dict.fromkeys([_FOLDS, *own_test_set, ("test", UPLOAD), *another, *columns, chosen])
    names = {_in_words(way, folds_label): way for way in ways}
    shown = _in_words(chosen, folds_label)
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
    if spec["time_column"]:
        dates.chip()


def _in_words(way: Way, folds_label: str) -> str:
    key, value = way
    if way == ("test", UPLOAD):
        file_id = state.visitor().setup.test_file
        return f"the file {shortened(loading.corpus_name(file_id), 30)}" if file_id else "a test file"
    column = shortened(value, 40)
    return {
        "": folds_label,
        "new": "another test file",
        "test": value,
        "split_column": f"test rows of “{column}”",
        "time_column": f"the latest by “{column}”",
        "group_column": f"folds by “{column}”",
    }[key]


def _take(way: Way) -> None:
    """Make one way of holding documents out the only one."""
    chosen, value = ("test", UPLOAD) if way == _NEW_FILE else way
    settings = {key: value if key == chosen else None for key in WAYS_TO_HOLD_OUT}
    if not (state.spec()["where"] or state.spec()["by"]):
        settings["date_order"] = None
    if way == _NEW_FILE:
        state.visitor().put_away(TEST_FILE, **settings)
    else:
        state.visitor().change(**settings)
