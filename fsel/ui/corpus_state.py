"""A visitor's work on one corpus, and the link that stands for it."""

import json
import secrets
from dataclasses import dataclass, field

from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.storage.workspace import Workspace
from fsel.study import baseline, links
from fsel.study.sources import Source, Upload
from fsel.study.spec import UPLOAD, Spec

# What an uploaded file is for. With a workspace, these are also the URL parameters that hold the files' ids.
CORPUS_FILE, TEST_FILE, NEW_FILE, MODEL_FILE = ROLES = ("file", "test_file", "new_file", "model_file")
NEW_READING = "new_reading"
PARAMETERS = (*links.PARAMETERS, baseline.PARAMETER, *ROLES, NEW_READING)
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
    more_corpora: dict[str, Upload] = field(default_factory=dict)  # files to compare on as well, by their ids
    earlier: list[Spec] = field(default_factory=list)
    undone: list[Spec] = field(default_factory=list)
    baseline: Spec | None = None  # set by the first visit to Explore
    is_baseline_fixed: bool = False  # otherwise it takes on each new selector and FEF
    files: dict[str, Upload] = field(default_factory=dict)  # by role
    new_reading: ReadOptions = field(default_factory=ReadOptions)  # of the file to label
    recorded: RecordedRun | None = None
    id: str = field(default_factory=secrets.token_hex)

    @property
    def upload(self) -> Source | None:
        return self.files[CORPUS_FILE].source if CORPUS_FILE in self.files else None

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


def to_link(own: CorpusState, start: Spec, workspace: Workspace | None) -> links.Query:
    link = links.to_query(own.spec, start) | baseline.to_query(own.baseline, own.spec, start)
    if workspace:
        link |= {role: [own.files[role].id] for role in ROLES if role in own.files}
        if overrides := own.new_reading.overrides():
            link[NEW_READING] = [json.dumps(overrides)]
    return link


def from_link(link: links.Query, start: Spec, workspace: Workspace | None) -> tuple[CorpusState, list[str]]:
    """With a note on each part that could not be opened."""
    spec, notes = links.from_query(link, start)
    own = CorpusState(spec)
    linked_baseline, more_notes = baseline.from_query(link, spec, start)
    own.restore_baseline(linked_baseline)
    own.new_reading = links.reading_from(link.get(NEW_READING), more_notes)
    for role in ROLES:
        if workspace and link.get(role) and (role != CORPUS_FILE or spec.corpus.name == UPLOAD):
            try:
                own.files[role] = workspace.upload(link[role][-1])
            except InputError as error:
                more_notes.append(str(error))
    return own, list(dict.fromkeys(notes + more_notes))
