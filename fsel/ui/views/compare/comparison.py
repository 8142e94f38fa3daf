"""The Compare page's settings, its run, and its tables."""

from functools import partial
from typing import Any

import streamlit as st

from fsel.evaluation.result import Result
from fsel.evaluation.small_classes import too_small
from fsel.jobs.queue import IN_WORKERS
from fsel.registry import ENSEMBLE, selector_label
from fsel.report.comparison_tables import mark_caption, mark_table, score_caption, score_table, shown_measures
from fsel.report.corrections import comparison_before_corrections
from fsel.report.snippet import comparison_snippet
from fsel.study import compute
from fsel.study.computation import COMPARISON
from fsel.study.data import Data
from fsel.study.spec import SETTINGS
from fsel.ui import bar, controls, runs, state, text, widgets
from fsel.ui.views import experiments, handing_over, saved_work
from fsel.ui.views.compare import charts, curve, details, several_corpora
from fsel.wording import counted, quoted

RUN_AT_ONCE = "compare-at-once"  # set by a page that sends its visitor here


def settings() -> Any:
    """Draw the page's bar, and return the place in it that `hold_out.choose` fills."""
    spec = state.spec()
    with bar.row(groups=False):
        several_corpora.choose()
        menus = {"fefs": spec.fefs, "selectors": spec.selectors, "classifiers": spec.comparison.classifiers}
        for key, chosen in menus.items():
            labels = SETTINGS[key].choices or {}
            tags = sum(42 + 7 * len(labels[name]) for name in chosen)
            width = 80 + 7 * len(SETTINGS[key].label) + tags
            controls.setting(key, shown=chosen, help=None, select_all=False, width=max(230, width))
        if spec.takes_size:
            bar.size()
        in_bar = bar.place("hold-out")
        with st.popover("More"):
            for key in ("folds", "seed", "per_document", "all_terms"):
                controls.setting(key, key=f"compare-{key}")
            _copies_switch()
        saved_work.button()
    if ENSEMBLE in spec.comparison.classifiers:
        st.caption(
            f"The ensemble has the settings of the Class-specific page: {spec.ensemble.setting} models, "
            f"and {spec.ensemble.n_features_per_class} terms for each class."
        )
    return in_bar


def _copies_switch() -> None:
    spec = state.spec()
    by_default = not spec.follows_the_papers
    controls.setting(
        "group_duplicates",
        key="compare-group_duplicates",
        label="Keep copies in one fold",
        help="Otherwise a fold may test on a text that it trained on, as the papers' folds do.",
        shown=by_default if spec["group_duplicates"] is None else spec["group_duplicates"],
        apply=lambda is_on: state.visitor().change(group_duplicates=None if is_on == by_default else is_on),
    )


def small_classes(data: Data) -> None:
    if small := too_small(data.matrix.sizes):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.warning(f"{quoted(small)}: too few documents to cross-validate.")
            st.button(
                "Drop it" if len(small) == 1 else "Drop them",
                on_click=state.visitor().extend,
                args=["drop_classes", *small],
            )


def has_methods() -> bool:
    spec = state.spec()
    if spec.fefs and spec.selectors and spec.comparison.classifiers:
        return True
    st.info("Choose at least one FEF, one selector and one classifier.")
    return False


def run_and_show(data: Data) -> None:
    """Show the comparison and the curve side by side, and their tables below."""
    spec, comparison = data.spec, compute.comparison(data)
    if st.session_state.pop(RUN_AT_ONCE, False):
        runs.start(COMPARISON, comparison)

    above = st.container() if spec["relabel"] else None
    left, right = st.columns(2, gap="medium")
    below = st.container()

    def show_the_rest(result: Result) -> None:
        is_fresh = runs.is_last(COMPARISON, comparison)
        if above and is_fresh:
            above.markdown(text.literal(comparison_before_corrections(result, data)))
        with below:
            _the_rest(data, result, is_fresh)

    about = "Each selector gets as many terms as the first one finds, and is judged on documents that it never saw."
    if n := spec.selection.n_features:
        about = f"Each selector that takes a number gets {counted(n, 'term')}. Clear Terms to compare at equal size."
    at_once = not comparison.is_slow and not _would_lose_results()
    with left:
        runs.on_request(
            COMPARISON, comparison, "Run the comparison", about, _charts, show_the_rest, at_once=at_once
        )
        if not runs.last(COMPARISON):
            _saved_results(data, below)
    with right:
        curve.show(data)


def _the_rest(data: Data, result: Result, is_fresh: bool) -> None:
    """Draw the tables and downloads. The details need the run's matrix, so they go once that has changed."""
    _tables(result)
    if is_fresh or _is_earlier_on_same_documents(data):
        st.subheader("A closer look", anchor=False)
        details.show(data, result, with_terms=is_fresh)
    else:
        details.coverage(result)
    _downloads(data, result)
    if is_fresh:
        handing_over.report(data)
        st.expander("Python that repeats this run").code(comparison_snippet(data))


def _is_earlier_on_same_documents(data: Data) -> bool:
    """Tell whether an earlier fsel's run is shown whose predictions still fit the rows. Its terms may not."""
    run, spec = runs.last(COMPARISON), compute.comparison(data).spec
    return bool(run and run.earlier and run.earlier.spec.hash == spec.hash and not spec["drop_empty"])


def _would_lose_results() -> bool:
    """Tell whether a new run would replace a long one that is under way, or the open experiment's results."""
    if run := runs.last(COMPARISON):
        return run.job.active and run.job.queue is IN_WORKERS
    experiment = experiments.opened_here()
    return bool(experiment and experiment.comparison)


def _saved_results(data: Data, below: Any) -> None:
    experiment = experiments.opened_here()
    if not experiment or not (saved := experiment.comparison):
        return
    message = f"These results were saved in the experiment file{experiments.by_whom(saved)}."
    if not experiment.comparison_fits(state.spec()):
        message += " The settings have changed since."
    st.info(message)
    _charts(saved.result)
    with below:
        _the_rest(data, saved.result, is_fresh=False)
        st.caption("The file holds the scores only. Run the comparison for the mistakes and the terms.")


def _charts(result: Result) -> None:
    verdict = state.spec().verdict
    charts.overview(result.testing(verdict.tested), verdict.measure)
    text.notes(result.notes)


def _tables(result: Result) -> None:
    spec = state.spec()
    measures = shown_measures(spec.verdict.measure)
    st.subheader("Results", anchor=False)
    with st.container(horizontal=True):
        controls.setting("measure", width=220)
        if len(spec.selectors) > 2 or spec.verdict.tested:
            tested = spec.verdict.tested or spec.selectors[0]
            controls.setting(
                "tested", shown=tested, options=spec.selectors, format_func=selector_label, width=220
            )
    widgets.table(score_table(result, measures))
    st.caption(score_caption(result, measures))
    if len(result.tests):
        st.subheader("Beyond chance?", anchor=False)
        widgets.table(mark_table(result.testing(spec.verdict.tested), measures))
        st.caption(mark_caption(result))


def _downloads(data: Data, result: Result) -> None:
    tested = result.testing(state.spec().verdict.tested)
    st.subheader("Take it away", anchor=False)
    with st.container(horizontal=True):
        widgets.csv_button("Fold results (CSV)", "folds", lambda: result.folds)
        widgets.csv_button("Tests (CSV)", "tests", lambda: tested.tests)
        table = partial(result.to_latex, state.spec().verdict.measure)
        st.download_button("Table (LaTeX)", table, "scores.tex", "text/plain", on_click="ignore")
        experiments.download_button(data)
