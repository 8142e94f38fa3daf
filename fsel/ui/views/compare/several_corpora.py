"""Compare on several corpora at once."""

from functools import partial

import streamlit as st

from fsel.corpus.edits import Edits
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.standings import Standings
from fsel.registry import selector_label
from fsel.report.snippet import corpora_snippet
from fsel.report.standings import DIAGRAM_LEGEND, standings_caption, standings_table
from fsel.study import compute
from fsel.study.comparing import Corpora, spec_of_each
from fsel.study.computation import CORPORA
from fsel.study.edits import edits_in_force
from fsel.study.sections import EDITS, WAYS_TO_HOLD_OUT
from fsel.study.sources import Source
from fsel.study.spec import Spec
from fsel.ui import controls, loading, runs, state, text, widgets
from fsel.wording import counted, listed


def are_several() -> bool:
    return bool(state.spec()["also_on"])


def choose() -> None:
    """Draw the menu of other corpora to compare on, with a box for one more file."""
    spec, offered = state.spec(), loading.corpora()
    others = [name for name in dict.fromkeys([*offered, *spec["also_on"]]) if name != spec.corpus.name]
    more = len(spec["also_on"])
    with st.popover(f"+ {counted(more, 'corpus', 'corpora')}" if more else "+ Corpora", key="more-corpora"):
        controls.setting(
            "also_on",
            st.pills,
            options=others,
            selection_mode="multi",
            format_func=lambda name: text.literal(offered.get(name) or loading.corpus_name(name)),
            width=420,
        )
        with st.container(width=420):
            about = "It joins the Corpus menu too. Choose it there to see or change how it is read."
            widgets.uploader(
                "Or add a file of your own", "more-corpora", state.visitor().compare_also_on, about
            )


def run_and_show() -> None:
    """Show the comparison on several corpora, or the button that starts it."""
    # Each corpus has its own columns, so all get plain folds. "All terms" is of another size, and is not ranked.
    spec = state.spec().change(all_terms=False, by=None, **dict.fromkeys(WAYS_TO_HOLD_OUT)).normalized()
    names = (spec.corpus.name, *spec["also_on"])
    corpora = _sources(names)
    comparison = compute.comparison_on_several(corpora, spec, _fold_cache())
    about = (
        f"Each corpus gets the same settings and {spec.splits.folds} folds. "
        "If you stop, the next run goes on from the folds that are finished."
    )
    if absent := [name for name in names if loading.needs_download(name)]:
        about += f" It will download {listed(absent)}."
    button = f"Run on {counted(len(names), 'corpus', 'corpora')}"
    runs.on_request(CORPORA, comparison, button, about, _show, _downloads)
    if runs.is_last(CORPORA, comparison):
        st.expander("Python that repeats this run").code(
            corpora_snippet(corpora, _edits(corpora, names, spec), spec)
        )


def _edits(corpora: Corpora, names: tuple[str, ...], spec: Spec) -> dict[str, Edits]:
    """Find the edits that act on each corpus. If there are none to look for, no corpus is read."""
    if not any(spec[key] for key in EDITS):
        return dict.fromkeys(corpora, Edits())
    return {
        title: edits_in_force(loading.whole_corpus(its_spec.change(corpus=name)), its_spec)
        for name, (title, its_spec) in zip(names, spec_of_each(corpora, spec).items(), strict=True)
    }


def _sources(names: tuple[str, ...]) -> Corpora:
    """Find each corpus's file, with the options that it is read with on the Corpus page."""
    visitor = state.visitor()
    corpora: dict[str, tuple[Source, ReadOptions]] = {}
    for number, name in enumerate(names, 1):
        if not (source := loading.source_of(name)):
            raise InputError(
                "One of these corpora is a file that is not here. Upload it again, or take it off the list."
            )
        work = visitor.work if name == visitor.corpus else visitor.shelf.work(name, tell=False)
        reading = work.now.spec["reading"] if work else ReadOptions()
        corpora[f"{source.name} ({number})" if source.name in corpora else source.name] = source, reading
    return corpora


def _fold_cache() -> FoldCache:
    workspace = state.workspace()
    return st.session_state.setdefault("cache", FoldCache(workspace.folder if workspace else None))


def _show(result: CorporaResult) -> None:
    verdict = state.spec().verdict
    for standings in result.testing(verdict.tested).standings(verdict.measure):
        _show_ranks(standings)
        st.dataframe(standings_table(standings), hide_index=True, height="content", row_height=28)
        text.caption(standings_caption(standings))
    text.notes(result.notes)


def _show_ranks(standings: Standings) -> None:
    text.answer(
        f"With {standings.title}, {standings.verdict()}" if standings.has_rivals else standings.verdict()
    )
    if standings.has_rivals:
        with st.container(horizontal=True, vertical_alignment="center"):
            # `st.html` would strip the SVG. Its text is escaped.
            st.markdown(
                f'<div class="fsel-diagram">{standings.diagram().svg()}</div>',
                unsafe_allow_html=True,
                width="content",
            )
            st.caption(DIAGRAM_LEGEND, width=260)


def _downloads(result: CorporaResult) -> None:
    spec = state.spec()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.setting("measure", width=220)
        tested = spec.verdict.tested or spec.selectors[0]
        label = "Count wins and losses for"
        controls.setting(
            "tested", label=label, shown=tested, options=spec.selectors, format_func=selector_label, width=220
        )
        _download_buttons(result.testing(spec.verdict.tested), spec.verdict.measure)


def _download_buttons(result: CorporaResult, measure: str) -> None:
    table, diagram = partial(result.to_latex, measure), partial(result.to_svg, measure)
    st.download_button("Table (LaTeX)", table, "corpora.tex", "text/plain", on_click="ignore")
    if result.standings(measure)[0].has_rivals:
        st.download_button("Diagram (SVG)", diagram, "ranks.svg", "image/svg+xml", on_click="ignore")
    widgets.csv_button("Fold results (CSV)", "folds", lambda: result.folds)
