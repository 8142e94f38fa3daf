"""The ways in which a cell holds labels: a printed list, a joined one, a map from class to score, or an error."""

import re
from collections.abc import Callable, Collection, Sequence

from fsel.corpus.labels import Cell
from fsel.corpus.roles import is_number

EXCEL_ERRORS = {
    *("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"),
    *("#NV", "#BEZUG!", "#WERT!", "#N/D", "#¡REF!", "#¡VALOR!", "#VALEUR!"),  # as other languages save them
}
_JOINERS = "#|;,"
_BRACKETED = re.compile(r"\[.*\]|\(.*\)|\{.*\}", re.DOTALL)
_SIGN_OF_LIST = re.compile(r"""['",]|^.[-\d.\s]*.$""")  # "[urgent]" alone is a label with brackets
_QUOTED = r"""'[^']*'|"[^"]*\""""
_SCORE = re.compile(rf"({_QUOTED}|\w+)\s*:\s*(-?[\d.]+(?:e-?\d+)?|true|false)\s*(?:,|}})", re.IGNORECASE)
_LIST_IN_MAP = re.compile(r"\{[^\[]*:\s*(\[.*\])\s*\}", re.DOTALL)  # {"choices": ["a", "b"]}
_BITS = {"0", "1", "0.", "1.", "0.0", "1.0"}
_MARKS = {
    **dict.fromkeys(["true", "yes", "y", "x"], 1.0),
    **dict.fromkeys(["false", "no", "n", "", "nan", "n/a", *map(str.lower, EXCEL_ERRORS)], 0.0),
}


def as_labels(cells: Sequence[Cell], splits: bool = True) -> list[Cell]:
    """Read a column's cells as labels. Several labels become a list, and a spreadsheet's error a blank.

    The column as a whole shows what a cell means.
    """
    distinct = {cell for cell in cells if isinstance(cell, str)}
    values = {cell.strip() for cell in distinct} - EXCEL_ERRORS - {""}
    split = _splitter(values) if splits else None
    meaning: dict[str, Cell] = {}
    for cell in distinct:
        if cell.strip() not in values:
            meaning[cell] = ""
        else:
            meaning[cell] = split(cell.strip()) if split else cell
    return _with_vectors_read([meaning[cell] if isinstance(cell, str) else cell for cell in cells])


def first_labels(cells: Sequence[Cell]) -> list[str]:
    """Return each cell's first label, or "" if it has none."""
    return [cell if isinstance(cell, str) else "".join(cell[:1]) for cell in as_labels(cells)]


def score_of(cell: str) -> float | None:
    """Read a cell as a score: a number, or a mark such as "yes" or "x". Return None for anything else."""
    return float(cell.replace(",", ".")) if is_number(cell) else _MARKS.get(cell.lower())


def highest(names: Sequence[str], scores: Sequence[float]) -> list[str]:
    """Return the class with the highest score, or all that tie for it. If every score is 0, there is none."""
    top = max(scores, default=0)
    return [name for name, score in zip(names, scores, strict=True) if score == top] if any(scores) else []


def _splitter(values: Collection[str]) -> Callable[[str], list[str]] | None:
    bracketed = [value for value in values if _BRACKETED.fullmatch(value)]
    if any(map(_SIGN_OF_LIST.search, bracketed)) and (
        2 * len(bracketed) > len(values) or any(value[:2] in ("['", '["', "{'", '{"') for value in bracketed)
    ):
        return _printed
    joiner = next((joiner for joiner in _JOINERS if _joins_labels(joiner, values)), None)
    return (lambda value: _parts(value, joiner)) if joiner else None


def _printed(value: str) -> list[str]:
    """Read the labels in a printed list, or in a printed map from class to score.

    >>> [_printed(value) for value in ("[0 1]", "['a b' 'c']", "[a b, c]", '{"a": 0.2, "b": 0.8}', "[]")]
    [['0', '1'], ['a b', 'c'], ['a b', 'c'], ['b'], []]
    """
    if not _BRACKETED.fullmatch(value):
        return [value]
    if inner := _LIST_IN_MAP.fullmatch(value):
        return _printed(inner[1])
    if value.startswith("{") and (pairs := _SCORE.findall(value)):
        return highest([name.strip("'\"") for name, _ in pairs], [score_of(score) or 0 for _, score in pairs])
    if items := re.findall(_QUOTED, value):
        return [item[1:-1] for item in items]
    numbers = value[1:-1].replace(",", " ").split()
    return numbers if all(map(is_number, numbers)) else _parts(value[1:-1], ",")


def _parts(value: str, joiner: str) -> list[str]:
    """Split a value into labels at ``joiner``. The # of "C#" joins nothing, so such a value stays whole."""
    parts = [part.strip() for part in value.split(joiner)]
    return [value] if joiner == "#" and not all(parts) else list(filter(None, parts))


def _joins_labels(joiner: str, values: Collection[str]) -> bool:
    """Tell whether ``joiner`` stands between several labels in these values.

    The parts must be labels in their own right: found alone, or both first and later. "Yes, often" has no such part.
    """
    lists = [parts for value in values if joiner in value and len(parts := _parts(value, joiner)) > 1]
    if not lists or all(re.fullmatch(r"-?\d+,[05]", joiner.join(parts)) for parts in lists):  # 4,5 stars
        return False
    first = {parts[0] for parts in lists}
    later = {part for parts in lists for part in parts[1:]}
    labels = [part for part in first | later if part in values or (part in first and part in later)]
    return len(labels) >= max(2, 2 / 3 * len(first | later))


def _with_vectors_read(cells: list[Cell]) -> list[Cell]:
    """Replace lists such as [0, 1, 0] by the places that they mark, if all the lists are such and of one length."""
    vectors = [cell for cell in cells if cell]
    if not vectors or isinstance(vectors[0], str) or (length := len(vectors[0])) < 2:
        return cells
    if not all(
        isinstance(vector, list) and len(vector) == length and _BITS.issuperset(vector) for vector in vectors
    ):
        return cells
    return [[str(place) for place, mark in enumerate(cell) if float(mark)] for cell in cells]
