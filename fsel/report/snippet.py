"""A `Spec` as a Python program."""

from dataclasses import asdict
from inspect import signature
from typing import Any

import fsel
from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.study.comparing import compare_arguments
from fsel.study.spec import Spec

_LONGEST_LINE = 90


class _Code(str):
    """An argument that is already source code."""

    def __repr__(self) -> str:
        return str(self)


def snippet(spec: Spec, file_name: str) -> str:
    """A program that repeats the selection and the comparison, through the public API."""
    reading = spec.corpus.reading.overrides() | {"drop_classes": spec.corpus.drop_classes}
    comparison = compare_arguments(spec) | asdict(spec.splits)
    comparison["classifiers"] = tuple(map(_classifier, comparison["classifiers"]))
    lines = [
        "import fsel",
        "",
        "corpus = " + _call("load", [repr(_source(spec, file_name))], reading),
        "matrix = " + _call("vectorize", ["corpus"], asdict(spec.preprocessing)),
        "terms = " + _call("select", ["matrix"], asdict(spec.for_selection().selection)),
        "result = " + _call("compare", ["matrix"], comparison),
        "",
        "print(terms)",
        "print(result.summary.to_string())",
    ]
    return "\n".join(lines) + "\n"


def _source(spec: Spec, file_name: str) -> str:
    """`fsel.load` would take a file named "toy" for the catalogue's, and "~x" for someone's home."""
    if spec.corpus.name in CATALOGUE:
        return spec.corpus.name
    return f"./{file_name}" if file_name in CATALOGUE or file_name.startswith("~") else file_name


def _classifier(classifier: Any) -> str:
    if isinstance(classifier, str):
        return classifier
    return _Code(_call(type(classifier).__name__, [], classifier.get_params()).replace("\n", "\n    "))


def _call(function: str, first: list[str], arguments: dict[str, Any]) -> str:
    """Arguments at their defaults are left out."""
    parameters = signature(getattr(fsel, function)).parameters
    parts = list(first)
    for name, value in arguments.items():
        if name not in parameters or value != parameters[name].default:
            parts.append(f"{name}={list(value) if isinstance(value, tuple) else value!r}")
    line = f"fsel.{function}({', '.join(parts)})"
    if len(line) <= _LONGEST_LINE and "\n" not in line:
        return line
    return "\n".join([f"fsel.{function}(", *(f"    {part}," for part in parts), ")"])
