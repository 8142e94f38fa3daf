"""The model's downloads: its own file, and the forms that need no fsel."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from fsel.model.building import Trained
from fsel.model.exports.about import CSV, HTML, SQL, agreement_sentence, why_not
from fsel.model.exports.writing import export_bytes
from fsel.model.file import dumps
from fsel.model.model import Model
from fsel.study import compute
from fsel.study.data import Data
from fsel.ui import state, text, waiting, widgets

_FORMS = {  # each one's button, its media type, and what it is for
    CSV: ("Spreadsheet (CSV)", "text/csv", "Each term with its word forms, its class and its weights."),
    SQL: ("Query (SQL)", "application/sql", "Labels a table of texts in PostgreSQL or DuckDB."),
    HTML: ("Page (HTML)", "text/html", "One offline file that labels what is typed, and lights the words."),
}


def show(data: Data, trained: Trained) -> None:
    """Offer a model that was just trained. Its word forms are listed only once they are wanted."""
    handing_over = compute.model_to_hand_over(data, trained)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.download_button(
            "Model (JSON)",
            lambda: dumps(handing_over.result()),
            "model.json",
            "application/json",
            type="primary",
            on_click="ignore",
        )
        text.caption(f"{trained.model.summary()}. To use it: fsel predict model.json FILE -o labelled.csv")
    exports(lambda: state.last_of("word forms", handing_over.key, partial(waiting.result, handing_over)))


def exports(get_model: Callable[[], Model]) -> None:
    """Draw the fold with the forms that need no fsel."""
    widgets.folds(
        "exports", {"Use it without fsel: a spreadsheet, SQL or a web page": lambda: _forms(get_model())}
    )


def _forms(model: Model) -> None:
    """Draw a button for each form. One that can't do the model justice says why."""
    for suffix, (label, media_type, about) in _FORMS.items():
        reason, content = why_not(model, suffix), partial(export_bytes, model, suffix)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.download_button(
                label,
                content,
                f"model{suffix}",
                media_type,
                on_click="ignore",
                disabled=bool(reason),
                width=170,
            )
            text.caption(reason or about)
    if not why_not(model, CSV):
        text.caption(agreement_sentence(model))
