"""`Edits`: the changes to a corpus's classes, rows and labels. `fsel.corpus.editing` makes them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from fsel.assignments import read_assignment
from fsel.errors import InputError, as_tuple, check_count


@dataclass(frozen=True)
class Edits:
    """The arguments of `fsel.load` that change a corpus once it has been read, in the order in which they act."""

    where: tuple[str, ...] = ()
    date_order: str | None = None  # of a column that a condition is on
    rename_classes: Mapping[str, str] = field(default_factory=dict)
    relabel: Mapping[int, str | None] = field(default_factory=dict)  # by row, as read. None leaves it out
    drop_classes: tuple[str, ...] = ()

    @classmethod
    def checked(
        cls, where: Any, date_order: str | None, rename_classes: Any, relabel: Any, drop_classes: Any
    ) -> "Edits":
        """Check the form of the arguments. A mapping may also be a list of texts such as ``lost=luggage``."""
        conditions = as_tuple(where)
        if isinstance(where, Mapping) or not all(isinstance(condition, str) for condition in conditions):
            raise InputError(f'where takes texts, such as ["airline=United"], not {where!r:.60}.')
        return cls(
            conditions,
            date_order if conditions else None,
            _new_names(rename_classes),
            _new_labels(relabel),
            tuple(map(str, as_tuple(drop_classes))),
        )

    def __bool__(self) -> bool:
        return bool(self.arguments())

    def arguments(self) -> dict[str, Any]:
        """Give those that change something, by their names in `fsel.load`."""
        return {member.name: value for member in fields(self) if (value := getattr(self, member.name))}


def _new_names(given: Any) -> dict[str, str]:
    names: dict[str, str] = {}
    for old, new in _pairs(given, "a class and its new name as OLD=NEW"):
        if new is None or not str(new).strip():
            raise InputError(f"The class “{old}” needs a new name. To leave it out, drop it.")
        if names.setdefault(str(old), str(new).strip()) != str(new).strip():
            raise InputError(f"The class “{old}” is given two new names. Choose one.")
    return names


def _new_labels(given: Any) -> dict[int, str | None]:
    labels: dict[int, str | None] = {}
    for row, label in _pairs(given, "a row and its label as ROW=CLASS"):
        is_number = isinstance(row, str) and row.isdecimal() and len(row) < 12
        number = check_count("A row to relabel", int(row) if is_number else row, 0)
        labels[number] = None if label in (None, "") else str(label)
    return labels


def _pairs(given: Any, form: str) -> Iterable[tuple[Any, Any]]:
    if hasattr(given, "items"):  # a dict, or a pandas Series
        return given.items()
    return [read_assignment(str(item), form) for item in as_tuple(given)]
