"""The Explore page's views of one selection: its steps, its picks, its coverage, and its rival."""

from dataclasses import asdict

import numpy as np
import streamlit as st

from fsel.corpus.excerpts import opening
from fsel.selection.coverage import coverage_curve, greedy_cover
from fsel.selection.exploration import Exploration
from fsel.selection.trace import trace
from fsel.ui import charts, components, data, state, text, widgets
from fsel.ui.results import selection_key
from fsel.wording import counted

CURVE_POINTS = 400
MOST_CLASSES = 40


def steps(current: data.Data, found: Exploration) -> None:
    setup = state.setup()
    key = ("trace", selection_key(setup))
    shown, note = data.cached(setup, key, lambda: trace(current.corpus, found))
    if not shown:
        st.markdown("No term was selected.")
        return
    content = {
        "id": str(hash(key)),
        "steps": [asdict(step) for step in shown],
        "terms": [found.matrix.terms[term] for term in found.terms[: shown[-1].selected]],
        "byDocument": found.selection.picks is not None,
        "colour": charts.look(setup.selector).colour,
    }
    components.mount("trace", content, "trace")
    st.caption(f"Step with ← and → or a clicker. {note}")


def picks(current: data.Data, found: Exploration) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = st.text_input("Search picks, classes and texts", width=380).strip().casefold()
        only_new = st.toggle("Only documents that brought a new term")
    rows = found.pick_table()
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
    capped = f" Showing the first {len(shown):,}: search for the others, or export them all." * (
        len(shown) < len(rows)
    )
    meaning = " Here a pick is the document's first term in the selection." * (found.selection.picks is None)
    st.caption(f"{counted(len(rows), 'document')}.{capped}{meaning}")


def coverage(current: data.Data, found: Exploration) -> None:
    setup, X, rival = state.setup(), found.matrix.X, found.rival
    cover = data.cached(
        setup, ("cover", data.data_key(setup), setup.banned), lambda: greedy_cover(X, found.training.allowed)
    )
    ranking = found.training.ranking(found.recipe.fef)
    needed = int(np.argmax((whole := coverage_curve(X, ranking)) == whole[-1]))
    st.markdown(
        f"To cover every document that has a term, VR needs {counted(needed, 'term')}. "
        "A greedy set cover, which "
        f"ignores the classes, needs {len(cover):,}."
    )
    left, right = st.columns(2)
    with left:
        reach = max(len(found.terms), len(rival.terms), len(cover))
        ranked = {side.recipe.selector: side for side in (found, rival)}
        orders = [(side.label, side.terms, charts.look(name)) for name, side in ranked.items()] + [
            ("Greedy set cover", cover, charts.GREY)
        ]
        traces = []
        for name, terms, look in orders:
            curve = coverage_curve(X, terms)
            sizes = np.unique(np.linspace(0, len(terms), CURVE_POINTS).astype(int))
            traces.append(charts.line(name, sizes, curve[sizes], look, "lines"))
        x = {"title": "Terms, in the order selected", "range": [0, reach * 1.02]}
        charts.show(
            "coverage",
            "Coverage against the number of terms",
            traces,
            x,
            {"title": "Coverage", "range": [0, 1.03]} | charts.PERCENT,
            height=390,
        )
    with right:
        _coverage_by_class(found)


def _coverage_by_class(found: Exploration) -> None:
    sizes, codes, sides = found.training.counts.sizes, found.matrix.codes, (found, found.rival)
    names = found.matrix.classes
    chosen = st.selectbox(
        "By class",
        [None, *range(len(names))],
        format_func=lambda code: "All classes, at full size" if code is None else names[code],
        label_visibility="collapsed",
    )
    if chosen is not None:
        X = found.matrix.X[codes == chosen]
        traces = [
            charts.line(
                side.label,
                range(len(side.terms) + 1),
                coverage_curve(X, side.terms),
                charts.look(side.recipe.selector),
                "lines",
            )
            for side in sides
        ]
        x = {"title": "Terms, in the order selected"}
    else:
        shares = [1 - np.bincount(codes[side.empty], minlength=len(sizes)) / sizes for side in sides]
        order = np.argsort(np.minimum(*shares), kind="stable")[:MOST_CLASSES]
        labels = [names[code] for code in order]
        traces = [
            charts.bars(side.label, share[order], charts.look(side.recipe.selector), labels)
            for side, share in zip(sides, shares, strict=True)
        ]
        x = charts.named_axis(labels)
    y = {"title": "Coverage of the class", "range": [0, 1.03]} | charts.PERCENT
    charts.show(
        f"coverage-of-{'classes' if chosen is None else 'class'}",
        "Coverage by class",
        traces,
        x,
        y,
        height=335,
    )
    if chosen is None and len(names) > MOST_CLASSES:
        st.caption(f"Showing the {MOST_CLASSES} classes with the least coverage.")


def differences(current: data.Data, found: Exploration) -> None:
    for column, (side, other) in zip(
        st.columns(2), ((found, found.rival), (found.rival, found)), strict=True
    ):
        own = side.terms[~np.isin(side.terms, other.terms)]
        with column:
            st.markdown(f"**Only {side.label} has {counted(len(own), 'term')}**")
            if len(own):
                widgets.table(
                    side.term_table(own).drop(columns="picked_by"),
                    height=215,
                    column_config={"Score": st.column_config.NumberColumn(format="%.4f")},
                )
            st.markdown(f"**{side.label} leaves {counted(len(side.empty), 'document')} empty**")
            if len(side.empty):
                widgets.documents(current, side.empty, height=215)
    if found.recipe.selector == "aloft" and len(found.empty):
        text.caption(
            "ALOFT leaves a document empty only when preprocessing or a ban has left it no term at all."
        )
