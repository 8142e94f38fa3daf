"""A `Spec` as the parameters of a URL."""

import json
from collections.abc import Mapping
from typing import Any

from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError
from fsel.settings import Setting
from fsel.study.spec import SETTINGS, Spec

Query = dict[str, list[str]]

PARAMETERS = (*SETTINGS, "reading")
_ALWAYS = ("corpus", "fef", "selector")  # a link names these even at their defaults
_SWITCHES = {"1": True, "true": True, "0": False, "false": False}


def to_query(spec: Spec) -> Query:
    """Write the settings that are not at their defaults."""
    start = Spec()
    query = {key: _written(spec[key]) for key in SETTINGS if spec[key] != start[key] or key in _ALWAYS}
    if overrides := spec.corpus.reading.overrides():
        query["reading"] = [json.dumps(overrides)]
    return query


def from_query(query: Mapping[str, list[str]], start: Spec) -> tuple[Spec, list[str]]:
    """Read a link's changes to ``start``, with a note on each part of it that makes no sense."""
    values, notes = {}, []
    for key, declared in SETTINGS.items():
        if query.get(key):
            try:
                values[key] = declared.checked(_read(declared, query[key]))
            except InputError as error:
                notes.append(f"Part of this link was ignored. {error}")
    values["reading"] = reading_from(query.get("reading"), notes)
    return start.change(**values).normalized(), notes


def reading_from(parameter: list[str] | None, notes: list[str]) -> ReadOptions:
    """Read the options for a file from a parameter. If they are damaged, that is added to ``notes``."""
    try:
        return ReadOptions(**json.loads(parameter[-1])) if parameter else ReadOptions()
    except (ValueError, TypeError, RecursionError):
        notes.append("Part of this link was ignored: its options for reading the file are damaged.")
        return ReadOptions()


def _written(value: Any) -> list[str]:
    if isinstance(value, tuple):
        return list(value) or [""]
    return [str(int(value) if isinstance(value, bool) else value)]


def _read(declared: Setting, texts: list[str]) -> Any:
    """Turn a parameter into a value. A text that makes no sense stays as it is, for the check to name."""
    if declared.many:
        if declared.choices is not None:  # a term or a class may have a comma in it; these names don't
            texts = ",".join(texts).split(",")
        return [text for text in texts if text]
    text = texts[-1]
    if declared.kind is bool:
        return _SWITCHES.get(text.lower(), text)
    try:
        return declared.kind(text)
    except ValueError:
        return text
