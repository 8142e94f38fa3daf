"""A column of amounts, such as prices, as numbers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import regex

_AROUND_THE_NUMBER = regex.compile(r"[\p{Sc}%\s'’]")
# These can only have a decimal comma: 2,5 and 0,125 and 1.033,50.
_DECIMAL_COMMA = regex.compile(r",(?:\d\d?|\d{4,})$|^[+-]?0?,|\d{4},|\.\d{3},")


def read_amounts(cells: Sequence[str]) -> np.ndarray:
    """Read each cell as a number, or as NaN if it is none. A comma parts thousands, unless a cell shows otherwise.

    >>> read_amounts(["$1,033", "899.50", "n/a"]).tolist(), read_amounts(["1.033,50 €", "1,033"]).tolist()
    ([1033.0, 899.5, nan], [1033.5, 1.033])
    """
    bare = {cell: _AROUND_THE_NUMBER.sub("", cell) for cell in set(cells)}
    has_decimal_comma = any(map(_DECIMAL_COMMA.search, bare.values()))
    marks: dict[str, str | None] = {".": None, ",": "."} if has_decimal_comma else {",": None}
    written = pd.Series(bare, dtype="str").str.translate(str.maketrans(marks))
    return pd.to_numeric(written, errors="coerce").astype(float)[list(cells)].to_numpy()
