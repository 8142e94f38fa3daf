"""The Compare page's settings, its run, and its tables."""

from collections.abc import Hashable
from functools import partial

import streamlit as st

from fsel.corpus.splitting import too_small
from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.evaluation.metrics import MEASURES
from fsel.evaluation.results import Comparison
from fsel.evaluation.significance import MARK_LEGEND
from fsel.evaluation.tables import baseline_sentence, mark_table, score_table
from fsel.experiment.exports import snippet
from fsel.experiment.outcome import run_comparison
from fsel.experiment.setup import SELECTOR_CHOICES
from fsel.selection.fefs import fef_label
from fsel.selection.selectors import selector_label
from fsel.ui import data, runs, state, text, widgets
from fsel.ui.frame import fef_choices
from fsel.ui.results import comparison_key
from fsel.ui.views import comparison_charts, comparison_details, experiments
from fsel.wording import quoted

KIND = "comparison"
RUN_AT_ONCE = "compare-at-once"  # set by a page that sends its visitor here


def settings() -> None:
    setup = state.setup()
    fefs, selectors, classifiers, more = st.columns([3, 3, 3, 1.2], vertical_alignment="bottom")
    with fefs:
        state.setting(
            st.multiselect,
            "Scores (FEFs)",
            "fefs",
            shown=(setup.fef,) if setup.fefs is None else setup.fefs,
            options=fef_choices(),
            wrap=True,
            format_func=fef_label,
        )
    with selectors:
        about = (
            "The first one leads: in each fold, those that take a number of terms get the one that it found."
        )
        state.setting(
            st.multiselect,
            "Selectors",
            "selectors",
            shown=setup.compared if setup.selectors is None else setup.selectors,
            options=SELECTOR_CHOICES,
            wrap=True,
            format_func=selector_label,
            help=about,
        )
    with classifiers:
        about = (
            "Trained on the selected terms, to judge them. kNN is a vote of the five most similar documents."
        )
        state.setting(
            st.multiselect,
            "Classifiers",
            "classifiers",
            options=list(CLASSIFIERS),
            wrap=True,
            format_func=lambda key: CLASSIFIERS[key].label,
            help=about,
        )
    with more, st.popover("More", width="stretch"):
        state.setting(
            st.number_input,
            "Folds",
            "folds",
            help="Each fold is held out once, while the others select and train.",
        )
        state.setting(st.number_input, "Seed of the shuffle", "seed")
        state.setting(
            st.number_input, "MFD's terms per document (f)", "per_document", key="compare-per-document"
        )
        state.setting(st.toggle, "Show the all-terms baseline", "all_terms")
        state.setting(st.toggle, "Keep copies in one fold", "group_duplicates")


def small_classes(current: data.Data) -> None:
    if small := too_small(current.matrix.sizes):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.warning(f"{quoted(small)}: too few documents to cross-validate.")
            st.button(
                "Drop it" if len(small) == 1 else "Drop them",
                on_click=state.extend,
                args=["drop_classes", *small],
            )


def run_and_show(current: data.Data) -> None:
    setup = state.setup()
    if () in (setup.fefs, setup.selectors, setup.classifiers):
        st.info("Choose at least one FEF, one selector and one classifier.")
        return
    key, work = comparison_key(setup), partial(run_comparison, current.matrix, setup)
    if st.session_state.pop(RUN_AT_ONCE, False):
        runs.start(KIND, "Comparison", key, work)
    about = "Each selector gets the same number of terms, and is judged on documents that it never saw."
    runs.on_request(
        KIND, "Comparison", key, work, "Run the comparison", about, partial(_results, current, key)
    )
    saved = state.desk().experiment
    if saved and saved.comparison and not runs.current(KIND):
        changed = comparison_key(saved.comparison_setup or setup) != key
        st.info(
            "These results were saved in the experiment file." + " The settings have changed since." * changed
        )
        comparison_charts.overview(saved.comparison, "compare")
        comparison_charts.coverage(saved.comparison, "compare")
        _tables(saved.comparison)
        _downloads(saved.comparison)
        st.caption(
            "The file holds scores, not predictions. Run the comparison for the mistakes and the terms."
        )


def _results(current: data.Data, key: Hashable, result: Comparison) -> None:
    """The details need the corpus that the run was made on, so they are left out once that may have changed."""
    run = state.visitor().runs[KIND]
    fresh = run.job.key == key
    comparison_charts.overview(result, "compare")
    text.notes(result.notes)
    comparison_charts.coverage(result, "compare")
    if run.job.active:
        return
    _tables(result)
    if fresh:
        st.subheader("A closer look", anchor=False)
        comparison_details.show(current, run.setup, result)
    _downloads(result)
    if fresh:
        st.expander("Python that repeats this run").code(
            snippet(run.setup.within(current.matrix), run.corpus_name)
        )


def _downloads(result: Comparison) -> None:
    st.subheader("Take it away", anchor=False)
    with st.container(horizontal=True):
        widgets.csv_button("Fold results (CSV)", "folds", lambda: result.folds)
        widgets.csv_button("Tests (CSV)", "tests", lambda: result.tests)
        experiments.download_button(None)


def _tables(result: Comparison) -> None:
    st.subheader("Scores", anchor=False)
    paper = st.toggle("Use the paper's macro-F1", help=MEASURES["paper_macro_f1"][1])
    measures = ("paper_macro_f1" if paper else "macro_f1", "micro_f1")
    widgets.table(score_table(result, measures))
    st.caption(
        "Means over the folds in per cent, with standard deviations in brackets. m is the number of terms. "
        + baseline_sentence(result, measures)
    )
    if len(result.tests):
        st.subheader("Beyond chance?", anchor=False)
        widgets.table(mark_table(result, measures))
        st.caption(
            f"The marks are the paper's t-test: {MARK_LEGEND} The stricter test allows for folds that share "
            "training documents, and for the number of tests."
        )
