"""A `Spec` as a Python program."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from inspect import signature
from typing import Any

import fsel
from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.corpus.corpus import Corpus
from fsel.evaluation.result import Result
from fsel.registry import plugins
from fsel.study.comparing import compare_arguments, split_arguments
from fsel.study.counting import dropped_from
from fsel.study.spec import Spec

_LONGEST_LINE = 90


class _Code(str):
    """An argument that is already source code."""

    def __repr__(self) -> str:
        return str(self)


def snippet(spec: Spec, file_name: str, test: Corpus | None = None, more: Sequence[str] = ()) -> str:
    """A program that repeats the selection and the comparison, through the public API."""
    comparison = _comparison(spec)
    lines = [*_opening(spec), *_matrix_lines(spec, file_name)]
    if test and spec.hold_out.test:
        dropped = {"drop_classes": dropped_from(test, spec)}
        source = _source(spec.hold_out.test, test.name)
        lines.append("test = " + _call("load", [repr(source)], test.reading.overrides() | dropped))
        comparison["test"] = _Code("test")
    lines += [
        "terms = " + _call("select", ["matrix"], asdict(spec.for_selection().selection)),
        "result = " + _call("compare", ["matrix"], comparison),
        *more,
        "",
        "print(terms)",
        "print(result.summary.to_string())",
    ]
    return "\n".join(lines) + "\n"


def model_snippet(spec: Spec, file_name: str) -> str:
    lines = [*_opening(spec), *_matrix_lines(spec, file_name), model_line(spec), 'model.save("model.json")']
    return "\n".join(lines) + "\n"


def model_line(spec: Spec) -> str:
    arguments = asdict(spec.for_selection().selection) | {"classifier": spec.model_classifier}
    return "model = " + _call("train", ["matrix"], arguments)


def curve_lines(spec: Spec, curve: Result) -> list[str]:
    """At the sizes that all its selectors were run at. Folds within a column's training side have no argument."""
    spec = spec.for_curve()
    if spec.has_single_split:
        return ["# The curve is fsel.compare with a list as n_features, on the training documents alone."]
    selectors = {key.selector for key in curve.values if key.size}
    times_run = Counter(key.size for key in curve.values if key.size)
    sizes = [size for size, times in times_run.items() if times == len(selectors)]
    return ["curve = " + _call("compare", ["matrix"], _comparison(spec) | {"n_features": sizes})]


def _opening(spec: Spec) -> list[str]:
    files = dict.fromkeys(plugin.file.name for _, plugin in plugins(spec.methods) if plugin.file)
    if not files:
        return ["import fsel", ""]
    return ["import runpy", "", "import fsel", "", *(f"runpy.run_path({name!r})" for name in files)]


def _matrix_lines(spec: Spec, file_name: str) -> list[str]:
    reading = spec.corpus.reading.overrides() | {"drop_classes": spec.corpus.drop_classes}
    return [
        "corpus = " + _call("load", [repr(_source(spec.corpus.name, file_name))], reading),
        "matrix = " + _call("vectorize", ["corpus"], asdict(spec.preprocessing)),
    ]


def _comparison(spec: Spec) -> dict[str, Any]:
    arguments = compare_arguments(spec) | split_arguments(spec)
    return arguments | {"classifiers": tuple(map(_classifier, arguments["classifiers"]))}


def _source(name: str, file_name: str) -> str:
    """`fsel.load` would take a file named "toy" for the catalogue's, and "~x" for someone's home."""
    if name in CATALOGUE:
        return name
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
