"""Labelling the rows of an uploaded file."""

from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from fsel.corpus.read_log import ReadError
from fsel.errors import InputError
from fsel.model.file import is_model
from fsel.model.model import Model
from fsel.report.labelled import LEAST_SURE, labelling
from fsel.report.row_files import CSV, EXCEL
from fsel.study.sources import Upload
from fsel.ui import bar, loading, state, text, waiting, widgets
from fsel.ui.views import reading
from fsel.ui.views.apply.model import open_file
from fsel.visitor.setup import NEW_FILE


def uploader() -> None:
    def use(upload: Upload) -> None:
        if is_model(upload.data):
            open_file(upload)
        else:
            state.visitor().use_file(NEW_FILE, upload)

    about = "Any format that the Corpus page takes, or plain text with a document on each line."
    widgets.uploader("Upload rows to label, or a saved model", "new", use, about)


def show(model: Model, summary_place: Any) -> None:
    """Label the file in use. The sentence and the downloads go in ``summary_place``, and the rows here."""
    visitor = state.visitor()
    if not visitor.setup.new_file:
        return
    with summary_place:
        bar.chip(
            f"Labelling: {loading.corpus_name(visitor.setup.new_file)}", partial(visitor.put_away, NEW_FILE)
        )
    file, options = visitor.shelf.upload(visitor.setup.new_file), visitor.setup.new_reading
    as_csv = labelling(model, file, options)
    try:
        # The visitor holds the last one only, as it is as large as its file.
        labelled = state.last_of("labelled", as_csv.key, lambda: waiting.result(as_csv))
    except InputError as error:
        with summary_place:
            text.error(f"{file.name} can't be labelled. {error}")
        decisions = error.decisions if isinstance(error, ReadError) else {}
        reading.overrides(decisions, options, visitor.read_new_rows_with)
        return
    with summary_place, st.container(horizontal=True, vertical_alignment="center"):
        name = f"{PurePath(file.name).stem}-labelled"
        st.download_button(
            "Labelled rows (CSV)",
            lambda: labelled.data,
            name + CSV,
            "text/csv",
            type="primary",
            on_click="ignore",
        )
        st.download_button(
            "Excel",
            lambda: labelling(model, file, options, EXCEL).result().data,
            name + EXCEL,
            "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            help=labelled.why_not_excel
            or "The same rows as a workbook, in which no text needs an apostrophe.",
            on_click="ignore",
            disabled=bool(labelled.why_not_excel),
        )
        text.caption(labelled.tally.sentence())
    st.subheader("The least sure first", anchor=False)
    rows = labelled.tally.table()
    wide = {rows.columns[1]: st.column_config.TextColumn(width=480)} if model.preprocessing else None
    st.dataframe(
        rows, hide_index=True, row_height=30, height=min(360, 40 + 30 * len(rows)), column_config=wide
    )
    shown = f"Showing the {LEAST_SURE} least sure. " if labelled.tally.rows > LEAST_SURE else ""
    st.caption(f"{shown}The download has every row, in the file's order.")
    text.notes(labelled.notes)
    with st.expander("How the file was read"):
        reading.overrides(labelled.decisions, options, visitor.read_new_rows_with)
