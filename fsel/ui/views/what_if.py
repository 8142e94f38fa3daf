"""Change something, and see what it does against a baseline."""

import streamlit as st

from fsel.study.exploration import Exploration, SelectionSummary
from fsel.ui import controls, data, results, state, text
from fsel.ui.views import corpus
from fsel.wording import counted, listed, percent

_OFFERED = 1_000


def show(current: data.Data, found: Exploration) -> None:
    own = state.current()
    baseline = own.baseline or own.spec
    _controls(found)
    before, now = results.summary(data.prepare(baseline)), results.summary(current)
    _figures(before, now)
    for column, title, terms in zip(
        st.columns(2), ("Gained", "Lost"), (now.terms_not_in(before), before.terms_not_in(now)), strict=True
    ):
        column.markdown(f"**{title}: {counted(len(terms), 'term')}**")
        column.text(listed(terms, 80))
    differences = baseline.for_scoring_the_selection().differences(own.spec.for_scoring_the_selection())
    changed = [key.replace("_", " ") for key in differences if key != "selectors"]
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.undo_and_redo()
        st.button(
            "Keep as the baseline", on_click=lambda: setattr(own, "baseline", own.spec), disabled=not changed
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


def _controls(found: Exploration) -> None:
    likely = [found.matrix.terms[term] for term in (*found.terms[:_OFFERED], *found.ranking[:_OFFERED])]
    ban, pin, drop = st.columns(3)
    for column, key in ((ban, "banned"), (pin, "pinned")):
        with column:
            controls.setting(
                key,
                st.multiselect,
                options=sorted(
                    {*state.spec()[key], *likely}
                ),  # so that a typed word comes before longer ones
                accept_new_options=True,
                filter_mode="prefix",
                select_all=False,
                placeholder="choose or type",
            )
    with drop:
        corpus.dropped_classes()


def _figures(before: SelectionSummary, now: SelectionSummary) -> None:
    def points(a: float, b: float) -> str | None:
        return f"{100 * (b - a):+.2f} points" if a != b else None

    terms, covered, micro, macro = st.columns(4)
    more = len(now.terms) - len(before.terms)
    terms.metric("Terms", f"{len(now.terms):,}", f"{more:+,}" if more else None, delta_color="off")
    covered.metric("Coverage", percent(now.coverage), points(before.coverage, now.coverage))
    micro.metric("Micro-F1", f"{now.micro_f1:.1%}", points(before.micro_f1, now.micro_f1))
    macro.metric("Macro-F1", f"{now.macro_f1:.1%}", points(before.macro_f1, now.macro_f1))
