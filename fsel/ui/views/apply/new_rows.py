"""Labelling the rows of an uploaded file."""

from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from fsel.corpus.read_log import ReadError
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.model.file import is_model
from fsel.model.model import Model
from fsel.report.labelled import LEAST_SURE, LabelledUpload, label_upload
from fsel.report.row_files import CSV, EXCEL
from fsel.study.sources import Upload
from fsel.study.spec import Spec
from fsel.ui import results, state, text, waiting, widgets
from fsel.ui.corpus_state import NEW_FILE
from fsel.ui.tasks import Task
from fsel.ui.views import reading
from fsel.ui.views.apply.model import open_file


def uploader() -> None:
    def use(upload: Upload) -> None:
        if is_model(upload.data):
            open_file(upload)
        else:
            state.use_file(NEW_FILE, upload)
            _read_with(ReadOptions())

    about = "Any format that the Corpus page takes, or plain text with a document on each line."
    widgets.uploader("Upload rows to label, or a saved model", "new", use, about)


def show(model: Model, model_key: str, summary_place: Any) -> None:
    """The sentence and the download go beside the uploader, and the rows here."""
    own = state.current()
    if not (file := own.files.get(NEW_FILE)):
        return
    work = partial(label_upload, model, file, own.new_reading)
    task = Task("Labelling", Spec(), work, files=repr([model_key, file.id, own.new_reading]), size="huge")
    try:
        # The visitor holds the last one only, as it is as large as its file.
        labelled: LabelledUpload = results.last_of("labelled", task.key, partial(waiting.result, task))
    except InputError as error:
        with summary_place:
            text.error(f"{file.name} can't be labelled. {error}")
        reading.overrides(
            error.decisions if isinstance(error, ReadError) else {}, own.new_reading, _read_with
        )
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
            lambda: work(EXCEL).data,
            name + EXCEL,
            "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            help=labelled.why_not_excel
            or "The same rows as a workbook, in which no text needs an apostrophe.",
            on_click="ignore",
            disabled=bool(labelled.why_not_excel),
        )
        text.caption(f"{file.name}: {labelled.tally.sentence()}")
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
        reading.overrides(labelled.decisions, own.new_reading, _read_with)


def _read_with(options: ReadOptions) -> None:
    state.current().new_reading = options
