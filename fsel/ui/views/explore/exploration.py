"""What is folded under the pick map: the picks, the terms, the coverage, and the two selectors' differences."""

import numpy as np
import streamlit as st

from fsel.report import selection
from fsel.study import compute
from fsel.study.data import Data
from fsel.study.exploration import Pair
from fsel.text.excerpts import opening
from fsel.ui import components, text, waiting, widgets
from fsel.wording import counted

_SCORE_FORMAT = {"Score": st.column_config.NumberColumn(format="%.4f")}


def picks(data: Data, pair: Pair) -> None:
    chosen = pair.chosen
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = st.text_input("Search picks, classes and texts", width=380).strip().casefold()
        only_new = st.toggle("Only documents that brought a new term")
    rows = selection.pick_table(chosen)
    if only_new:
        rows = rows[rows.new]
    if wanted:
        in_text = np.zeros(len(rows), bool)
        if texts := data.corpus.texts:
            in_text[:] = [wanted in texts[number - 1].casefold() for number in rows.document]
        in_pick, in_class = (
            rows[name].astype(str).str.casefold().str.contains(wanted, regex=False)
            for name in ("pick", "class")
        )
        rows = rows.iloc[
            np.concatenate([np.flatnonzero(in_pick), np.flatnonzero(~in_pick & (in_class | in_text))])
        ]
    place = st.container()
    shown = rows.iloc[widgets.page_of(len(rows), "picks")]
    with place:
        texts = [opening(data.corpus, chosen.matrix, row) for row in shown.index]
        widgets.table(shown.assign(text=texts), height=380)
    caption = f"{counted(len(rows), 'document')}."
    if not chosen.documents_pick:
        caption += " Here a pick is the document's best-scoring selected term."
    st.caption(caption)


def terms(data: Data, pair: Pair) -> None:
    widgets.table(selection.term_table(pair.chosen), height=380, column_config=_SCORE_FORMAT)
    st.caption("In the order found. Click a heading to sort.")


def coverage(data: Data, pair: Pair) -> None:
    chosen = pair.chosen
    names = data.matrix.classes
    cover = waiting.result(compute.cover(data))
    st.markdown(selection.cover_sentence(chosen, cover))
    left, right = st.columns(2)
    with left:
        components.chart(selection.coverage_figure(pair, cover))
    with right:
        code = st.selectbox(
            "By class",
            [None, *range(len(names))],
            format_func=lambda code: "All classes, at full size" if code is None else names[code],
            label_visibility="collapsed",
        )
        if code is not None:
            components.chart(selection.class_coverage_figure(pair, code))
            return
        components.chart(selection.coverage_by_class_figure(pair))
        if len(names) > selection.MOST_CLASSES:
            st.caption(f"Showing the {selection.MOST_CLASSES} classes with the least coverage.")


def differences(data: Data, pair: Pair) -> None:
    for column, side, other in zip(st.columns(2), pair.sides, reversed(pair.sides), strict=True):
        only_here = side.terms[~np.isin(side.terms, other.terms)]
        with column:
            st.markdown(f"**Only {side.label} has {counted(len(only_here), 'term')}**")
            if len(only_here):
                widgets.table(
                    selection.term_table(side, only_here).drop(columns="picked_by"),
                    height=215,
                    column_config=_SCORE_FORMAT,
                )
            st.markdown(f"**{side.label} leaves {counted(len(side.empty), 'document')} empty**")
            if len(side.empty):
                widgets.documents(data.matrix, side.empty, side.name, height=215)
    if any(side.documents_pick and len(side.empty) for side in pair.sides):
        text.caption(
            "ALOFT leaves a document empty only when preprocessing or a ban has left it no term at all."
        )
