"""Saving an experiment, and opening one."""

from dataclasses import replace

import streamlit as st

from fsel.errors import InputError
from fsel.experiment import saving
from fsel.experiment.outcome import Outcome
from fsel.experiment.setup import LOCAL, UPLOAD
from fsel.ui import data, runs, state, text
from fsel.wording import counted, percent, quoted


def download_button(outcome: Outcome | None) -> None:
    """The file holds the settings, the selection if given, and this corpus's last comparison."""
    own, setup = state.desk(), state.setup()
    corpus, run, saved = data.whole_corpus(setup), runs.current("comparison"), own.experiment
    compared, compared_setup = (
        (saved.comparison, saved.comparison_setup)
        if saved and saved.corpus_digest == corpus.digest
        else (None, None)
    )
    if run and run.job.result and run.source == data.source_key(setup):
        compared, compared_setup = run.job.result, run.setup

    def content() -> str:
        described = (corpus.name, corpus.digest, len(corpus.labels))
        return saving.dumps(
            saving.Experiment(setup, *described, outcome, own.baseline, compared, compared_setup)
        )

    about = "Settings and results in one file. Open it again on the Corpus page."
    st.download_button(
        "Experiment (JSON)", content, "experiment.json", "application/json", help=about, on_click="ignore"
    )


def reopen(content: bytes) -> None:
    own = state.visitor()
    try:
        saved = saving.loads(content)
    except InputError as error:
        own.messages.append(str(error))
        return
    corpus = saved.setup.corpus
    if corpus in (LOCAL, UPLOAD):  # a file, which may have come either way
        corpus = LOCAL if state.local_path() and not state.upload() else UPLOAD
    setups = {
        name: replace(value, corpus=corpus)
        for name in ("setup", "baseline", "comparison_setup")
        if (value := getattr(saved, name))
    }
    saved = replace(saved, **setups)
    state.adopt(saved.setup)
    desk = state.desk()
    desk.experiment, desk.baseline, desk.awaits_file = saved, saved.baseline, corpus == UPLOAD
    if not saved.comparison:
        return
    runs.cancel("comparison")
    own.runs.pop("comparison", None)


def _close() -> None:
    state.desk().experiment, state.desk().awaits_file = None, not state.upload()


def banner(*, with_results: bool = False) -> None:
    """Say which experiment is open, and whether the corpus is the one that it was saved with."""
    own = state.desk()
    if not (saved := own.experiment):
        return
    described = f"{quoted([saved.corpus_name])} ({counted(saved.documents, 'document')})"
    try:
        same = (
            not data.needs_download(own.setup.corpus)
            and data.whole_corpus(own.setup).digest == saved.corpus_digest
        )
        own.awaits_file &= not same
        problem = (
            ""
            if same
            else f"The corpus differs from the one that this experiment was saved with, {described}, "
            "so new results may differ."
        )
    except InputError:
        problem = f"This experiment needs its corpus, {described}. Upload it on the Corpus page."
    with st.container(horizontal=True, vertical_alignment="center"):
        if problem:
            text.warning(problem)
        else:
            st.success(text.literal(f"Opened an experiment on {described}. The corpus is the same."))
        st.button("Close it", on_click=_close)
    if saved.outcome and with_results:
        found = saved.outcome
        text.caption(
            f"Saved result: {counted(len(found.terms), 'term')}, "
            f"coverage {percent(found.coverage)}, micro-F1 "
            f"{found.micro_f1:.1%}, macro-F1 {found.macro_f1:.1%}. The terms: {quoted(found.terms, 40)}."
        )
    if saved.comparison and with_results:
        text.caption(f"Saved comparison, with its tables on the Compare page: {saved.comparison.verdict()}")
