"""Bringing a file, seeing how it was read, and overriding that."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from fsel.corpus import limits
from fsel.corpus.model import Decision
from fsel.corpus.reading import MULTI_LABEL, QUOTING, ReadOptions
from fsel.settings import settings_of
from fsel.study.experiment import is_experiment
from fsel.study.models.file import is_model
from fsel.study.sources import Upload
from fsel.ui import controls, state, text, widgets
from fsel.ui.views import experiments

_SHOWN: dict[str, dict[Any, str]] = {
    "separator": {
        ",": "comma",
        ";": "semicolon",
        "\t": "tab",
        "|": "bar",
        " ": "space",
        "none": "a text a line",
    },
    "quoting": QUOTING,
    "multi_label": MULTI_LABEL,
    "header": {True: "yes", False: "no"},
    "merge_labels": {True: "yes", False: "no"},
    "text_column": {None: "none: columns are terms"},
}
_WIDTHS = {"format": 115, "header": 100, "quoting": 220}
_RENAMES_COLUMNS = ("format", "encoding", "sheet", "separator", "skip_rows", "header")


def uploader() -> None:
    def use(upload: Upload) -> None:
        if is_experiment(upload.data):
            experiments.reopen(upload.data)
        elif is_model(upload.data):
            state.tell(f"{upload.name} is a model, not a corpus. Open it on the Apply page.")
        else:
            state.use_upload(upload)

    about = (
        "CSV, TSV, Excel, JSON, JSON Lines, Parquet, ARFF, svmlight, a document-term table, "
        "or a zip or tar with a folder "
        f"for each class. Up to {limits.MAX_DOCUMENTS:,} documents in {limits.MAX_CLASSES:,} classes. "
        "Other visitors never see it."
    )
    widgets.uploader("Upload a corpus, or a saved experiment", "upload", use, about)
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


def corpus_overrides(decisions: dict[str, Decision]) -> None:
    overrides(decisions, state.spec().corpus.reading, lambda options: state.change(reading=options))


def overrides(
    decisions: dict[str, Decision], options: ReadOptions, use: Callable[[ReadOptions], None]
) -> None:
    """A box for each choice that reading made, showing what was decided."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, declared in settings_of(ReadOptions).items():
            if name not in decisions and getattr(options, name) == declared.default:
                continue
            decision = decisions.get(name, Decision(getattr(options, name)))
            control = partial(
                controls.control,
                label=declared.label,
                key=f"reading-{name}",
                apply=partial(_override, options, use, name),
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
            st.button("Detect again", on_click=use, args=[ReadOptions()])


def _override(options: ReadOptions, use: Callable[[ReadOptions], None], name: str, value: Any) -> None:
    # A column goes back to detection when its name may change, or when the other role takes it.
    freed: dict[str, Any] = {
        role: None
        for role in ("text_column", "label_column")
        if name in _RENAMES_COLUMNS or getattr(options, role) == value
    }
    use(replace(options, **{**freed, name: value}))
