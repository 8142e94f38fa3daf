"""Tables as CSV, and the reduced matrix as svmlight."""

import json
import re
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from fsel.text.matrix import TermMatrix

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
