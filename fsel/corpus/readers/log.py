"""What a reader decided and changed, gathered on the way to a corpus."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from fsel.corpus.model import Corpus, Decision
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.wording import listed


class ReadError(InputError):
    """A file that could not be read, with the choices made so far, one of which may need overriding."""

    decisions: dict[str, Decision]
    first_rows: dict[str, list[str]]


@dataclass
class ReadLog:
    name: str
    options: ReadOptions
    unit: str = "line"  # what the file's places are called
    is_labelled: bool = True  # or else the file holds documents to be labelled
    expected_column: str | None = None  # the name that the text column had in training
    notes: list[str] = field(default_factory=list)
    decisions: dict[str, Decision] = field(default_factory=dict)
    first_rows: dict[str, list[str]] = field(default_factory=dict)

    def decide(self, option: str, value: Any, choices: Iterable[Any] = ()) -> None:
        self.decisions[option] = Decision(value, tuple(choices))

    def places(self, places: Sequence[object]) -> str:
        """Such as "lines 4 and 9"."""
        unit = f"{self.unit}s" if len(places) > 1 else self.unit
        return f"{unit} {listed(places, 10_000)}"

    def corpus(self, labels: list[str], **content: Any) -> Corpus:
        return Corpus(
            self.name,
            labels,
            notes=tuple(self.notes),
            decisions=self.decisions,
            first_rows=self.first_rows,
            reading=self.options,
            **content,
        )

    @contextmanager
    def attached(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            failure = ReadError(str(error))
            failure.decisions, failure.first_rows = self.decisions, self.first_rows
            raise failure from error.__cause__
