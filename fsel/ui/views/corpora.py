"""Compare on several corpora at once, and the standings that Papers shows too."""

from functools import partial

import streamlit as st

from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.evaluation.cells import Cells
from fsel.evaluation.corpora import CorporaResult
from fsel.evaluation.standings import Standings
from fsel.registry import selector_label
from fsel.report.corpora import DIAGRAM_LEGEND, standings_caption, standings_table
from fsel.study.corpora import run_on_corpora
from fsel.study.sources import Source
from fsel.study.spec import LOCAL, UPLOAD, Spec
from fsel.ui import bar, controls, data, runs, state, text, widgets
from fsel.ui.tasks import Task
from fsel.wording import counted, listed

_RUN = "corpora"


def choose() -> None:
    """In the bar, beside the corpus."""
    spec = state.spec()
    offered = bar.corpora()
    others = [name for name in dict.fromkeys([*offered, *spec["also_on"]]) if name != spec.corpus.name]
    title = f"+ {counted(len(spec['also_on']), 'corpus', 'corpora')}" if spec["also_on"] else "+ Corpora"
    with st.popover(title, key="more-corpora"):
        controls.setting(
            "also_on",
            st.pills,
            options=others,
            selection_mode="multi",
            format_func=lambda name: text.literal(offered.get(name) or name),
            width=420,
        )


def run_and_show() -> None:
    spec = state.spec().for_corpora()
    names = (spec.corpus.name, *spec["also_on"])
    corpora = _sources(names)
    files = "".join(
        f"{source.fingerprint}{reading}"
        for name, (source, reading) in zip(names, corpora.values(), strict=True)
        if name in (UPLOAD, LOCAL)
    )
    cells = _cells()
    task = Task(
        "Comparison",
        spec,
        partial(run_on_corpora, corpora, spec, cells),
        stepwise=True,
        slow=True,
        files=files,
    )
    about = (
        f"Each corpus gets the same settings and {spec.splits.folds} folds. "
        "If you stop, the next run goes on from the folds that are finished."
    )
    if absent := [name for name in names if data.needs_download(name)]:
        about += f" It will download {listed(absent)}."
    runs.on_request(_RUN, task, f"Run on {len(names)} corpora", about, _show, _downloads)
    if cells.fault:
        text.warning(cells.fault)


def _sources(names: tuple[str, ...]) -> dict[str, tuple[Source, ReadOptions]]:
    """Each is read as it is on the Corpus page."""
    corpora = {}
    for name in names:
        if not (source := data.source_of(name)):
            raise InputError(
                "One of these corpora is a file that is not here. Upload it again, or take it off the list."
            )
        known = state.visitor().corpora.get(name)
        label = source.name
        if name in (UPLOAD, LOCAL) and (label in names or label in corpora):
            label += f" ({name})"
        corpora[label] = source, (known.spec if known else Spec()).corpus.reading
    return corpora


def _cells() -> Cells:
    workspace = state.visitor().workspace
    return st.session_state.setdefault("cells", Cells(workspace.folder if workspace else None))


def _show(result: CorporaResult) -> None:
    verdict = state.spec().verdict
    for standings in result.testing(verdict.tested).standings(verdict.measure):
        show_ranks(standings)
        st.dataframe(standings_table(standings), hide_index=True, height="content", row_height=28)
        text.caption(standings_caption(standings))
    text.notes(result.notes)


def show_ranks(standings: Standings) -> None:
    text.answer(f"With {standings.title}, {standings.verdict()}")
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
        download_buttons(result.testing(spec.verdict.tested), spec.verdict.measure)


def download_buttons(result: CorporaResult, measure: str) -> None:
    table, diagram = partial(result.to_latex, measure), partial(result.to_svg, measure)
    st.download_button("Table (LaTeX)", table, "corpora.tex", "text/plain", on_click="ignore")
    if result.standings(measure)[0].has_rivals:
        st.download_button("Diagram (SVG)", diagram, "ranks.svg", "image/svg+xml", on_click="ignore")
    widgets.csv_button("Fold results (CSV)", "folds", lambda: result.folds)
