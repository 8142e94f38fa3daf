"""Tables as CSV, the reduced matrix as svmlight, and a run as Python."""

import json
import re
from dataclasses import asdict
from inspect import signature
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

import fsel
from fsel.corpus.model import TermMatrix
from fsel.experiment.setup import Setup

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. An apostrophe keeps a cell that would run as a formula as text."""

    def inert(cell: Any) -> Any:
        return (
            f"'{cell}"
            if isinstance(cell, str) and _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell)
            else cell
        )

    return table.map(inert).rename(columns=inert).to_csv(index=False).encode("utf-8-sig")


def svmlight_bytes(matrix: TermMatrix, terms: np.ndarray) -> bytes:
    """Classes and terms are numbered from 1, and the opening comment names them."""
    from sklearn.datasets import dump_svmlight_file

    legend = [f"class {i} = {json.dumps(name)}" for i, name in enumerate(matrix.classes, 1)]
    legend += [f"term {i} = {json.dumps(matrix.terms[term])}" for i, term in enumerate(terms, 1)]
    stream = BytesIO()
    dump_svmlight_file(
        matrix.X[:, terms].sorted_indices(),
        matrix.codes + 1,
        stream,
        zero_based=False,
        comment="\n".join(legend),
    )
    return stream.getvalue()


def snippet(setup: Setup, source: str) -> str:
    """A program that repeats the selection and the comparison of ``setup``, through the public API."""
    lines = [
        "import fsel",
        "",
        _call(
            "corpus", "load", repr(source), setup.reading.overrides() | {"drop_classes": setup.drop_classes}
        ),
        _call("matrix", "vectorize", "corpus", asdict(setup.preprocessing)),
        _call("terms", "select", "matrix", setup.select_arguments()),
        _call("result", "compare", "matrix", setup.compare_arguments()),
        "",
        "print(terms)",
        "print(result.summary.to_string())",
    ]
    return "\n".join(lines) + "\n"


def _call(target: str, function: str, first: str, arguments: dict[str, Any]) -> str:
    """Arguments at their defaults are left out."""
    defaults = {
        name: parameter.default for name, parameter in signature(getattr(fsel, function)).parameters.items()
    }
    changed = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in arguments.items()
        if value != defaults.get(name)
    }
    parts = [first, *(f"{name}={value!r}" for name, value in changed.items())]
    line = f"{target} = fsel.{function}({', '.join(parts)})"
    return (
        line
        if len(line) <= 90
        else "\n".join([f"{target} = fsel.{function}(", *(f"    {part}," for part in parts), ")"])
    )
