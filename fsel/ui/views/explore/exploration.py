"""What is folded under the pick map: the picks, the terms, the coverage, and the two selectors' differences."""

from functools import partial

import numpy as np
import streamlit as st

from fsel.report import selection
from fsel.study.exploration import Pair, smallest_cover_found
from fsel.text.excerpts import opening
from fsel.ui import components, data, text, waiting, widgets
from fsel.ui.tasks import Task
from fsel.wording import counted

_SCORE_FORMAT = {"Score": st.column_config.NumberColumn(format="%.4f")}


def picks(current: data.Data, pair: Pair) -> None:
    found = pair.chosen
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = st.text_input("Search picks, classes and texts", width=380).strip().casefold()
        only_new = st.toggle("Only documents that brought a new term")
    rows = selection.pick_table(found)
    if only_new:
        rows = rows[rows.new]
    if wanted:
        in_text = np.zeros(len(rows), bool)
        if texts := current.corpus.texts:
            in_text[:] = [wanted in texts[number - 1].casefold() for number in rows.document]
        in_pick, in_class = (
            rows[name].astype(str).str.casefold().str.contains(wanted, regex=False)
            for name in ("pick", "class")
        )
        rows = rows.iloc[
            np.concatenate([np.flatnonzero(in_pick), np.flatnonzero(~in_pick & (in_class | in_text))])
        ]
    shown = rows.head(2_000)
    widgets.table(
        shown.assign(text=[opening(current.corpus, found.matrix, row) for row in shown.index]), height=380
    )
    caption = f"{counted(len(rows), 'document')}."
    if len(shown) < len(rows):
        caption += f" Showing the first {len(shown):,}: search for the others, or export them all."
    if not found.documents_pick:
        caption += " Here a pick is the document's best-scoring selected term."
    st.caption(caption)


def terms(current: data.Data, pair: Pair) -> None:
    widgets.table(selection.term_table(pair.chosen), height=380, column_config=_SCORE_FORMAT)
    st.caption("In the order found. Click a heading to sort.")


def coverage(current: data.Data, pair: Pair) -> None:
    found = pair.chosen
    spec, names = current.spec.for_bans(), found.matrix.classes
    cover = waiting.result(Task("Finding a cover", spec, partial(smallest_cover_found, found.matrix, spec)))
    st.markdown(selection.cover_sentence(found, cover))
    left, right = st.columns(2)
    with left:
        components.chart(selection.coverage_figure(pair, cover))
    with right:
        chosen = st.selectbox(
            "By class",
            [None, *range(len(names))],
            format_func=lambda code: "All classes, at full size" if code is None else names[code],
            label_visibility="collapsed",
        )
        if chosen is not None:
            components.chart(selection.class_coverage_figure(pair, chosen))
            return
        components.chart(selection.coverage_by_class_figure(pair))
        if len(names) > selection.MOST_CLASSES:
            st.caption(f"Showing the {selection.MOST_CLASSES} classes with the least coverage.")


def differences(current: data.Data, pair: Pair) -> None:
    for column, side, other in zip(st.columns(2), pair.sides, reversed(pair.sides), strict=True):
        own = side.terms[~np.isin(side.terms, other.terms)]
        with column:
            st.markdown(f"**Only {side.label} has {counted(len(own), 'term')}**")
            if len(own):
                widgets.table(
                    selection.term_table(side, own).drop(columns="picked_by"),
                    height=215,
                    column_config=_SCORE_FORMAT,
                )
            st.markdown(f"**{side.label} leaves {counted(len(side.empty), 'document')} empty**")
            if len(side.empty):
                widgets.documents(current.matrix, side.empty, height=215)
    if any(side.name == "aloft" and len(side.empty) for side in pair.sides):
        text.caption(
            "ALOFT leaves a document empty only when preprocessing or a ban has left it no term at all."
        )
