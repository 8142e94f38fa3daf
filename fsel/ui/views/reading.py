"""Bringing a file, seeing how it was read, and overriding that."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from fsel.corpus import limits
from fsel.corpus.corpus import Decision
from fsel.corpus.reading import ReadOptions
from fsel.errors import as_tuple
from fsel.model.file import is_model
from fsel.report.settings import value_in_words
from fsel.settings import settings_of
from fsel.storage.experiment import is_experiment
from fsel.study.sources import Upload
from fsel.ui import controls, state, text, widgets
from fsel.ui.views import experiments
from fsel.wording import shortened

_WIDTHS = {"format": 115, "header": 100, "quoting": 220, "multi_label": 220}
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
        "CSV, TSV, Excel, JSON, JSON Lines, Parquet, ARFF, svmlight, fastText, a labelling tool's export, "
        "a document-term table, or a zip or tar with a folder or a file "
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
    texts = [name for name in rows if name.startswith(("TEXT", "TERMS"))]
    room = max(400, 1100 - 110 * (len(rows.columns) - len(texts) - 1))
    widths = {name: st.column_config.TextColumn(width=max(260, room // len(texts))) for name in texts}

    def tint(column: pd.Series) -> list[str]:
        return [f"background-color: {tints.get(column.name.split(':')[0], 'transparent')}"] * len(column)

    st.dataframe(
        rows.style.apply(tint), hide_index=True, row_height=28, height="content", column_config=widths
    )


def label_question(decisions: dict[str, Decision]) -> None:
    """Where two columns could be the label, each is shown with its values until one is chosen."""
    decision = decisions.get("label_column")
    if decision is None or not decision.close:
        return
    options = state.spec().corpus.reading
    with st.container(border=True, gap="xsmall"):
        st.markdown("**Which column is the label?**")
        for place, (name, values) in enumerate(decision.close.items()):
            with st.container(horizontal=True, vertical_alignment="center"):
                choose = partial(state.change, reading=replace(options, label_column=name))
                st.button(text.literal(shortened(name, 22)), key=f"label-{place}", on_click=choose, width=200)
                st.markdown(text.literal(f"{values}{'. In use for now' if name == decision.value else ''}."))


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
            if name == "text_column":
                shown = as_tuple(decision.value)
                control(
                    st.multiselect,
                    shown=shown,
                    options=list(dict.fromkeys([*decision.choices, *shown])),
                    placeholder="none: columns are terms",
                    select_all=False,
                    width=min(520, 85 + sum(38 + 7 * len(column) for column in shown or ["none: columns"])),
                )
                continue
            choices = list(dict.fromkeys([*decision.choices, decision.value]))
            control(
                st.selectbox,
                shown=decision.value,
                options=choices,
                format_func=partial(value_in_words, settings_of(ReadOptions)[name]),
                accept_new_options=name in ("separator", "encoding"),
            )
        if options != ReadOptions():
            st.button("Detect again", on_click=use, args=[ReadOptions()])


def _override(options: ReadOptions, use: Callable[[ReadOptions], None], name: str, value: Any) -> None:
    # A column goes back to detection when its name may change, or when the other role takes it.
    freed: dict[str, Any] = {
        role: None
        for role in ("text_column", "label_column")
        if name in _RENAMES_COLUMNS or not set(as_tuple(value)).isdisjoint(as_tuple(getattr(options, role)))
    }
    use(replace(options, **{**freed, name: value}))
