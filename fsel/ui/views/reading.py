"""Bringing a file, seeing how it was read, and overriding that."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from fsel.corpus import limits
from fsel.corpus.corpus import Decision
from fsel.corpus.reading import ROW_COUNTS, ReadOptions
from fsel.errors import as_tuple
from fsel.model.file import is_model
from fsel.report.settings import value_in_words
from fsel.settings import settings_of
from fsel.storage.experiment import is_experiment
from fsel.study.sources import Upload
from fsel.ui import controls, messages, state, text, widgets
from fsel.ui.views import experiments, front_door
from fsel.visitor.setup import OF_THE_CLASSES
from fsel.wording import shortened

_WHAT_IS_READ = ("label_column", "text_column", "sheet", "class_level", "multi_label", "merge_labels")
_WIDTHS = {
    "format": 115,
    "header": 100,
    "quoting": 220,
    "multi_label": 220,
    "extra_header_rows": 220,
    "total_rows": 180,
}
_RENAMES_COLUMNS = ("format", "encoding", "sheet", "separator", "skip_rows", "header")


def uploader() -> None:
    def use(upload: Upload) -> None:
        if is_experiment(upload.data):
            experiments.reopen(upload.data)
        elif is_model(upload.data):
            messages.tell(f"{upload.name} is a model, not a corpus. Open it on the Apply page.")
        else:
            state.visitor().add_corpus(upload)
        front_door.stop_asking()  # last, since a message to the browser may end this script

    about = (
        "CSV, TSV, Excel, JSON, JSON Lines, Parquet, ARFF, svmlight, fastText, a labelling tool's export, "
        "a document-term table, or a zip or tar with a folder or a file "
        f"for each class. Up to {limits.MAX_DOCUMENTS:,} documents in {limits.MAX_CLASSES:,} classes. "
        "Other visitors never see it."
    )
    widgets.uploader("Upload a corpus, or a saved experiment", "upload", use, about)


def first_rows(rows: pd.DataFrame) -> None:
    """Draw a file's first rows. The label and the text are tinted, and their headings say so too."""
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
    """Ask which column is the label, where two could be. Each is shown with its values until one is chosen."""
    decision = decisions.get("label_column")
    if decision is None or not decision.close:
        return
    options = state.spec().corpus.reading
    with st.container(border=True, gap="xsmall"):
        st.markdown("**Which column is the label?**")
        for place, (name, values) in enumerate(decision.close.items()):
            with st.container(horizontal=True, vertical_alignment="center"):
                kept = (*OF_THE_CLASSES, "find_class") if name == decision.value else ()
                same_classes = {key: state.spec()[key] for key in kept}
                reading = replace(options, label_column=name)
                choose = partial(state.visitor().change, reading=reading, **same_classes)
                st.button(text.literal(shortened(name, 22)), key=f"label-{place}", on_click=choose, width=200)
                st.markdown(text.literal(f"{values}{'. In use for now' if name == decision.value else ''}."))


def corpus_overrides(decisions: dict[str, Decision], *, has_failed: bool = False) -> None:
    """Draw the label and text columns, and any choice that is in doubt. The other choices are folded away."""
    options = state.spec().corpus.reading
    names = _choices_made(decisions, options)

    def use(changed: ReadOptions) -> None:
        state.visitor().change(reading=changed)

    def is_in_doubt(name: str) -> bool:
        return name in decisions and (decisions[name].is_in_doubt or (has_failed and name not in ROW_COUNTS))

    folded = [name for name in names if name not in _WHAT_IS_READ and not is_in_doubt(name)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in names:
            if name not in folded:
                _box(name, decisions, options, use)
        if folded:
            with st.popover("How it was read", key="reading-more"), st.container(horizontal=True, width=540):
                for name in folded:
                    _box(name, decisions, options, use)
        _detect_again(options, use)


def overrides(
    decisions: dict[str, Decision], options: ReadOptions, use: Callable[[ReadOptions], None]
) -> None:
    """Draw a box for each choice that reading made, showing what was decided. ``use`` gets any new options."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in _choices_made(decisions, options):
            _box(name, decisions, options, use)
        _detect_again(options, use)


def _choices_made(decisions: dict[str, Decision], options: ReadOptions) -> list[str]:
    """List the options that played a part, beginning with the label and the text."""
    made = {*decisions, *options.overrides()}
    if made.intersection(ROW_COUNTS):
        made.update(ROW_COUNTS)
    return [name for name in dict.fromkeys([*_WHAT_IS_READ, *settings_of(ReadOptions)]) if name in made]


def _detect_again(options: ReadOptions, use: Callable[[ReadOptions], None]) -> None:
    if options != ReadOptions():
        st.button("Detect again", on_click=use, args=[ReadOptions()])


def _box(
    name: str, decisions: dict[str, Decision], options: ReadOptions, use: Callable[[ReadOptions], None]
) -> None:
    """Draw the box of one option."""
    declared, decision = settings_of(ReadOptions)[name], decisions.get(name, Decision(getattr(options, name)))
    control = partial(
        controls.control,
        label=declared.label,
        key=f"reading-{name}",
        apply=partial(_override, options, use, name),
        width=_WIDTHS.get(name, 145),
    )
    if name == "text_column":
        _text_columns(decision, options, use)
    elif name in ROW_COUNTS:
        most = declared.limits and declared.limits[1]
        control(
            st.number_input,
            shown=decision.value or 0,
            min_value=0,
            max_value=most,
            help=declared.about or None,
        )
    else:
        control(
            st.selectbox,
            shown=decision.value,
            options=list(dict.fromkeys([*decision.choices, decision.value])),
            format_func=partial(value_in_words, declared),
            accept_new_options=name in ("separator", "encoding", "name_encoding"),
        )


def _text_columns(decision: Decision, options: ReadOptions, use: Callable[[ReadOptions], None]) -> None:
    """Draw the box of text columns. Once emptied, it waits for the next choice: detection would only fill it again."""
    place = (state.visitor().corpus, state.visitor().setup.new_file, options, decision.value)
    is_still_shown = controls.value_in("reading-text_column") == []
    is_emptied = is_still_shown and st.session_state.get("emptied-text-columns") == place

    def choose(columns: tuple[str, ...]) -> None:
        st.session_state["emptied-text-columns"] = None if columns else place
        if columns:
            _override(options, use, "text_column", columns)

    in_use = as_tuple(decision.value)
    shown = () if is_emptied else in_use
    controls.control(
        st.multiselect,
        settings_of(ReadOptions)["text_column"].label,
        "reading-text_column",
        shown,
        choose,
        options=list(dict.fromkeys([*decision.choices, *in_use])),
        placeholder="choose a column" if is_emptied else "none: columns are terms",
        select_all=False,
        width=min(520, 85 + sum(38 + 7 * len(column) for column in shown or ["none: columns"])),
    )


def _override(options: ReadOptions, use: Callable[[ReadOptions], None], name: str, value: Any) -> None:
    # A column goes back to detection when its name may change, or when the other role takes it.
    freed: dict[str, Any] = {
        role: None
        for role in ("text_column", "label_column")
        if name in _RENAMES_COLUMNS or not set(as_tuple(value)).isdisjoint(as_tuple(getattr(options, role)))
    }
    use(replace(options, **{**freed, name: value}))
