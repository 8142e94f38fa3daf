"""`Setup`: all that a visitor has set on one corpus, at one moment."""

from dataclasses import dataclass, replace
from typing import Any

from fsel.corpus.reading import ReadOptions
from fsel.study.decisions import documents_of
from fsel.study.sections import WAYS_TO_HOLD_OUT, is_file_id
from fsel.study.spec import Spec
from fsel.visitor.baseline import has_other_methods, with_methods_of

# What an uploaded file is for. These are also the URL parameters that hold the files' ids.
CORPUS_FILE, TEST_FILE, NEW_FILE, MODEL_FILE = "file", "test_file", "new_file", "model_file"
SIDE_FILES = (TEST_FILE, NEW_FILE, MODEL_FILE)
OF_THE_CLASSES = ("rename_classes", "relabel", "drop_classes")  # the edits that name classes
_DECIDE_THE_CLASSES = ("label_column", "class_level", "sheet")


@dataclass(frozen=True)
class Setup:
    """A Spec, with its baseline and the ids of the files that go with its corpus. It is one step of Undo."""

    spec: Spec
    baseline: Spec | None = None  # set by the first visit to Explore
    is_baseline_fixed: bool = False  # otherwise it takes on each new selector and FEF
    test_file: str | None = None
    new_file: str | None = None  # rows to label
    model_file: str | None = None  # a saved model, which takes the place of the corpus's
    new_reading: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    opened_from: Spec | None = None  # a run's settings. Only what differs from them is the visitor's own

    @property
    def corpus(self) -> str:
        return self.spec.corpus.name

    @property
    def file_ids(self) -> set[str]:
        """The ids of the files that it uses, besides the corpus."""
        specs = (spec for spec in (self.spec, self.baseline, self.opened_from) if spec)
        names = (*map(self.file, SIDE_FILES), *(name for spec in specs for name in spec["also_on"]))
        return {name for name in names if name and is_file_id(name)}

    def file(self, role: str) -> str | None:
        """Give the id of the file that has one of the `SIDE_FILES` roles."""
        return getattr(self, role)

    def with_file(self, role: str, file_id: str | None) -> "Setup":
        """Give a role to a file, or to none. Another file to label is read afresh."""
        changes: dict[str, Any] = {role: file_id}
        if role == NEW_FILE and file_id != self.new_file:
            changes["new_reading"] = ReadOptions()
        return replace(self, **changes)

    def without_file(self, file_id: str) -> "Setup":
        """Take out every mention of a file that is not the corpus itself."""

        def cleared(spec: Spec | None) -> Spec | None:
            return spec and spec.without("also_on", file_id)

        setup = replace(self, spec=self.spec.without("also_on", file_id))
        setup = replace(setup, baseline=cleared(self.baseline), opened_from=cleared(self.opened_from))
        for role in SIDE_FILES:
            if self.file(role) == file_id:
                setup = setup.with_file(role, None)
        return setup

    def with_spec(self, spec: Spec) -> "Setup":
        """Put other settings in force. The baseline follows their methods, unless it is fixed."""
        spec = spec.normalized()
        if spec["reading"] != self.spec["reading"]:  # these are other documents, or other labels
            return replace(self, spec=spec).with_baseline(None)
        if self.baseline and not self.is_baseline_fixed:
            return replace(self, spec=spec, baseline=with_methods_of(self.baseline, spec))
        return replace(self, spec=spec)

    @property
    def decisions(self) -> tuple[str, ...]:
        return self.spec["decisions"]

    def with_decisions(self, decisions: tuple[str, ...]) -> "Setup":
        """Put these decisions of a review in the place of its own."""
        return replace(self, spec=self.spec.change(decisions=decisions))

    def with_baseline(self, baseline: Spec | None, *, is_fixed: bool = False) -> "Setup":
        """Put a baseline in force. One with other methods is always fixed. With None, Explore starts a new one."""
        if baseline is None:
            return replace(self, baseline=None, is_baseline_fixed=False)
        baseline = baseline.change(
            corpus=self.corpus, reading=self.spec["reading"], decisions=()
        ).normalized()
        return replace(
            self, baseline=baseline, is_baseline_fixed=is_fixed or has_other_methods(baseline, self.spec)
        )

    def on_corpus(self, corpus: str) -> "Setup":
        """Move these settings to another corpus, such as the file that a link was waiting for."""
        moved = replace(self, spec=self.spec.change(corpus=corpus).normalized(), opened_from=None)
        return moved.with_baseline(self.baseline, is_fixed=self.is_baseline_fixed)

    def change(self, **settings: Any) -> "Setup":
        """Change some settings, and with them those that should follow."""
        spec = self.spec.change(**_consequences(self.spec, settings) | settings)
        return self.with_spec(spec if "model" in settings else spec.with_model_of(self.spec))

    def with_opened(self, spec: Spec) -> "Setup":
        """Put a run's settings in force. Those that the visitor had chosen too still count as the visitor's own."""
        start = self.opened_from or Spec().change(corpus=self.corpus)
        shared = {key: start[key] for key in self.spec.differences(start) if self.spec[key] == spec[key]}
        return replace(self, spec=spec, opened_from=spec.change(**shared | {"decisions": ()}).normalized())

    def lost_in(self, other: "Setup") -> list[str]:
        """List what the visitor had chosen here and ``other`` lacks: settings by key, and fields by name."""
        start = self.opened_from or Spec().change(corpus=self.corpus)
        lost = [key for key in self.spec.differences(other.spec) if self.spec[key] != start[key]]
        if "decisions" in lost and documents_of(self.decisions) <= documents_of(other.decisions):
            lost.remove("decisions")
        lost += [role for role in SIDE_FILES if self.file(role) not in (None, other.file(role))]
        if self.new_reading not in (ReadOptions(), other.new_reading):
            lost.append("new_reading")
        if self.is_baseline_fixed and (not other.is_baseline_fixed or self.baseline != other.baseline):
            lost.append("baseline")
        return lost


def _consequences(spec: Spec, changes: dict[str, Any]) -> dict[str, Any]:
    """Work out what else changes with some settings, so that every page speaks of the same model."""
    more: dict[str, Any] = {}
    # Compare follows a choice on Explore or Apply, and a new selector meets its rival at the same size.
    if "fef" in changes:
        more["fefs"] = None
    if "selector" in changes:
        more |= {"selectors": None, "rival_features": None}
    if "rival" in changes:
        more["selectors"] = None
    # The model follows Compare, once that no longer has the model's FEF or selector.
    if changes.get("fefs") and spec["fef"] not in changes["fefs"]:
        more["fef"] = changes["fefs"][0]
    if changes.get("selectors") and spec["selector"] not in changes["selectors"]:
        more |= {"selector": changes["selectors"][0], "rival_features": None}
    # One way to hold documents out takes the place of another.
    if any(changes.get(way) for way in WAYS_TO_HOLD_OUT):
        more |= dict.fromkeys(WAYS_TO_HOLD_OUT)
    # Other labels have other classes. A review's decisions stay, and wait for their labels to come back.
    before, after = spec["reading"], changes.get("reading", spec["reading"])
    if any(getattr(before, option) != getattr(after, option) for option in _DECIDE_THE_CLASSES):
        more |= dict.fromkeys(OF_THE_CLASSES, ()) | {"find_class": None}
    return more
