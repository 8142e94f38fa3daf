"""Why a term is in the selection, or out of it."""

import numpy as np
import pandas as pd
import streamlit as st

from fsel.registry import FEFS, fef_label
from fsel.report.selection import term_table
from fsel.selection.explaining import LEGEND, rank_of, symbolic, worked_score
from fsel.study.exploration import Exploration
from fsel.text.excerpts import excerpt
from fsel.ui import controls, data, state, text, widgets
from fsel.wording import counted, number, quoted


def show(current: data.Data, found: Exploration) -> None:
    matrix, key = found.matrix, f"shown-term-{current.corpus.name}"
    left, right = st.columns([2, 3], gap="medium")
    with left:
        listed = (
            term_table(found)
            .drop(columns="typical_class")
            .sort_values("picked_by", ascending=False, kind="stable")
        )

        def clicked() -> None:
            if cells := st.session_state["term-table"].selection.cells:
                st.session_state[key] = listed.term.iloc[cells[0][0]]

        word = st.session_state[key] = st.session_state.get(key) or next(iter(listed.term), matrix.terms[0])
        controls.control(
            st.text_input,
            "Click a term below, or type any word",
            "term-box",
            word,
            lambda typed: st.session_state.update({key: typed.strip()}),
        )
        formats = {"Score": st.column_config.NumberColumn(format="%.4f")}
        widgets.table(
            listed,
            height=370,
            key="term-table",
            on_select=clicked,
            selection_mode="single-cell",
            column_config=formats,
        )
    with right:
        if (term := matrix.find(word)) is None:
            st.markdown(
                text.literal(
                    f"{quoted([word])} is not a term of this corpus: it is absent, too rare, or a stop word."
                )
            )
        else:
            _details(current, found, term)


def _details(current: data.Data, found: Exploration, term: int) -> None:
    name, counts = found.matrix.terms[term], found.training.counts
    pickers = np.flatnonzero((found.picks == term).any(axis=1))
    states = {
        "is banned": found.selector.banned,
        "is pinned": found.selector.pinned,
        "is selected": found.terms,
    }
    standing = next((words for words, terms in states.items() if term in terms), "is not selected")
    origin = (
        f" Document {found.numbers(pickers[:1])[0]:,} brought it in."
        if len(pickers) and found.documents_pick
        else ""
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        sentence = (
            f"{quoted([name])} {standing}. It occurs in {counted(counts.frequency[term], 'document')}, "
            f"and is the pick of {len(pickers):,}.{origin}"
        )
        st.markdown(text.literal(sentence), width="stretch")
        for field, action, terms in (
            ("banned", "Ban", found.selector.banned),
            ("pinned", "Pin", found.selector.pinned),
        ):
            if term in terms:
                typed = next(word for word in state.spec()[field] if found.matrix.find(word) == term)
                st.button(f"Un{action.lower()}", on_click=state.withdraw, args=[field, typed])
            else:
                st.button(action, on_click=state.extend, args=[field, name])
    ranks = {fef: rank_of(found.training, term, fef) for fef in FEFS}
    st.markdown(
        f"Rank among {len(found.matrix.terms):,} terms: "
        + " · ".join(f"{fef_label(fef)} **{rank or 0:,}**" for fef, rank in ranks.items())
    )
    _formula(found, term)
    having = np.flatnonzero(found.matrix.X[:, term].toarray().ravel())
    st.markdown("**In context**")
    rows = list(dict.fromkeys([*pickers[:3].tolist(), *having[:: max(1, len(having) // 5)].tolist()]))[:5]
    widgets.quotes(
        (
            f"{found.matrix.rows[row] + 1} · {found.matrix.y[row]}",
            excerpt(current.corpus, found.matrix, row, [term], 160),
        )
        for row in rows
    )
    if len(pickers):
        st.markdown("**The documents that chose it**")
        widgets.documents(current, pickers, height=250 if len(pickers) > 6 else "auto")


def _formula(found: Exploration, term: int) -> None:
    fef = found.spec["fef"] if found.spec["fef"] in FEFS else "chi"
    parts = sorted(worked_score(found.training.counts, term, fef), key=lambda part: -part.value)
    total = number(found.training.scores(fef)[term])
    st.markdown(f"**{fef_label(fef)} = {total}**, the sum over the classes of `{symbolic(fef)}`")
    rows = {
        "class": [found.matrix.classes[part.code] for part in parts],
        "has_it": [f"{part.a:,} of {part.a + part.c:,}" for part in parts],
        "its_part_of_the_score": [part.formula for part in parts],
    }
    widgets.table(pd.DataFrame(rows), height=178 if len(parts) > 4 else "auto")
    st.caption(LEGEND)
