"""What a what-if has done, against the baseline."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fsel.assignments import read_assignment
from fsel.report.panels import parts
from fsel.report.panels.parts import Item, Panel, Section
from fsel.report.pick_map import moved_documents
from fsel.selection.ranking import NONE
from fsel.study.data import Data
from fsel.study.exploration import Exploration, SelectionSummary
from fsel.study.parts import counting
from fsel.study.spec import SETTINGS
from fsel.wording import counted, listed, percent, quoted

_SOURCES_SHOWN = 3
_ADDED_AND_REMOVED = {
    "banned": ("banned", "unbanned"),
    "pinned": ("pinned", "unpinned"),
    "drop_classes": ("dropped", "brought back"),
    "where": ("kept the rows where", "taken off the filter"),
    "rename_classes": ("merged or renamed", "given back the name of"),
    "word_groups": ("grouped", "ungrouped"),
}
_METHOD = "The accuracy is Naive Bayes's, with the terms selected afresh in each fold."
_OTHER_TASK = (
    "The classes or the rows differ, so the two scores can't be compared: an easier task is no better model. "
    "Hold the new score against guessing, or keep this as the baseline."
)
_CAUTION = "You chose these words by looking at held-out documents too, which makes this score optimistic."


@dataclass(frozen=True, eq=False)
class Change:
    """A selection before and after a what-if. The summaries are None until their cross-validation has ended."""

    keys: list[str]  # of the settings that differ
    baseline: Data
    before: Exploration
    now: Exploration
    summary_before: SelectionSummary | None = None
    summary_now: SelectionSummary | None = None

    @property
    def gained(self) -> list[str]:
        return _words_not_in(self.now, self.before)

    @property
    def lost(self) -> list[str]:
        return _words_not_in(self.before, self.now)

    @property
    def has_same_documents(self) -> bool:
        """Tell whether both selections have the same documents, and the same terms to choose from.

        If so, each document can be followed from tile to tile.
        """
        return counting(self.before.spec) == counting(self.now.spec)

    @cached_property
    def is_same_task(self) -> bool:
        """Tell whether both have the same documents in the same classes, under whatever names."""
        before, now = self.before.matrix, self.now.matrix
        if not np.array_equal(before.corpus.rows[before.rows], now.corpus.rows[now.rows]):
            return False
        n_pairs = len(np.unique(before.codes * len(now.classes) + now.codes))
        return n_pairs == len(before.classes) == len(now.classes)

    def sentence(self) -> str:
        terms = f"{counted(len(self.gained), 'term')} gained, {len(self.lost):,} lost"
        if not self.is_same_task:
            return f"another task, {terms}"
        if not self.summary_before or not self.summary_now:
            return terms
        return f"{points(self.summary_before.micro_f1, self.summary_now.micro_f1)}, {terms}"


def points(before: float, now: float) -> str:
    """Write a change in a score in percentage points.

    >>> points(0.5, 0.4875), points(0.5, 0.5)
    ('−1.25 points', 'no change in accuracy')
    """
    return (
        "no change in accuracy" if before == now else f"{100 * (now - before):+.2f} points".replace("-", "−")
    )


def changes_panel(change: Change) -> Panel:
    sections = [_figures(change)]
    warning = "" if change.is_same_task else _OTHER_TASK
    if change.has_same_documents:
        sections += _where_they_went(change.before, change.now)
    for title, words in (("Gained", change.gained), ("Lost", change.lost)):
        sections.append(parts.word_chips(f"{title}: {counted(len(words), 'term')}", words))
    is_chosen_by_eye = any(change.now.spec[key] for key in ("banned", "pinned", "word_groups"))
    sections.append(Section("", note=f"{_METHOD} {_CAUTION}" if is_chosen_by_eye else _METHOD))
    return Panel("Against the baseline", f"You have {listed(_steps(change))}.", sections, warning=warning)


def _steps(change: Change) -> list[str]:
    steps = []
    for key in change.keys:
        if key not in _ADDED_AND_REMOVED:
            steps.append(f"changed “{SETTINGS[key].label}”")
            continue
        before, now = change.before.spec[key], change.now.spec[key]
        for verb, these, others in zip(_ADDED_AND_REMOVED[key], (now, before), (before, now), strict=True):
            if items := [item for item in these if item not in others]:
                names = [read_assignment(item, "")[0] for item in items] if key == "rename_classes" else items
                steps.append(f"{verb} {quoted(names, 4)}")
    return steps or ["changed the order of a list"]


def _figures(change: Change) -> Section:
    before, now = change.before, change.now
    chips = [
        Item("Terms", f"{len(before.terms):,} → {len(now.terms):,}"),
        Item("Coverage", f"{percent(before.coverage)} → {percent(now.coverage)}"),
    ]
    if change.is_same_task and (old := change.summary_before) and (new := change.summary_now):
        chips.append(Item("Accuracy", f"{old.micro_f1:.1%} → {new.micro_f1:.1%}", strong=True))
        chips.append(Item("Macro-F1", f"{old.macro_f1:.1%} → {new.macro_f1:.1%}"))
    return Section("", items=chips)


def _where_they_went(before: Exploration, now: Exploration) -> list[Section]:
    """Show, for each of the terms that lost most documents, the tiles on which those documents are now."""
    moved = moved_documents(before, now)
    sources, counts = np.unique(before.picks[moved, 0], return_counts=True)
    sections = []
    for source in sources[np.argsort(-counts, kind="stable")[:_SOURCES_SHOWN]].tolist():
        rows = moved[before.picks[moved, 0] == source]
        origin = "no term" if source == NONE else quoted([now.matrix.terms[source]])
        title = f"{counted(len(rows), 'document')} went from {origin} to"
        sections.append(parts.tally(title, now.matrix, now.picks[rows, 0], most=12))
    if len(sources) > _SOURCES_SHOWN:
        sections.append(Section("", note=f"In all, {len(moved):,} documents moved. The map marks them."))
    return sections


def _words_not_in(one: Exploration, other: Exploration) -> list[str]:
    other_words = {other.matrix.terms[term] for term in other.terms}
    return [word for term in one.terms if (word := one.matrix.terms[term]) not in other_words]
