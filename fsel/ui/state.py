"""One visitor's settings and files. Settings hold across pages and live in the URL; files stay in the session."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.study import CORPUS_VARIABLE, baseline, links
from fsel.study.sources import Source, path_source, upload_source
from fsel.study.spec import LOCAL, UPLOAD, Spec
from fsel.study.store import Store

UNDO_STEPS = 50


@dataclass
class RecordedRun:
    """A recorded run's settings, which have taken the place of the visitor's own on one corpus."""

    spec: Spec
    own_methods: Spec  # what the visitor was working with, on whichever corpus
    set_aside: Spec | None  # what the visitor had on this corpus


@dataclass
class CorpusState:
    """A visitor's work on one corpus."""

    spec: Spec
    earlier: list[Spec] = field(default_factory=list)
    undone: list[Spec] = field(default_factory=list)
    baseline: Spec | None = None  # set by the first visit to Explore
    is_baseline_fixed: bool = False  # otherwise it takes on each new selector and FEF
    upload: Source | None = None
    recorded: RecordedRun | None = None
    id: str = field(default_factory=secrets.token_hex)

    def adopt(self, spec: Spec) -> None:
        """Make these the settings, as one step to undo."""
        spec = spec.normalized()
        if spec != self.spec:
            self.earlier = [*self.earlier, self.spec][-UNDO_STEPS:]
            self.undone = []
            self._move_to(spec)

    def undo(self) -> None:
        if self.earlier:
            self.undone.append(self.spec)
            self._move_to(self.earlier.pop())

    def redo(self) -> None:
        if self.undone:
            self.earlier.append(self.spec)
            self._move_to(self.undone.pop())

    def keep_as_baseline(self) -> None:
        self.baseline, self.is_baseline_fixed = self.spec, True

    def restore_baseline(self, saved: Spec | None) -> None:
        """From a link or a file. With None, Explore starts a new one."""
        self.baseline = saved
        self.is_baseline_fixed = saved is not None and baseline.has_other_methods(saved, self.spec)

    def _move_to(self, spec: Spec) -> None:
        if spec["reading"] != self.spec["reading"]:  # these are other documents, or other labels
            self.restore_baseline(None)
        elif self.baseline and not self.is_baseline_fixed:
            self.baseline = baseline.with_methods_of(self.baseline, spec)
        self.spec = spec


@dataclass
class Visitor:
    corpora: dict[str, CorpusState]  # so that coming back to one finds it as it was left
    corpus: str
    messages: list[str]  # about a link or a file that could not be opened whole
    messages_shown_at: tuple[str, Spec] | None = None  # the page and the settings
    id: str = field(default_factory=secrets.token_hex)
    store: Store = field(default_factory=lambda: Store(large=5, small=40))  # for work on an upload
    local: Source | None = None  # what ``fsel --corpus`` named, as it was when this page began to draw
    replaced: CorpusState | None = None  # the upload before this one


def _start() -> Spec:
    named = os.environ.get(CORPUS_VARIABLE)
    if not named:
        return Spec()
    return Spec().change(corpus=named if named in CATALOGUE else LOCAL)


def _query() -> links.Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        spec, notes = links.from_query(_query(), _start())
        if spec.corpus.name == LOCAL and _start().corpus.name != LOCAL:
            spec = _start().with_methods(spec)
            notes.append("This link is for a corpus that this server was not started with.")
        own = CorpusState(spec)
        linked_baseline, more_notes = baseline.from_query(_query(), spec, _start())
        own.restore_baseline(linked_baseline)
        st.session_state.visitor = Visitor({spec.corpus.name: own}, spec.corpus.name, notes + more_notes)
    return st.session_state.visitor


def look_at_local_corpus() -> None:
    """It may have been edited. Only the person who starts the server can name a path."""
    if _start().corpus.name == LOCAL:
        visitor().local = path_source(Path(os.environ[CORPUS_VARIABLE]))


def current() -> CorpusState:
    return visitor().corpora[visitor().corpus]


def spec() -> Spec:
    return current().spec


def upload() -> Source | None:
    own = visitor().corpora.get(UPLOAD)
    return own.upload if own else None


def adopt(new: Spec) -> None:
    """Go to the Spec's corpus, and make it the settings there."""
    own = visitor()
    own.corpus = new.corpus.name
    own.corpora.setdefault(own.corpus, CorpusState(new.normalized())).adopt(new)


def change(**changes: Any) -> None:
    # Compare follows a new choice made in Explore, and a new selector meets its rival at the same size.
    follows = {"fef": ["fefs"], "selector": ["selectors", "rival_features"], "rival": ["selectors"]}
    for key in changes.keys() & follows.keys():
        changes = dict.fromkeys(follows[key]) | changes
    adopt(spec().change(**changes))


def extend(key: str, *items: str) -> None:
    """Add to one of the lists, such as the dropped classes."""
    change(**{key: tuple(dict.fromkeys([*spec()[key], *items]))})


def withdraw(key: str, item: str) -> None:
    adopt(spec().without(key, item))


def own_methods() -> Spec:
    """The settings to take to another corpus. A recorded run's stay behind, but for changes made since."""
    now, recorded = spec(), current().recorded
    if recorded is None:
        return now
    return recorded.own_methods.change(**{key: now[key] for key in now.differences(recorded.spec)})


def use_corpus(name: str) -> None:
    """The methods come along. What belongs to a corpus, such as its bans, waits with it."""
    known = visitor().corpora.get(name)
    target = known.spec if known else Spec().change(corpus=name)
    adopt(target.with_methods(own_methods()))
    if recorded := current().recorded:  # its methods have just given way
        recorded.spec = recorded.own_methods = spec()


def use_upload(name: str, data: bytes) -> None:
    """The first upload gets the settings of a link that was waiting for it. A later one starts afresh."""
    own = visitor()
    before = own.corpora.get(UPLOAD)
    if before is None or before.upload:
        own.replaced = before
        own.corpora[UPLOAD] = CorpusState(Spec().change(corpus=UPLOAD).with_methods(own_methods()))
    own.corpus = UPLOAD
    current().upload = upload_source(name, data)


def restore_upload() -> None:
    own = visitor()
    if own.replaced:
        own.corpora[UPLOAD], own.replaced = own.replaced, own.corpora[UPLOAD]
        own.corpus = UPLOAD


def write_url(extra: links.Query, owned: tuple[str, ...]) -> None:
    """Put the Spec and ``extra`` in the URL. Parameters of other names are left as they are."""
    shown = _query()
    ours = (*owned, *links.PARAMETERS, baseline.PARAMETER)
    foreign = {key: value for key, value in shown.items() if key not in ours}
    wanted = links.to_query(spec(), _start()) | baseline.to_query(current().baseline, spec(), _start())
    wanted |= extra | foreign
    if wanted != shown:
        st.query_params.from_dict(wanted)
