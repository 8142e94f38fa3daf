"""Word groups: several words or patterns that count as one term, such as hour, hr and hrs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fsel.assignments import read_assignment, write_assignment
from fsel.errors import InputError, as_tuple
from fsel.text.patterns import between_commas, is_pattern
from fsel.wording import quoted

LONGEST_NAME = 40


@dataclass(frozen=True)
class WordGroup:
    name: str
    members: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> "WordGroup":
        """Read a group as a flag or a link has it.

        >>> WordGroup.read("lost bags = bag*, luggage")
        WordGroup(name='lost bags', members=('bag*', 'luggage'))
        """
        name, members = read_assignment(text, "a group as NAME=WORD,WORD")
        return cls(" ".join(name.split()), tuple(between_commas(members)))

    def __str__(self) -> str:
        return write_assignment(self.name, ",".join(self.members))

    @property
    def stem(self) -> str:
        """What each member is counted as. No word has brackets, and only a word pair's stem has a space."""
        return f"[{self.name.replace(' ', '_')}]"

    @property
    def words(self) -> list[str]:
        return [member for member in self.members if not is_pattern(member)]

    @property
    def patterns(self) -> list[str]:
        return [member for member in self.members if is_pattern(member)]


def written_groups(given: Any) -> tuple[str, ...]:
    """Write the argument ``word_groups`` as texts. It is a dict of each name's members, or such texts already."""
    if isinstance(given, Mapping):
        given = [WordGroup(str(name), tuple(map(str, as_tuple(words)))) for name, words in given.items()]
    groups = [WordGroup.read(str(group)) for group in as_tuple(given)]
    for number, group in enumerate(groups):
        if not group.members:
            raise InputError(f"The group {quoted([group.name])} has no words. Give it some.")
        if len(group.name) > LONGEST_NAME:
            raise InputError(f"A group's name may have up to {LONGEST_NAME} characters.")
        if any(group.stem == earlier.stem for earlier in groups[:number]):
            raise InputError(f"Two groups are called {quoted([group.name])}. Join them, or rename one.")
    return tuple(map(str, groups))
