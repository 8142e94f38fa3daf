"""`Finding`: something that may be wrong with a corpus, and what can be done about it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Remedy:
    """What to do about a finding.

    ``change`` holds it as arguments of `fsel.load`, `fsel.vectorize` or `fsel.compare`. It is empty if no setting
    would help, or none is needed.
    """

    words: str
    change: dict[str, Any] = field(default_factory=dict)

    def is_in(self, settings: Any) -> bool:
        """Tell whether the remedy is among the ``settings``, which are looked up by name."""
        return bool(self.change) and all(
            set(value) <= set(settings[name]) if isinstance(value, list) else settings[name] == value
            for name, value in self.change.items()
        )

    def added_to(self, settings: Any) -> dict[str, Any]:
        """Give the new values of the ``settings`` that the remedy changes. A list keeps what it had."""
        return {
            name: tuple(dict.fromkeys([*settings[name], *value])) if isinstance(value, list) else value
            for name, value in self.change.items()
        }

    def taken_from(self, settings: Any) -> dict[str, Any]:
        """Give the values of those ``settings`` without the remedy."""
        return {
            name: tuple(item for item in settings[name] if item not in value)
            if isinstance(value, list)
            else None
            for name, value in self.change.items()
        }


@dataclass(frozen=True)
class Finding:
    """One thing that may be wrong with a corpus, with its remedies."""

    kind: str
    message: str
    remedies: list[Remedy]
    rows: list[int] = field(default_factory=list)  # examples, as rows of the matrix
    quotations: list[str] = field(default_factory=list)  # a report leaves these out unless asked
