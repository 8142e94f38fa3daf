"""Compare on several corpora at once, and the standings that Papers shows too."""

from functools import partial

import streamlit as st

from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.evaluation.across_corpora import CorporaResult
from fsel.evaluation.fold_cache import FoldCache
from fsel.evaluation.standings import Standings
from fsel.registry import selector_label
from fsel.report.standings import DIAGRAM_LEGEND, standings_caption, standings_table
from fsel.study.corpora import run_on_corpora
from fsel.study.sources import Source, Upload
from fsel.study.spec import Spec
from fsel.ui import bar, controls, data, runs, state, text, widgets
from fsel.ui.tasks import Task
from fsel.wording import counted, listed, shortened

_RUN = "corpora"


def are_several() -> bool:
    return bool(state.spec()["also_on"] or state.current().more_corpora)


def choose() -> None:
    """In the bar, beside the corpus."""
    spec, uploads = state.spec(), state.current().more_corpora
    offered = bar.corpora()
    others = [name for name in dict.fromkeys([*offered, *spec["also_on"]]) if name != spec.corpus.name]
    more = len(spec["also_on"]) + len(uploads)
    with st.popover(f"+ {counted(more, 'corpus', 'corpora')}" if more else "+ Corpora", key="more-corpora"):
        controls.setting(
            "also_on",
            st.pills,
            options=others,
            selection_mode="multi",
            format_func=lambda name: text.literal(offered.get(name) or name),
            width=420,
        )
        with st.container(width=420):
            about = "Its columns are detected, and the notes under the result say how it was read."
            widgets.uploader("Or add a file of your own", "more-corpora", _add_upload, about)
            with st.container(horizontal=True, gap="xsmall"):
                for upload in uploads.values():
                    label = f"{text.literal(shortened(upload.name, 30))} ✕"
                    st.button(label, key=f"more-{upload.id}", on_click=_remove_upload, args=[upload.id])


def _add_upload(upload: Upload) -> None:
    state.current().more_corpora[upload.id] = upload


def _remove_upload(upload_id: str) -> None:
    state.current().more_corpora.pop(upload_id, None)


def run_and_show() -> None:
    spec = state.spec().for_corpora()
    names = (spec.corpus.name, *spec["also_on"])
    corpora = _sources(names)
    files = "".join(f"{source.fingerprint}{reading}" for source, reading in corpora.values())
    cache = _fold_cache()
    task = Task(
        "Comparison",
        spec,
        partial(run_on_corpora, corpora, spec, cache),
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
    runs.on_request(
        _RUN, task, f"Run on {counted(len(corpora), 'corpus', 'corpora')}", about, _show, _downloads
    )
    if cache.fault:
        text.warning(cache.fault)


def _sources(names: tuple[str, ...]) -> dict[str, tuple[Source, ReadOptions]]:
    """Each is read as it is on the Corpus page. A file that has come twice counts once."""
    found = []
    for name in names:
        if not (source := data.source_of(name)):
            raise InputError(
                "One of these corpora is a file that is not here. Upload it again, or take it off the list."
            )
        known = state.visitor().corpora.get(name)
        found.append((source, (known.spec if known else Spec()).corpus.reading))
    found += [(upload.source, ReadOptions()) for upload in state.current().more_corpora.values()]

    corpora: dict[str, tuple[Source, ReadOptions]] = {}
    for number, (source, reading) in enumerate(found, 1):
        if all(source.fingerprint != other.fingerprint for other, _ in corpora.values()):
            corpora[f"{source.name} ({number})" if source.name in corpora else source.name] = source, reading
    return corpora


def _fold_cache() -> FoldCache:
    workspace = state.visitor().workspace
    return st.session_state.setdefault("cache", FoldCache(workspace.folder if workspace else None))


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
