"""Saving an experiment, and opening one."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.errors import InputError
from fsel.storage.experiment import Experiment, Saved, dumps, loads, other_readings
from fsel.study.computation import COMPARISON
from fsel.study.data import Data
from fsel.study.sections import LOCAL, UPLOAD
from fsel.ui import loading, messages, results, runs, state, text
from fsel.version import EARLIER_VERSION, results_version
from fsel.visitor.setup import TEST_FILE
from fsel.wording import counted, percent, quoted


@dataclass
class _Opened:
    """The experiment file that is open in this tab."""

    experiment: Experiment
    applied_to: str | None = None  # the corpus that got its settings
    tried: set[str] = field(
        default_factory=set
    )  # fingerprints of the files that were looked at as its corpus


def _opened() -> _Opened | None:
    return st.session_state.get("experiment")


def opened_here() -> Experiment | None:
    """Return the open experiment, if its settings went to the corpus that the visitor is looking at."""
    opened = _opened()
    return opened.experiment if opened and opened.applied_to == state.visitor().corpus else None


def download_button(data: Data) -> None:
    """Offer a file with the settings, and this corpus's last selection and comparison: new, or else reopened."""
    setup, corpus = state.visitor().setup, loading.whole_corpus(data.spec)
    selection = comparison = None
    if (reopened := opened_here()) and reopened.corpus_digest == corpus.digest:
        selection, comparison = reopened.selection, reopened.comparison
    if summary := results.summary_if_known(data):
        selection = Saved(setup.spec, summary)
    if (run := runs.last(COMPARISON)) and run.job.result and run.digest == corpus.digest_with_columns:
        made_by = run.earlier.made_by if run.earlier else results_version()
        comparison = Saved(run.spec, run.job.result, made_by)
    about_the_corpus = (corpus.name, corpus.digest, len(corpus.labels))
    experiment = Experiment(
        setup.spec, *about_the_corpus, setup.baseline, selection, comparison, setup.test_file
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
    """Open an experiment file. Unless its corpus is from the catalogue, `banner` then looks for that."""
    try:
        experiment = loads(content)
    except InputError as error:
        messages.tell(str(error))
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
        if opened.applied_to and loading.needs_download(corpus):
            text.warning(needed)
        elif opened.applied_to and _is_its_corpus(experiment, corpus):
            st.success(text.literal(f"Opened an experiment on {described}. The corpus is the same."))
        elif opened.applied_to:
            text.warning(
                f"The corpus differs from the one that this experiment was saved with, {described}, "
                "so new results may differ."
            )
        elif corpus not in CATALOGUE and loading.source_of(corpus):
            text.warning(f"{needed} The corpus differs from it, so upload that one on the Corpus page.")
            st.button("Use its settings here", on_click=_apply, args=[opened, corpus])
        else:
            text.warning(f"{needed} Upload it on the Corpus page.")
        st.button("Close it", on_click=lambda: st.session_state.pop("experiment"))
    if with_results:
        _saved_results(experiment)


def _saved_results(experiment: Experiment) -> None:
    if experiment.selection:
        summary = experiment.selection.result
        earlier = ", from earlier settings" if experiment.has_older_selection else ""
        text.caption(
            f"Saved result{by_whom(experiment.selection)}{earlier}: "
            f"{counted(len(summary.terms), 'term')}, "
            f"coverage {percent(summary.coverage)}, accuracy {summary.micro_f1:.1%}, macro-F1 {summary.macro_f1:.1%}. "
            f"The terms: {quoted(summary.terms, 40)}."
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
    """Give an experiment's settings to a file with the same documents, or else to one with the same name."""
    experiment, visitor = opened.experiment, state.visitor()
    if experiment.spec.corpus.name in CATALOGUE:
        return
    namesakes = [file.id for file in visitor.shelf.files().values() if file.name == experiment.corpus_name]
    candidates = [name for name in (visitor.corpus, LOCAL, *reversed(namesakes)) if name not in CATALOGUE]
    sources = {name: source for name in candidates if (source := loading.source_of(name))}
    new = {name: source for name, source in sources.items() if source.fingerprint not in opened.tried}
    same = [name for name in new if _is_its_corpus(experiment, name, as_saved=True)]
    named = [name for name, source in new.items() if source.name == experiment.corpus_name]
    if named and not same and (as_it_was := _as_it_was_read(experiment, named[0])):
        opened.experiment, same = as_it_was, named
    opened.tried |= {source.fingerprint for source in new.values()}
    if same or (named and not opened.applied_to):
        _apply(opened, (same or named)[0])
        st.rerun()


def _as_it_was_read(experiment: Experiment, corpus: str) -> Experiment | None:
    """Find the columns that give the documents an experiment was saved with, and name them in its settings."""
    try:
        readings = other_readings(loading.whole_corpus(experiment.spec.change(corpus=corpus)))
    except InputError:
        return None
    trials = map(experiment.read_with, readings)
    return next((trial for trial in trials if _is_its_corpus(trial, corpus, as_saved=True)), None)


def _is_its_corpus(experiment: Experiment, corpus: str, *, as_saved: bool = False) -> bool:
    spec = experiment.spec.change(corpus=corpus) if as_saved else state.spec()
    try:
        return loading.whole_corpus(spec).digest == experiment.corpus_digest
    except InputError:
        return False


def _apply(opened: _Opened, corpus: str) -> None:
    experiment = opened.experiment
    files = {TEST_FILE: experiment.test_file} if experiment.spec["test"] == UPLOAD else {}
    state.visitor().open_settings(experiment.spec.change(corpus=corpus), experiment.baseline, **files)
    opened.applied_to = corpus
    if experiment.comparison:
        runs.forget(COMPARISON)
