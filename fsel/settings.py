"""How a setting is declared, once. Its URL parameter, flag, widget and saved form all follow from that."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from fsel.assignments import read_assignment
from fsel.errors import InputError, check_choice, check_count
from fsel.registry import check_method

Choices = Mapping[str, str]  # each value with its label


def setting(
    default: Any,
    label: str,
    about: str = "",
    *,
    choices: Choices | Callable[[], Choices] | None = None,
    limits: tuple[float, float] | None = None,
    key: str = "",
    flags: tuple[str, ...] = (),
    is_method: bool = False,
    pattern: str = "",
    form: str = "",
) -> Any:
    """Declare a field of a dataclass of settings. ``key`` and ``flags`` follow from its name unless they are given."""
    declared = {
        "label": label,
        "about": about,
        "offer": choices,
        "limits": limits,
        "key": key,
        "flags": flags,
        "is_method": is_method,
        "pattern": pattern,
        "form": form,
    }
    return field(default=default, metadata={"setting": declared})


@dataclass(frozen=True)
class Setting:
    """All that is known about one setting."""

    name: str  # in its dataclass, and as an argument in Python
    key: str  # in links and saved files, so it never changes
    default: Any
    kind: type  # of the value, or of each item if there are many
    many: bool
    optional: bool
    label: str
    about: str
    offer: Choices | Callable[[], Choices] | None  # a function where the registry decides
    limits: tuple[Any, Any] | None  # for visitors; Python and the command line may go further
    flags: tuple[str, ...]
    is_method: bool  # its value may name a plug-in
    pattern: str  # of values that are allowed besides the choices
    form: str  # of an item that may have commas in it, and so takes a flag of its own

    @property
    def choices(self) -> Choices | None:
        return self.offer() if callable(self.offer) else self.offer

    def checked(self, value: Any) -> Any:
        """Check that a value from a link or a saved file has the right type and is within the limits."""
        if value is None and self.optional:
            return None
        if not self.many:
            return self._checked_item(value)
        if not isinstance(value, list | tuple):
            raise InputError(f"{self.key} must be a list, not {value!r:.60}.")
        return tuple(dict.fromkeys(self._checked_item(item) for item in value))

    def _checked_item(self, value: Any) -> Any:
        if self.pattern and isinstance(value, str) and re.fullmatch(self.pattern, value):
            return value
        if self.choices is not None:
            check = check_method if self.is_method else check_choice
            return check(self.key, value, self.choices)
        if self.kind is int and self.limits:
            return check_count(self.key, value, *self.limits)
        if self.kind is float and self.limits:
            least, most = self.limits
            if not isinstance(value, Real) or not least <= value <= most:
                raise InputError(f"{self.key} must be a number from {least} to {most}, not {value!r:.60}.")
            return float(value)
        if not isinstance(value, self.kind):
            raise InputError(f"{self.key} can't be {value!r:.60}.")
        if "=" in self.form:
            read_assignment(str(value), self.form)
        return value


@cache
def settings_of(section: Any) -> dict[str, Setting]:
    """List the settings that a dataclass declares, by key."""
    by_key = {}
    for member in fields(section):
        if "setting" not in member.metadata:
            continue
        types = get_args(member.type) if isinstance(member.type, UnionType) else (member.type,)
        many = get_origin(types[0]) is tuple
        declared = dict(member.metadata["setting"])
        key = declared.pop("key") or member.name
        by_key[key] = Setting(
            name=member.name,
            key=key,
            default=member.default,
            kind=get_args(types[0])[0] if many else types[0],
            many=many,
            optional=NoneType in types,
            **declared,
        )
    return by_key
