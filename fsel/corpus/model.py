"""The two shapes that a corpus takes: labelled documents, and their counts."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus.preprocessing import Preprocessing
from fsel.errors import InputError, several
from fsel.wording import counted, quoted, shortened


@dataclass(frozen=True)
class Decision:
    """One choice made while reading a file, with the other values that its option could take."""

    value: Any
    choices: tuple[Any, ...] = ()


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
        if len(self.classes) < 2:
            raise InputError(
                f"At least two classes are needed, but every document is labelled {quoted(self.classes)}. "
                "Choose another label column, or add documents of another class."
            )

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.labels):,} documents in {len(self.classes)} classes>"

    @cached_property
    def classes(self) -> dict[str, int]:
        """Each label with its number of documents, in alphabetical order."""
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

    def subset(self, keep: np.ndarray, note: str) -> "Corpus":
        """The documents where ``keep`` is true."""
        return replace(
            self,
            labels=list(compress(self.labels, keep)),
            texts=None if self.texts is None else list(compress(self.texts, keep)),
            X=None if self.X is None else self.X[keep],
            notes=(*self.notes, note),
        )

    def without_classes(self, names: Iterable[str]) -> "Corpus":
        """The corpus less every document of these classes."""
        dropped = set(map(str, several(names)))
        if not dropped:
            return self
        if unknown := sorted(dropped - set(self.classes)):
            raise InputError(
                f"There is no class {quoted(unknown)} to drop. There are {quoted(self.classes, 20)}."
            )
        if len(self.classes) - len(dropped) < 2:
            raise InputError(
                f"At least two classes are needed, so {quoted(sorted(dropped))} can't be dropped."
            )
        keep = np.array([label not in dropped for label in self.labels])
        return self.subset(
            keep, f"Dropped {quoted(sorted(dropped))}: {counted(int((~keep).sum()), 'document')}."
        )


@dataclass(frozen=True, eq=False, repr=False)
class TermMatrix:
    """Documents × terms. ``terms`` shows each stem as its most common word.

    ``X`` holds every term that some training set could keep. ``preprocessing.min_df`` is applied again
    to each training fold, so held-out documents never decide the vocabulary.
    """

    X: csr_matrix
    y: np.ndarray
    terms: list[str]
    stems: list[str]
    preprocessing: Preprocessing
    rows: np.ndarray  # each row's place in the corpus
    notes: tuple[str, ...] = ()
    given_scores: np.ndarray | None = None

    def __repr__(self) -> str:
        return f"<TermMatrix: {self.X.shape[0]:,} documents × {self.X.shape[1]:,} terms>"

    @property
    def min_df(self) -> int:
        return self.preprocessing.min_df or 1

    @cached_property
    def classes(self) -> list[str]:
        return sorted(set(self.y.tolist()))

    @cached_property
    def codes(self) -> np.ndarray:
        """Each document's class, as a position in `classes`."""
        return np.searchsorted(np.array(self.classes), self.y)

    @cached_property
    def sizes(self) -> dict[str, int]:
        """Each class with its number of documents."""
        return dict(zip(self.classes, np.bincount(self.codes).tolist(), strict=True))

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {name: column for names in (self.stems, self.terms) for column, name in enumerate(names)}

    def find(self, word: str) -> int | None:
        """The column of a term, given as it is shown or as any word with the same stem."""
        from fsel.corpus.tokens import stem_phrase

        column = self._column_of.get(word)
        return column if column is not None else self._column_of.get(stem_phrase(word, self.preprocessing))

    def without(self, columns: Iterable[int]) -> "TermMatrix":
        """The matrix less these terms."""
        kept = np.delete(np.arange(len(self.terms)), list(columns))
        terms, stems = ([names[column] for column in kept] for names in (self.terms, self.stems))
        if not terms:
            raise InputError("Every term is banned. Take some off the list.")
        return replace(self, X=self.X[:, kept], terms=terms, stems=stems, given_scores=None)

    def columns(self, words: Iterable[str]) -> tuple[int, ...]:
        """The columns of several terms. An unknown one is an error."""
        found = []
        for word in several(words):
            column = self.find(word) if isinstance(word, str) else None
            if column is None:
                close = get_close_matches(str(word), self.terms, 3)
                hint = f" The closest are {quoted(close)}." if close else ""
                raise InputError(f"{quoted([word])} is not a term of this corpus.{hint}")
            found.append(column)
        return tuple(dict.fromkeys(found))


def _matrix_bytes(X: csr_matrix) -> bytes:
    sha = hashlib.sha256(repr(X.shape).encode())
    for part, dtype in ((X.indptr, "<i4"), (X.indices, "<i4"), (X.data, "<f8")):
        sha.update(np.ascontiguousarray(part, dtype).data)
    return sha.digest()
