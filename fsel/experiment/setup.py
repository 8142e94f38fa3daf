"""Everything that a visitor can set about a corpus and a selection. It lives in the URL and in experiment files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from fsel.corpus.catalogue import CATALOGUE
from fsel.corpus.model import TermMatrix
from fsel.corpus.preprocessing import LANGUAGES, PRESETS, Preprocessing
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, check_choice, check_count
from fsel.evaluation.classifiers import CLASSIFIERS
from fsel.selection.fefs import FEFS, GIVEN
from fsel.selection.selectors import BASELINE, SELECTORS, Recipe

# What stands for a file in a link, which never holds a path.
UPLOAD = "upload"  # a visitor's own
LOCAL = "local"  # the one that `fsel --corpus` names
SELECTOR_CHOICES = tuple(name for name in SELECTORS if name != BASELINE)
CHOICES: dict[str, Sequence[str]] = {
    "corpus": (*CATALOGUE, UPLOAD, LOCAL),
    "preset": PRESETS,
    "language": tuple(LANGUAGES),
    "selector": SELECTOR_CHOICES,
    "selectors": SELECTOR_CHOICES,
    "fef": (*FEFS, GIVEN),
    "fefs": (*FEFS, GIVEN),
    "classifiers": tuple(CLASSIFIERS),
}
RANGES = {
    "min_df": (1, 10_000),
    "n_features": (1, 100_000),
    "per_document": (1, 50),
    "folds": (2, 20),
    "seed": (0, 2**31 - 1),
}


@dataclass(frozen=True)
class Setup:
    """Field names are URL keys and keys of saved files, so they never change."""

    corpus: str = "scipy-docs"
    reading: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    drop_classes: tuple[str, ...] = ()

    preset: str | None = None
    language: str | None = None
    stem: bool = True
    stop_words: tuple[str, ...] = ()
    min_df: int | None = None
    word_pairs: bool = False
    strip_html: bool = False
    strip_headers: bool = False
    drop_empty: bool = False

    selector: str = "aloft"
    fef: str = "chi"
    n_features: int | None = None
    per_document: int = 2
    banned: tuple[str, ...] = ()
    pinned: tuple[str, ...] = ()

    selectors: tuple[str, ...] | None = None  # for Compare; None means the selector above and its rival
    fefs: tuple[str, ...] | None = None  # None means the FEF above
    classifiers: tuple[str, ...] = ("nb",)
    all_terms: bool = True
    folds: int = 10
    seed: int = 0
    group_duplicates: bool = False

    @property
    def preprocessing(self) -> Preprocessing:
        return Preprocessing(**{field.name: getattr(self, field.name) for field in fields(Preprocessing)})

    @property
    def compared(self) -> tuple[str, ...]:
        return self.selectors or (("aloft", "vr") if self.selector == "vr" else (self.selector, "vr"))

    def with_methods(self, other: "Setup") -> "Setup":
        """With the other's choice of methods. What belongs to this corpus's text and classes stays."""
        methods = (
            "selector",
            "fef",
            "per_document",
            "selectors",
            "fefs",
            "classifiers",
            "all_terms",
            "folds",
            "seed",
        )
        return replace(self, **{name: getattr(other, name) for name in methods}).coherent()

    def coherent(self) -> "Setup":
        """Only a file has reading options, only the toy has the scores S, and a term is banned or pinned, not both."""
        setup = replace(self, pinned=tuple(term for term in self.pinned if term not in self.banned))
        if self.corpus in CATALOGUE:
            setup = replace(setup, reading=ReadOptions())
        if self.corpus == "toy":
            return setup
        return replace(
            setup,
            fef="chi" if self.fef == GIVEN else self.fef,
            fefs=self.fefs and (tuple(f for f in self.fefs if f != GIVEN) or None),
        )

    def within(self, matrix: TermMatrix) -> "Setup":
        """Less the banned and pinned terms that this preprocessing does not give."""
        banned, pinned = (
            tuple(t for t in terms if matrix.find(t) is not None) for terms in (self.banned, self.pinned)
        )
        return replace(self, banned=banned, pinned=pinned)

    def recipe(self, matrix: TermMatrix) -> Recipe:
        known = self.within(matrix)
        columns = matrix.columns(known.banned), matrix.columns(known.pinned)
        return Recipe(self.selector, self.fef, self.count, self.per_document, *columns)

    @property
    def count(self) -> int | None:
        """n, where the selector takes one."""
        return self.n_features if SELECTORS[self.selector].takes_count else None

    def select_arguments(self) -> dict[str, Any]:
        """For `fsel.select`."""
        return {
            name: getattr(self, name) for name in ("selector", "fef", "per_document", "banned", "pinned")
        } | {"n_features": self.count}

    def compare_arguments(self) -> dict[str, Any]:
        """For `fsel.compare`, as the Compare page runs it."""
        same = ("classifiers", "folds", "seed", "per_document", "banned", "pinned", "group_duplicates")
        return {
            "selectors": self.compared + (BASELINE,) * self.all_terms,
            "fefs": self.fefs or (self.fef,),
            "n_features": self.n_features if SELECTORS[self.compared[0]].takes_count else None,
        } | {name: getattr(self, name) for name in same}

    def alone(self) -> "Setup":
        """The comparison that scores this one selection, with Naive Bayes."""
        return replace(self, selectors=(self.selector,), fefs=None, classifiers=("nb",), all_terms=False)


_FLAT = {field.name: field.default for field in fields(Setup) if field.name != "reading"}
_LISTS = {name for name, default in _FLAT.items() if isinstance(default, tuple)} | {"selectors", "fefs"}


def checked(name: str, value: Any) -> Any:
    """A field's value from outside, of the right type and within its range."""
    default = _FLAT[name]
    if value is None and default is None:
        return None
    if name in _LISTS and isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return tuple(
            dict.fromkeys(
                check_choice(name, item, CHOICES[name]) if name in CHOICES else item for item in value
            )
        )
    if name in RANGES:
        return check_count(name, value, *RANGES[name])
    if isinstance(default, bool) and isinstance(value, bool):
        return value
    if name in CHOICES and name not in _LISTS:
        return check_choice(name, value, CHOICES[name])
    raise InputError(f"{name} can't be {value!r:.60}.")


def to_query(setup: Setup, start: Setup) -> dict[str, list[str]]:
    """The URL parameters: what differs from the start, and always the three in the sidebar."""
    query = {}
    for name in _FLAT:
        value = getattr(setup, name)
        if value != getattr(start, name) or name in ("corpus", "fef", "selector"):
            query[name] = (
                list(value)
                if isinstance(value, tuple)
                else [str(int(value) if isinstance(value, bool) else value)]
            )
    if overrides := setup.reading.overrides():
        query["reading"] = [json.dumps(overrides)]
    return {name: values for name, values in query.items() if values}


def from_query(query: Mapping[str, list[str]], start: Setup) -> tuple[Setup, list[str]]:
    """The setup that a link asks for, and a note on each part of it that makes no sense."""
    values, notes = {}, []
    for name in (name for name in _FLAT if query.get(name)):
        text: Any = query[name][-1]
        if name in _LISTS:
            text = [part for item in query[name] for part in (item.split(",") if name in CHOICES else [item])]
        elif isinstance(_FLAT[name], bool):
            text = {"1": True, "true": True, "0": False, "false": False}.get(text.lower(), text)
        elif name in RANGES and text.isdecimal() and len(text) < 20:
            text = int(text)
        try:
            values[name] = checked(name, text)
        except InputError as error:
            notes.append(f"Part of this link was ignored. {error}")
    if query.get("reading"):
        try:
            values["reading"] = ReadOptions(**json.loads(query["reading"][-1]))
        except (ValueError, TypeError, RecursionError):
            notes.append("Part of this link was ignored: its options for reading the file are damaged.")
    return replace(start, **values).coherent(), notes


def from_saved(saved: Mapping[str, Any]) -> Setup:
    values = {name: checked(name, saved[name]) for name in _FLAT if name in saved}
    reading = ReadOptions(**saved.get("reading", {}))
    return Setup(reading=reading, **values).coherent()
