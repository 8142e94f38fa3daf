"""`Work`: a visitor's setup on one corpus, with its history."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from fsel.study.decisions import documents_of, joined_decisions, without_documents
from fsel.visitor.setup import Setup

UNDO_STEPS = 50


@dataclass(frozen=True)
class Work:
    """The setup in force, those that Undo and Redo lead to, and those that something else has displaced."""

    now: Setup
    earlier: tuple[Setup, ...] = ()  # Undo takes the last
    undone: tuple[Setup, ...] = ()  # Redo takes the last
    set_aside: tuple[
        Setup, ...
    ] = ()  # each stays until it is back or dismissed, however long the history grows

    @property
    def file_ids(self) -> set[str]:
        """The ids of the files that any of its setups uses, besides the corpus."""
        setups = (self.now, *self.earlier, *self.undone, *self.set_aside)
        return {file_id for setup in setups for file_id in setup.file_ids}

    def step_to(self, setup: Setup) -> "Work":
        """Put a setup in force, as one step to undo."""
        if setup == self.now:
            return self
        return Work(setup, (*self.earlier, self.now)[-UNDO_STEPS:], (), self.set_aside)

    def displace(self, setup: Setup) -> "Work":
        """Put a link's or a run's setup in force, as one step to undo, and set the present one aside."""
        return replace(self, set_aside=(*self.set_aside, self.now)).step_to(setup)

    def undo(self) -> "Work":
        if not self.earlier:
            return self
        return Work(self.earlier[-1], self.earlier[:-1], (*self.undone, self.now), self.set_aside)

    def redo(self) -> "Work":
        if not self.undone:
            return self
        return Work(self.undone[-1], (*self.earlier, self.now), self.undone[:-1], self.set_aside)

    def dismiss(self, setup: Setup) -> "Work":
        """Let go of a setup that was set aside."""
        return replace(self, set_aside=tuple(other for other in self.set_aside if other != setup))

    def with_decisions_of(self, other: "Work") -> "Work":
        """Take over what another tab has decided or taken back. It holds in every step, so that Undo keeps it."""
        known = set(self.now.decisions)
        new = [text for text in other.now.decisions if text not in known]
        taken_back = documents_of(self.now.decisions) - documents_of(other.now.decisions)

        def updated(setups: Iterable[Setup]) -> tuple[Setup, ...]:
            return tuple(
                setup.with_decisions(joined_decisions(without_documents(setup.decisions, taken_back), new))
                for setup in setups
            )

        now = self.now.with_decisions(other.now.decisions)
        return Work(now, updated(self.earlier), updated(self.undone), self.set_aside)

    def tidied(self) -> "Work":
        """Keep aside only the setups that have something which is not in force, and each of them once."""
        missed = (setup for setup in self.set_aside if setup.lost_in(self.now))
        return replace(self, set_aside=tuple(dict.fromkeys(missed)))

    def without_file(self, file_id: str) -> "Work":
        """Take a deleted file out of every setup. Steps that then change nothing go too."""

        def cleared(setups: Iterable[Setup]) -> tuple[Setup, ...]:
            return tuple(setup for setup, _ in groupby(setup.without_file(file_id) for setup in setups))

        *earlier, now = cleared([*self.earlier, self.now])
        *undone, _ = cleared([*self.undone, self.now])
        return Work(now, tuple(earlier), tuple(undone), cleared(self.set_aside)).tidied()
