"""Change something, and see what it does against a baseline."""

from dataclasses import fields

import streamlit as st

from fsel.experiment.outcome import Outcome
from fsel.experiment.setup import Setup
from fsel.selection.exploration import Exploration
from fsel.ui import data, results, state, text
from fsel.ui.views import corpus
from fsel.wording import counted, listed, percent

_NO_EFFECT = ("selectors", "fefs", "classifiers", "all_terms")  # these only matter to the Compare page
_OFFERED = 1_000


def show(current: data.Data, found: Exploration) -> None:
    own = state.desk()
    baseline = own.baseline or own.setup
    _controls(current, found)
    with st.spinner("Cross-validating…"):
        before, now = results.outcome(baseline), results.outcome(own.setup)
    _figures(before, now)
    for column, title, terms in zip(
        st.columns(2), ("Gained", "Lost"), (now.terms_not_in(before), before.terms_not_in(now)), strict=True
    ):
        column.markdown(f"**{title}: {counted(len(terms), 'term')}**")
        column.text(listed(terms, 80))
    changed = [
        f.name.replace("_", " ")
        for f in fields(Setup)
        if f.name not in _NO_EFFECT and getattr(baseline, f.name) != getattr(own.setup, f.name)
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Undo", on_click=state.undo, disabled=not own.history)
        st.button(
            "Keep as the baseline", on_click=lambda: setattr(own, "baseline", own.setup), disabled=not changed
        )
        st.button("Back to the baseline", on_click=state.adopt, args=[baseline], disabled=not changed)
        text.caption(
            f"Changed since the baseline: {listed(changed)}."
            if changed
            else "This is the baseline. Change something here or in the sidebar."
        )
    st.caption(
        "F1 is Naive Bayes's, cross-validated, with the terms selected afresh in each fold. "
        "Terms that you ban or pin by "
        "eye were picked from the whole corpus, held-out documents included, which makes this F1 optimistic."
    )
    with st.expander("Preprocessing"):
        corpus.preprocessing(current)


def _controls(current: data.Data, found: Exploration) -> None:
    setup, names = state.setup(), found.matrix.terms
    likely = [
        names[term]
        for term in (*found.terms[:_OFFERED], *found.training.ranking(found.recipe.fef)[:_OFFERED])
    ]
    ban, pin, drop = st.columns(3)
    for column, name, label in ((ban, "banned", "Ban terms"), (pin, "pinned", "Pin terms")):
        with column:
            options = sorted(
                {*getattr(setup, name), *likely}
            )  # so that a typed word comes before longer ones
            state.setting(
                st.multiselect,
                label,
                name,
                options=options,
                accept_new_options=True,
                filter_mode="prefix",
                wrap=True,
                select_all=False,
                placeholder="choose or type",
            )
    with drop:
        corpus.dropped_classes()


def _figures(before: Outcome, now: Outcome) -> None:
    def points(a: float, b: float) -> str | None:
        return f"{100 * (b - a):+.2f} points" if a != b else None

    terms, covered, micro, macro = st.columns(4)
    more = len(now.terms) - len(before.terms)
    terms.metric("Terms", f"{len(now.terms):,}", f"{more:+,}" if more else None, delta_color="off")
    covered.metric("Coverage", percent(now.coverage), points(before.coverage, now.coverage))
    micro.metric("Micro-F1", f"{now.micro_f1:.1%}", points(before.micro_f1, now.micro_f1))
    macro.metric("Macro-F1", f"{now.macro_f1:.1%}", points(before.macro_f1, now.macro_f1))
