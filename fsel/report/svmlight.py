"""The matrix with only the selected terms, as svmlight."""

import json
from io import BytesIO

import numpy as np

from fsel.text.matrix import TermMatrix


def svmlight_bytes(matrix: TermMatrix, terms: np.ndarray) -> bytes:
    """Write some terms' columns in the svmlight format.

    Classes and terms are numbered from 1, and the opening comment names them.
    """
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
