"""A `Spec` as a Python program."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from inspect import signature
from typing import Any

import fsel
from fsel.corpus.catalogue.entries import CATALOGUE
from fsel.corpus.edits import Edits
from fsel.evaluation.result import Result
from fsel.registry import plugins, takes
from fsel.study import parts
from fsel.study.comparing import Corpora, compare_arguments, split_arguments
from fsel.study.data import Data
from fsel.study.modelling import model_folds, recipe_arguments
from fsel.study.report_results import ReportResults
from fsel.study.spec import Spec

_LONGEST_LINE = 90


class _Code(str):
    """An argument that is already source code."""

    def __repr__(self) -> str:
        return str(self)


def comparison_snippet(data: Data) -> str:
    """Write a program that repeats the selection and the comparison, through the public API."""
    lines = [*_data_lines(data), _selection_line("terms", data.spec), _comparison_line("result", data.spec)]
    return _program([*lines, "", "print(terms)", "print(result.summary.to_string())"])


def selection_snippet(data: Data) -> str:
    """Write a program that repeats the selection, and the score that Explore gives for it."""
    return comparison_snippet(replace(data, spec=parts.selection_score(data.spec)))


def model_snippet(data: Data) -> str:
    """Write a program that trains, scores and saves the model. The data is from `for_model`."""
    lines = [*_data_lines(data), _model_line("matrix", data.spec), 'model.save("model.json")']
    return _program([*lines, "print(model.held_out)"])


def report_snippet(results: ReportResults) -> str:
    """Write a program that repeats a report's selections, scores, tests and curves."""
    spec = results.data.spec
    curves = _curve_lines(spec, results.curve)
    lines = [
        *_data_lines(results.data),
        "",
        "# The pick map: each selector's terms, and the share of the documents that have one",
        _selection_line("terms", spec),
        _selection_line("rival_terms", results.pair.rival.spec),
        "for selected in (terms, rival_terms):",
        "    columns = [matrix.terms.index(term) for term in selected]",
        "    coverage = (matrix.X[:, columns].getnnz(axis=1) > 0).mean()",
        '    print(f"{len(selected)} terms cover {coverage:.1%}:", selected)',
        "",
        "# The model, and its weak classes",
        *_model_lines(results.model_data.spec, spec),
        "print(model.held_out)",
        "print(model.held_out.classes.to_string())",
        "",
        "# The verdict",
        _tested_comparison_line(spec),
        f"print(result.verdict({spec['measure']!r}))",
        "print(result.summary.to_string())",
        "print(result.tests.to_string())",
        "",
        "# How few terms will do",
        *curves.values(),
        *(f"print({name}.summary.to_string())" for name in curves),
    ]
    return _program(lines)


def corpora_snippet(corpora: Corpora, edits: Mapping[str, Edits], spec: Spec) -> str:
    """Write a program that repeats a comparison on several corpora, each with the ``edits`` that act on it.

    ``corpora`` are in the order of the Spec's.
    """
    lines = [*_opening(spec), "corpora = {}"]
    for identity, (name, (source, reading)) in zip(
        (spec["corpus"], *spec["also_on"]), corpora.items(), strict=True
    ):
        arguments = reading.overrides() | edits[name].arguments()
        lines.append(
            f"corpora[{name!r}] = " + _call("load", [repr(_source(identity, source.name))], arguments)
        )
    lines += ["matrix = {}", "for name, corpus in corpora.items():", _counting_line("    matrix[name]", spec)]
    lines += [_tested_comparison_line(spec), ""]
    return _program(
        [*lines, *(f"print(result.{shown}({spec['measure']!r}))" for shown in ("table", "verdict"))]
    )


def _program(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"


def _data_lines(data: Data) -> list[str]:
    """Write the lines that make ``corpus`` and ``matrix``, and ``test`` if there is a test set."""
    spec = data.spec
    reading = spec.corpus.reading.overrides() | data.corpus.edits.arguments()
    lines = [
        *_opening(spec),
        "corpus = " + _call("load", [repr(_source(spec.corpus.name, data.corpus.name))], reading),
        _counting_line("matrix", spec),
    ]
    if data.test and spec.hold_out.test:  # it follows the corpus's edits when it is used
        reading = data.test.reading.overrides()
        lines.append("test = " + _call("load", [repr(_source(spec.hold_out.test, data.test.name))], reading))
    return lines


def _counting_line(name: str, spec: Spec) -> str:
    groups = {group.name: list(group.members) for group in spec.preprocessing.groups}
    return f"{name} = " + _call(
        "vectorize", ["corpus"], asdict(spec.preprocessing) | {"word_groups": groups or None}
    )


def _selection_line(name: str, spec: Spec) -> str:
    return f"{name} = " + _call("select", ["matrix"], asdict(parts.selection(spec).selection))


def _comparison_line(name: str, spec: Spec, **more: Any) -> str:
    arguments = compare_arguments(spec) | split_arguments(spec) | more
    arguments["classifiers"] = tuple(map(_classifier, arguments["classifiers"]))
    if spec.hold_out.test:
        arguments["test"] = _Code("test")
    return f"{name} = " + _call("compare", ["matrix"], arguments)


def _tested_comparison_line(spec: Spec) -> str:
    """Write the line that makes ``result``, with the tests of the selector that the verdict is about."""
    tested = f".testing({spec['tested']!r})" if spec["tested"] else ""
    return _comparison_line("result", spec) + tested


def _model_lines(model_spec: Spec, spec: Spec) -> list[str]:
    """Write the lines that make ``model``, with a matrix of its own if it has other words than ``spec``."""
    if model_spec.preprocessing == spec.preprocessing:
        return [_model_line("matrix", model_spec)]
    return [_counting_line("model_matrix", model_spec), _model_line("model_matrix", model_spec)]


def _model_line(matrix: str, spec: Spec) -> str:
    spec = parts.model(spec)
    arguments = recipe_arguments(spec) | {key: spec[key] for key in ("find_class", "find_share")}
    arguments |= split_arguments(spec) | {"folds": model_folds(spec)}
    if not takes(spec["selector"], "fef"):
        arguments["fef"] = None
    if spec.hold_out.test:
        arguments["test"] = _Code("test")
    return "model = " + _call("train", [matrix], arguments)


def _curve_lines(spec: Spec, curve: Result) -> dict[str, str]:
    """Write a call for each list of sizes, by its variable. Slow selectors were run at fewer sizes than others."""
    spec = parts.curve(spec)
    selectors_by_sizes: dict[tuple[int, ...], list[str]] = {}
    for name in spec.selectors:
        sizes = tuple(key.size for key in curve.values if key.selector == name and key.size)
        selectors_by_sizes.setdefault(sizes, []).append(name)
    with_their_own_size = selectors_by_sizes.pop((), [])
    lines = {}
    for number, (sizes, selectors) in enumerate(selectors_by_sizes.items(), 1):
        is_first = number == 1
        name = "curve" if is_first else f"curve_{number}"
        if is_first:
            selectors = [other for other in spec.selectors if other in (*with_their_own_size, *selectors)]
        part = spec.change(selectors=tuple(selectors), all_terms=is_first)
        lines[name] = _comparison_line(name, part, n_features=sizes, within_training=spec.has_single_split)
    return lines


def _opening(spec: Spec) -> list[str]:
    files = dict.fromkeys(plugin.file.name for _, plugin in plugins(spec.methods) if plugin.file)
    if not files:
        return ["import fsel", ""]
    return ["import runpy", "", "import fsel", "", *(f"runpy.run_path({name!r})" for name in files)]


def _source(name: str, file_name: str) -> str:
    """Name a corpus for `fsel.load`, which would take a file named "toy" for the catalogue's, and "~x" for a home."""
    if name in CATALOGUE:
        return name
    return f"./{file_name}" if file_name in CATALOGUE or file_name.startswith("~") else file_name


def _classifier(classifier: Any) -> str:
    if isinstance(classifier, str):
        return classifier
    return _Code(_call(type(classifier).__name__, [], classifier.get_params()).replace("\n", "\n    "))


def _call(function: str, first: list[str], arguments: dict[str, Any]) -> str:
    """Write a call to one of fsel's functions, without the arguments that are at their defaults."""
    parameters = signature(getattr(fsel, function)).parameters
    written = list(first)
    for name, value in arguments.items():
        if name not in parameters or value != parameters[name].default:
            written.append(f"{name}={list(value) if isinstance(value, tuple) else value!r}")
    line = f"fsel.{function}({', '.join(written)})"
    if len(line) <= _LONGEST_LINE and "\n" not in line:
        return line
    return "\n".join([f"fsel.{function}(", *(f"    {argument}," for argument in written), ")"])
