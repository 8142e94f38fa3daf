"""Bringing a file, seeing how it was read, and overriding that."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from fsel.corpus import limits
from fsel.corpus.model import Decision
from fsel.corpus.reading import MULTI_LABEL, QUOTING, ReadOptions
from fsel.settings import settings_of
from fsel.study.experiment import is_experiment
from fsel.ui import controls, state, text
from fsel.ui.views import experiments

_SHOWN: dict[str, dict[Any, str]] = {
    "separator": {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"},
    "quoting": QUOTING,
    "multi_label": MULTI_LABEL,
    "header": {True: "yes", False: "no"},
    "merge_labels": {True: "yes", False: "no"},
    "text_column": {None: "none: columns are terms"},
}
_WIDTHS = {"format": 115, "header": 100, "quoting": 220}
_RENAMES_COLUMNS = ("format", "encoding", "sheet", "separator", "skip_rows", "header")


def uploader() -> None:
    """Streamlit forgets an upload on a page switch, so its bytes are taken at once and the box is emptied."""
    key = f"upload-{st.session_state.setdefault('uploads', 0)}"

    def take() -> None:
        if file := st.session_state.get(key):
            st.session_state.uploads += 1
            state.visitor().messages, state.visitor().messages_shown_at = [], None
            content = file.getvalue()
            context: Any = get_script_run_ctx()
            if hasattr(context.uploaded_file_mgr, "remove_file"):  # or it is kept until the session ends
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
            if is_experiment(content):
                experiments.reopen(content)
            else:
                state.use_upload(file.name, content)

    about = (
        "CSV, TSV, Excel, JSON, JSON Lines, Parquet, ARFF, svmlight, a document-term table, "
        "or a zip or tar with a folder "
        f"for each class. Up to {limits.MAX_DOCUMENTS:,} documents in {limits.MAX_CLASSES:,} classes. "
        "Other visitors never see it."
    )
    st.file_uploader("Upload a corpus, or a saved experiment", key=key, on_change=take, help=about)
    if (earlier := state.visitor().replaced) and earlier.upload:
        st.button(
            text.literal(f"Back to {earlier.upload.name}"), on_click=state.restore_upload, type="tertiary"
        )


def first_rows(rows: pd.DataFrame) -> None:
    """The label and the text are tinted, and their headings say so too."""
    tints = {"LABEL": "#f0c80838", "TEXT": "#2179bd24", "TERMS": "#2179bd24"}
    text_width = max(400, 1100 - 110 * (len(rows.columns) - 2))
    widths = {
        name: st.column_config.TextColumn(width=text_width)
        for name in rows
        if name.startswith(("TEXT", "TERMS"))
    }

    def tint(column: pd.Series) -> list[str]:
        return [f"background-color: {tints.get(column.name.split(':')[0], 'transparent')}"] * len(column)

    st.dataframe(
        rows.style.apply(tint), hide_index=True, row_height=28, height="content", column_config=widths
    )


def overrides(decisions: dict[str, Decision]) -> None:
    """A box for each choice that reading made, showing what was decided."""
    options = state.spec().corpus.reading
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, declared in settings_of(ReadOptions).items():
            if name not in decisions and getattr(options, name) == declared.default:
                continue
            decision = decisions.get(name, Decision(getattr(options, name)))
            control = partial(
                controls.control,
                label=declared.label,
                key=f"reading-{name}",
                apply=partial(_override, name),
                width=_WIDTHS.get(name, 145),
            )
            if name == "skip_rows":
                control(st.number_input, shown=decision.value, min_value=0)
                continue
            choices = list(dict.fromkeys([*decision.choices, decision.value]))
            control(
                st.selectbox,
                shown=decision.value,
                options=choices,
                format_func=lambda value, name=name: _SHOWN.get(name, {}).get(value, str(value)),
                accept_new_options=name in ("separator", "encoding"),
            )
        if options != ReadOptions():
            st.button("Detect again", on_click=state.change, kwargs={"reading": ReadOptions()})


def _override(name: str, value: Any) -> None:
    options = state.spec().corpus.reading
    # A column goes back to detection when its name may change, or when the other role takes it.
    freed: dict[str, Any] = {
        role: None
        for role in ("text_column", "label_column")
        if name in _RENAMES_COLUMNS or getattr(options, role) == value
    }
    state.change(reading=replace(options, **{**freed, name: value}))
