"""Saving an experiment, and opening one."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.errors import InputError
from fsel.storage.experiment import Experiment, Saved, dumps, loads, other_readings
from fsel.storage.workspace import COMPARISON
from fsel.study.spec import LOCAL, UPLOAD
from fsel.ui import data, results, runs, state, text
from fsel.ui.corpus_state import CorpusState
from fsel.version import EARLIER_VERSION, results_version
from fsel.wording import counted, percent, quoted


@dataclass
class _Opened:
    experiment: Experiment
    applied_to: CorpusState | None = None
    tried: set[str] = field(default_factory=set)  # marks of the files that were looked at as its corpus


def _opened() -> _Opened | None:
    return st.session_state.get("experiment")


def opened_here() -> Experiment | None:
    """The open experiment, if its settings went to the corpus that the visitor is looking at."""
    opened = _opened()
    return opened.experiment if opened and opened.applied_to is state.current() else None


def download_button(current: data.Data) -> None:
    """The file holds the settings, and this corpus's last selection and comparison: new ones, or else reopened."""
    own, corpus = state.current(), data.whole_corpus(current.spec)
    selection = comparison = None
    if (reopened := opened_here()) and reopened.corpus_digest == corpus.digest:
        selection, comparison = reopened.selection, reopened.comparison
    if summary := results.summary_if_known(current):
        selection = Saved(own.spec, summary)
    if (run := runs.current(COMPARISON)) and run.job.result and run.digest == corpus.digest_with_columns:
        made_by = run.earlier.made_by if run.earlier else results_version()
        comparison = Saved(run.spec, run.job.result, made_by)
    experiment = Experiment(
        own.spec, corpus.name, corpus.digest, len(corpus.labels), own.baseline, selection, comparison
    )
    st.download_button(
        "Experiment (JSON)",
        partial(dumps, experiment),
        "experiment.json",
        "application/json",
        help="Settings and results in one file. Open it again on the Corpus page.",
        on_click="ignore",
    )


def reopen(content: bytes) -> None:
    try:
        experiment = loads(content)
    except InputError as error:
        state.tell(str(error))
        return
    st.session_state.experiment = opened = _Opened(experiment)
    if experiment.spec.corpus.name in CATALOGUE:
        _apply(opened, experiment.spec.corpus.name)


def banner(*, with_results: bool = False) -> None:
    """Say which experiment is open, and whether the corpus is the one that it was saved with."""
    if not (opened := _opened()):
        return
    _look_for_its_file(opened)
    experiment, corpus = opened.experiment, state.spec().corpus.name
    if opened.applied_to and not opened_here():
        return
    described = f"{quoted([experiment.corpus_name])} ({counted(experiment.documents, 'document')})"
    needed = f"This experiment needs its corpus, {described}."
    with st.container(horizontal=True, vertical_alignment="center"):
        if opened.applied_to and data.needs_download(corpus):
            text.warning(needed)
        elif opened.applied_to and _is_its_corpus(experiment, corpus):
            st.success(text.literal(f"Opened an experiment on {described}. The corpus is the same."))
        elif opened.applied_to:
            text.warning(
                f"The corpus differs from the one that this experiment was saved with, {described}, "
                "so new results may differ."
            )
        elif corpus in (UPLOAD, LOCAL) and data.source_of(corpus):
            text.warning(f"{needed} The corpus differs from it, so upload that one on the Corpus page.")
            st.button("Use its settings here", on_click=_apply, args=[opened, corpus])
        else:
            text.warning(f"{needed} Upload it on the Corpus page.")
        st.button("Close it", on_click=lambda: st.session_state.pop("experiment"))
    if with_results:
        _saved_results(experiment)


def _saved_results(experiment: Experiment) -> None:
    if experiment.selection:
        found = experiment.selection.result
        is_older = (
            experiment.selection.spec.for_scoring_the_selection()
            != experiment.spec.for_scoring_the_selection()
        )
        text.caption(
            f"Saved result{by_whom(experiment.selection)}{', from earlier settings' if is_older else ''}: "
            f"{counted(len(found.terms), 'term')}, "
            f"coverage {percent(found.coverage)}, micro-F1 {found.micro_f1:.1%}, macro-F1 {found.macro_f1:.1%}. "
            f"The terms: {quoted(found.terms, 40)}."
        )
    if experiment.comparison:
        text.caption(
            f"Saved comparison{by_whom(experiment.comparison)}, with its tables on the Compare page: "
            f"{experiment.comparison.result.verdict()}"
        )


def by_whom(saved: Saved[Any]) -> str:
    """Give the words that mark a result as an earlier version's, if it is one."""
    return "" if saved.is_current else f", from {EARLIER_VERSION}"


def _look_for_its_file(opened: _Opened) -> None:
    """Its settings go to a file with the same documents, or else the same name, whichever way that came."""
    experiment = opened.experiment
    if experiment.spec.corpus.name in CATALOGUE:
        return
    files = {name: source for name in (UPLOAD, LOCAL) if (source := data.source_of(name))}
    # Each upload is looked at once, even of a file that came before. The served file is, whenever it changes.
    marks = {
        name: state.visitor().corpora[name].id if name == UPLOAD else files[name].fingerprint
        for name in files
    }
    new = {name: source for name, source in files.items() if marks[name] not in opened.tried}
    same = [name for name in new if _is_its_corpus(experiment, name, as_saved=True)]
    named = [name for name, source in new.items() if source.name == experiment.corpus_name]
    if named and not same and (as_it_was := _as_it_was_read(experiment, named[0])):
        opened.experiment, same = as_it_was, named
    opened.tried |= set(marks.values())
    if same or (named and not opened.applied_to):
        _apply(opened, (same or named)[0])
        st.rerun()


def _as_it_was_read(experiment: Experiment, corpus: str) -> Experiment | None:
    """With the columns named that give the documents it was saved with, if there are such."""
    try:
        readings = other_readings(data.whole_corpus(experiment.spec.change(corpus=corpus)))
    except InputError:
        return None
    trials = map(experiment.read_with, readings)
    return next((trial for trial in trials if _is_its_corpus(trial, corpus, as_saved=True)), None)


def _is_its_corpus(experiment: Experiment, corpus: str, *, as_saved: bool = False) -> bool:
    spec = experiment.spec.change(corpus=corpus) if as_saved else state.spec()
    try:
        return data.whole_corpus(spec).digest == experiment.corpus_digest
    except InputError:
        return False


def _apply(opened: _Opened, corpus: str) -> None:
    experiment = opened.experiment
    state.adopt(experiment.spec.change(corpus=corpus))
    opened.applied_to = state.current()
    opened.applied_to.restore_baseline(experiment.baseline and experiment.baseline.change(corpus=corpus))
    if experiment.comparison:
        runs.forget(COMPARISON)
