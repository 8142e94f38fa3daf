"""What a reader decided and changed, gathered on the way to a corpus."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from fsel.corpus.corpus import Corpus, Decision
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, as_tuple
from fsel.wording import listed


class ReadError(InputError):
    """The error for a file that could not be read. It holds the choices so far, as one may need overriding."""

    decisions: dict[str, Decision]
    first_rows: dict[str, list[str]]


@dataclass
class ReadLog:
    """The options for reading one file, and the decisions and notes gathered while it is read."""

    name: str
    options: ReadOptions
    unit: str = "line"  # what the file's places are called
    is_labelled: bool = True  # or else the file holds documents to be labelled
    expected_columns: tuple[str, ...] = ()  # the names that the text columns had in training
    expected_classes: tuple[str, ...] = ()  # and the model's classes
    # The points that the format gives a column as the label.
    declared: dict[str, float] = field(default_factory=dict)
    declared_texts: list[str] = field(default_factory=list)  # the columns that it marks as the text
    missing: set[str] = field(default_factory=set)  # what the format writes for no label
    notes: list[str] = field(default_factory=list)
    decisions: dict[str, Decision] = field(default_factory=dict)
    doubted: set[str] = field(default_factory=set)  # options
    first_rows: dict[str, list[str]] = field(default_factory=dict)

    @property
    def text_names(self) -> set[str]:
        """The text columns that were asked for, or are expected."""
        return {*self.expected_columns, *as_tuple(self.options.text_column)}

    def decide(
        self, option: str, value: Any, choices: Iterable[Any] = (), close: dict[str, str] | None = None
    ) -> None:
        """Record the value that an option took, and the other values that it could take."""
        self.decisions[option] = Decision(value, tuple(choices), close or {}, option in self.doubted)

    def doubt(self, option: str, note: str) -> None:
        """Ask the user to check the value that an option took, or is about to take."""
        self.notes.append(note)
        self.doubted.add(option)
        if option in self.decisions:
            self.decisions[option] = replace(self.decisions[option], is_in_doubt=True)

    def places(self, places: Sequence[object]) -> str:
        """Name some places of the file in words, such as "lines 4 and 9"."""
        unit = f"{self.unit}s" if len(places) > 1 else self.unit
        return f"{unit} {listed(places, 10_000)}"

    def corpus(self, labels: list[str], **content: Any) -> Corpus:
        """Build a corpus that carries this log's notes and decisions."""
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
    def reading_part(self, name: str) -> Iterator[None]:
        """Make any error in the block say which of several files was being read."""
        whole, self.name = self.name, name
        try:
            yield
        except InputError as error:
            where = "" if name in str(error) else f"In {name}: "
            raise InputError(f"{where}{error}") from error.__cause__
        finally:
            self.name = whole

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Turn an input error in the block into a `ReadError` that carries the decisions made so far."""
        try:
            yield
        except RecursionError:
            message = f"{self.name} has a value that is nested too deeply. Make each text one string."
            raise self._failure(message) from None
        except InputError as error:
            raise self._failure(str(error)) from error.__cause__

    def _failure(self, message: str) -> ReadError:
        failure = ReadError(message)
        failure.decisions, failure.first_rows = self.decisions, self.first_rows
        return failure
