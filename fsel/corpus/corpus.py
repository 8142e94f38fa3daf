"""Labelled documents."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.edits import Edits
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.notebook import small_table
from fsel.wording import counted, quoted, shortened

FIRST_ROWS = 5


@dataclass(frozen=True)
class Decision:
    """One choice made while reading a file, with the other values that its option could take."""

    value: Any
    choices: tuple[Any, ...] = ()
    close: dict[str, str] = field(default_factory=dict)  # if it was a close call: each side, with its values
    is_in_doubt: bool = False  # it is a guess that a note asks the user to check


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Labelled documents: either ``texts``, or a ready-made matrix ``X`` with its ``terms``."""

    name: str
    labels: list[str]
    texts: list[str] | None = None
    X: csr_matrix | None = None
    terms: list[str] | None = None
    notes: tuple[str, ...] = ()
    decisions: dict[str, Decision] = field(default_factory=dict)
    given_scores: np.ndarray | None = None  # the toy's S
    first_rows: dict[str, list[str]] = field(default_factory=dict)  # by column, to show how it was read
    columns: dict[str, list[str]] = field(default_factory=dict)  # besides text and label, such as a date
    reading: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    # By class, where a DataFrame's labels were integers or truth values. A model predicts these.
    label_values: dict[str, int] = field(default_factory=dict)
    places: Sequence[object] = ()  # of each document as read, such as its line in the file
    edits: Edits = field(default_factory=Edits)  # that have been made since it was read
    kept_rows: np.ndarray | None = None  # of the documents as read, if some have been left out

    def __post_init__(self) -> None:
        if not self.labels:
            raise InputError(
                " ".join(
                    [
                        f"No labelled documents were found in {self.name}.",
                        *(shortened(note, 200) for note in self.notes),
                    ]
                )
            )

    def check_two_classes(self, otherwise: str = "") -> None:
        """Refuse a corpus to learn from if it has only one class. A test set may well have only one."""
        if len(self.classes) < 2:
            raise InputError(
                f"At least two classes are needed, but every document is labelled {quoted(self.classes)}. "
                f"Choose another label column, or add documents of another class. {otherwise}".strip()
            )

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.labels):,} documents in {len(self.classes)} classes>"

    def _repr_html_(self) -> str:
        caption = f"{self.name}: {counted(len(self.labels), 'document')} in {len(self.classes)} classes"
        rows = [(label, f"{size:,}") for label, size in Counter(self.classes).most_common()]
        return small_table(caption, ("Class", "Documents"), rows)

    @cached_property
    def classes(self) -> dict[str, int]:
        """The number of documents of each class, by label in alphabetical order."""
        return dict(sorted(Counter(self.labels).items()))

    @cached_property
    def digest(self) -> str:
        """A fingerprint of the labels and the content, whatever file they came from."""
        sha = hashlib.sha256(json.dumps([self.labels, self.terms]).encode())
        for text in self.texts or ():
            sha.update(text.encode(errors="replace") + b"\xff")
        if self.X is not None:
            sha.update(_matrix_bytes(self.X))
        return sha.hexdigest()

    @cached_property
    def digest_with_columns(self) -> str:
        """A fingerprint of the labels, the content and the other columns.

        The other columns can decide a split, so work on the corpus is known by this fingerprint.
        """
        if not self.columns:
            return self.digest
        return hashlib.sha256(json.dumps([self.digest, self.columns]).encode()).hexdigest()

    @property
    def rows(self) -> np.ndarray:
        """Each document's number from 0 as it was read, before any rows were left out."""
        return np.arange(len(self.labels)) if self.kept_rows is None else self.kept_rows

    @property
    def label_title(self) -> str:
        """The name of the label's column, or "label" for a corpus that was no table."""
        return str(self.decided("label_column") or "label")

    def decided(self, option: str) -> Any:
        """Return the value that a reading option took, or None if the option played no part."""
        return self.decisions[option].value if option in self.decisions else None

    def subset(self, keep: np.ndarray) -> "Corpus":
        """Return a corpus of the documents where ``keep`` is true."""
        return replace(
            self,
            labels=list(compress(self.labels, keep)),
            texts=None if self.texts is None else list(compress(self.texts, keep)),
            X=None if self.X is None else self.X[keep],
            columns={name: list(compress(cells, keep)) for name, cells in self.columns.items()},
            kept_rows=self.rows[keep],
        )


def _matrix_bytes(X: csr_matrix) -> bytes:
    sha = hashlib.sha256(repr(X.shape).encode())
    for part, dtype in ((X.indptr, "<i4"), (X.indices, "<i4"), (X.data, "<f8")):
        sha.update(np.ascontiguousarray(part, dtype).data)
    return sha.digest()
