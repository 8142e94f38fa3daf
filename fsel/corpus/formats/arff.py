"""Weka's ARFF, with a text attribute or with numeric ones, dense or sparse.

SciPy's reader has neither text nor sparse rows.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fsel.corpus.decoding import decode, unfenced
from fsel.corpus.detect.label_choice import name_points
from fsel.corpus.formats.weights import SparseRows
from fsel.corpus.labels import Weights
from fsel.corpus.read_log import ReadLog
from fsel.corpus.table import Table, find_column
from fsel.errors import InputError
from fsel.wording import quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_VALUE = re.compile(rf"""[ ]*({_QUOTED}|(?!['"])[^,\t%]*?)[ ]*(?:,\s*|\t\s*|(?:%.*)?$)""")
_VALUE_AS_IN_WEKA = re.compile(rf"""{_QUOTED}|%.*|[^\s,%]+""")  # where spaces separate values, as commas do
_SPARSE_VALUE = re.compile(rf"""\s*(\d+)\s+({_QUOTED}|[^,'"]+?)(?:\s*(?:,|$)|\s+(?=\d+\s))""")
_INSTANCE_WEIGHT = re.compile(r"[,\s]\s?\{\s*[\d.]+\s*\}$")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_LAST_IS_CLASS = 1.5  # points as the label: it is Weka's custom, which a name such as "class" outweighs

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str  # numeric, nominal, or text
    omitted: str  # what a sparse row means by leaving it out: 0, or a nominal's first value

    @property
    def is_count(self) -> bool:
        """Whether the attribute can be a term: it is numeric, or a nominal such as {0,1} or {f,t} for presence."""
        return self.omitted.lower() in ("0", "f", "false")

    def weight(self, value: str) -> float:
        return float(value or 0) if self.omitted == "0" else float(value not in ("", self.omitted))


def read_arff(data: bytes, log: ReadLog) -> Table | Weights:
    stripped = (line.strip() for line in unfenced(decode(data, log)).split("\n"))
    lines = ((number, line) for number, line in enumerate(stripped, 1) if line and not line.startswith("%"))
    attributes = _header(lines)
    rows = ((number, _row(line, number, len(attributes))) for number, line in lines)
    fewest_counts = 10 if any(attribute.kind == "text" for attribute in attributes) else 1
    is_matrix = sum(attribute.is_count for attribute in attributes) >= fewest_counts
    if log.options.text_column or not is_matrix:
        numbered_rows = list(rows)
        if not numbered_rows:
            raise InputError(f"{log.name} has no rows below @data.")
        columns = [
            [row.get(i, attribute.omitted) for _, row in numbered_rows]
            for i, attribute in enumerate(attributes)
        ]
        if nominal := [attribute.name for attribute in attributes if attribute.kind == "nominal"]:
            log.declared[nominal[-1]] = _LAST_IS_CLASS
        return Table.named((a.name for a in attributes), columns, [number for number, _ in numbered_rows])
    return _matrix(attributes, rows, log)


def _header(lines: Lines) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if match := _ATTRIBUTE.fullmatch(line):
            name, kind = _unquoted(match[1]), match[2]
            if kind.startswith("{"):
                listed = kind[1:].rpartition("}")[0].strip()
                values = (
                    _values(listed, number)
                    if "," in re.sub(_QUOTED, "", listed)
                    else _values_as_in_weka(listed)
                )
                attributes.append(_Attribute(name, "nominal", values[0] if values else ""))
            elif kind.lower().startswith(("numeric", "real", "integer")):
                attributes.append(_Attribute(name, "numeric", "0"))
            else:
                attributes.append(_Attribute(name, "text", ""))
        elif not line.lower().startswith("@relation"):
            raise InputError(
                f"Line {number} should declare an @attribute, with a name and a type, or start the @data."
            )
    raise InputError("The ARFF file is empty or cut short: it needs @attribute lines and a @data line.")


def _row(line: str, number: int, width: int) -> dict[int, str]:
    line = _INSTANCE_WEIGHT.sub("", line).rstrip(", \t") if line.endswith("}") else line
    if not line.startswith("{"):
        values = _values_as_in_weka(line)
        if len(values) != width:  # other programs leave a text with spaces unquoted
            values = _values(line, number)
        if len(values) != width:
            raise InputError(
                f"Line {number} has {len(values)} values for {width} attributes. "
                "Quote any text that has a comma."
            )
        return dict(enumerate(values))
    inner, position, row = line[1:].rpartition("}")[0].strip(), 0, {}
    while (match := _SPARSE_VALUE.match(inner, position)) and int(match[1]) < width:
        row[int(match[1])], position = _unquoted(match[2]), match.end()
    if position < len(inner) or "}" not in line:
        raise InputError(
            f"Line {number} is not a sparse row such as {{0 1, 7 2}}, with indices below {width}."
        )
    return row


def _values_as_in_weka(line: str) -> list[str]:
    return [_unquoted(value) for value in _VALUE_AS_IN_WEKA.findall(line) if not value.startswith("%")]


def _values(line: str, number: int) -> list[str]:
    values, position = [], 0
    while position < len(line):
        if not (match := _VALUE.match(line, position)):
            raise InputError(
                f"A quotation mark in line {number} is not closed where its value ends. "
                "Escape inner ones as \\'."
            )
        values.append(_unquoted(match[1]))
        position = match.end()
    return values


def _unquoted(value: str) -> str:
    if value[:1] not in ("'", '"'):
        return "" if value == "?" else value
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), value[1:-1])


def _class_attribute(attributes: list[_Attribute], log: ReadLog) -> int:
    """Find the index of the class attribute.

    Weka's class is the last attribute, until its word-vector filter moves it to the front.
    So the class is the one that is unlike the terms, or else is named like a label. A term may have such a name too,
    so a mere hint counts only at either end.
    """
    ends = 0, len(attributes) - 1
    are_renamed = 2 * sum(a.name.endswith("_binarized") for a in attributes) > len(attributes)

    def evidence(i: int) -> tuple[bool, bool, bool, float]:
        attribute = attributes[i]
        points = name_points(attribute.name.strip("@"))
        is_nominal = attribute.kind == "nominal"
        kept_its_name = are_renamed and not attribute.name.endswith("_binarized")
        by_name = max(0, points) if is_nominal and (i in ends or points >= 3) else 0
        return is_nominal and not attribute.is_count, is_nominal, kept_its_name, by_name

    label = max(reversed(range(len(attributes))), key=evidence)
    if label != 0 and attributes[0].kind == "nominal" and evidence(0) == evidence(label):
        log.notes.append(
            f"Took {quoted([attributes[label].name])} as the label column, but {quoted([attributes[0].name])} "
            "could be it too. To choose, set the label column."
        )
    return label


def _matrix(
    attributes: list[_Attribute], rows: Iterator[tuple[int, dict[int, str]]], log: ReadLog
) -> Weights:
    names = [attribute.name for attribute in attributes]
    nominal = [i for i, attribute in enumerate(attributes) if attribute.kind == "nominal"]
    if log.options.label_column:
        label = names.index(find_column(log.options.label_column, names))
    else:
        label = _class_attribute(attributes, log)
    log.decide("label_column", names[label], [names[i] for i in dict.fromkeys([label, *nominal[-100:]])])
    terms = {i: a.name for i, a in enumerate(attributes) if i != label and a.is_count}
    if skipped := [name for i, name in enumerate(names) if i != label and i not in terms]:
        log.notes.append(f"Left out the attributes that are not counts: {quoted(skipped)}.")
    weights, labels, places, gaps = SparseRows(), [], [], []
    for number, row in rows:
        try:
            weights.add([(i, attributes[i].weight(value)) for i, value in row.items() if i in terms])
        except ValueError as error:
            raise InputError(
                f"Line {number}: {error}. A numeric attribute needs a number, or ? if it is missing."
            ) from None
        labels.append(row.get(label, attributes[label].omitted))
        places.append(number)
        if any(not value for i, value in row.items() if i in terms):
            gaps.append(number)
    if gaps:
        log.notes.append(f"Missing weights (?) count as 0, in {log.places(gaps)}.")
    return Weights(weights.matrix(np.array(list(terms), int)), list(terms.values()), labels, places)
