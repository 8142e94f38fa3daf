"""Which column of a table is the text and which the label, or whether it is a document-term matrix."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any

import numpy as np
from scipy.sparse import csc_matrix

from fsel.corpus import limits
from fsel.corpus.model import Corpus
from fsel.corpus.readers.labels import Cell, label_key, matrix_corpus, text_corpus
from fsel.corpus.readers.report import Report
from fsel.errors import InputError
from fsel.wording import quoted

# In order of preference.
TEXT_NAMES = (
    "text",
    "texts",
    "body",
    "content",
    "message",
    "review",
    "document",
    "comment",
    "sentence",
    "tweet",
    "description",
    "abstract",
    "texte",
    "texto",
)
LABEL_NAMES = (
    "label",
    "labels",
    "class",
    "category",
    "categories",
    "target",
    "topic",
    "sentiment",
    "intent",
    "tag",
    "tags",
    "kategorie",
    "catégorie",
    "categoria",
    "categoría",
    "classe",
    "klasse",
)
_ID_NAME = re.compile(r"(.*[ _.])?(id|index|idx)|#|column 1|unnamed: 0|doc|document|row")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SAMPLE = 2_000


@dataclass(frozen=True)
class Table:
    columns: dict[str, Sequence[Cell]]
    places: Sequence[object]

    @classmethod
    def named(
        cls, names: Iterable[str], columns: Iterable[Sequence[Cell]], places: Sequence[object]
    ) -> "Table":
        """A blank name becomes "column 3", and a repeated one "text (3)"."""
        table: dict[str, Sequence[Cell]] = {}
        for number, (name, column) in enumerate(zip(names, columns, strict=True), 1):
            name = name.strip() or f"column {number}"
            table[f"{name} ({number})" if name in table else name] = column
        return cls(table, places)

    def sample(self, name: str) -> list[str]:
        """Filled cells from all over a column."""
        cells = self.columns[name][:: max(1, len(self.places) // _SAMPLE)]
        return [text for cell in cells if (text := joined(cell).strip())]


def cell_text(value: Any) -> Cell:
    """A typed value, from a sheet, JSON or Parquet, as it would stand in a CSV file."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # NaN differs from itself
        return ""
    if isinstance(value, list | tuple):
        return [joined(cell_text(item)) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def joined(cell: Cell) -> str:
    return cell if isinstance(cell, str) else " ".join(cell)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def known_name(name: str) -> bool:
    return len(name) < 20 and label_key(name) in TEXT_NAMES + LABEL_NAMES


def table_corpus(table: Table, report: Report) -> Corpus:
    text, label = choose_columns(table, report)
    if text is None:
        return _weights_corpus(table, label, report)
    return text_corpus(
        [joined(cell) for cell in table.columns[text]], table.columns[label], table.places, report
    )


def choose_columns(table: Table, report: Report) -> tuple[str | None, str]:
    """The text column, or None for a document-term matrix, and the label column."""
    limits.check_documents(len(table.places))
    samples = {name: table.sample(name) for name in table.columns}
    text, label = (_find(table, name) for name in (report.options.text_column, report.options.label_column))
    if text is not None and text == label:
        raise InputError(f"{quoted([text])} can't be both the text and the label column. Choose two columns.")
    if len(samples) < 2:
        raise InputError(
            f"Only one column was found, {quoted(samples)}. A text and a label column are needed; "
            "if the file has both, set its separator."
        )
    numeric = {
        name for name, cells in samples.items() if cells and np.mean([is_number(c) for c in cells[:50]]) > 0.8
    }
    worded = {name: cells for name, cells in samples.items() if cells and name not in numeric}
    prose = [name for name, cells in worded.items() if name != label and _is_prose(name, cells)]
    if text is None and (prose or len(numeric - {label}) < 2):
        candidates = [name for name in samples if name != label]
        text = _by_name(prose or candidates, TEXT_NAMES) or max(
            [name for name in prose or candidates if label_key(name) not in LABEL_NAMES] or candidates,
            key=lambda name: sum(map(len, set(samples[name]))),
        )
    if label is None:
        # In a matrix, a term may well be called "class": a column of words comes first, and else the last.
        others = [name for name in samples if name != text]
        repeating = [name for name in others if _repeats(samples[name])]
        likely = [name for name in repeating if name in worded]
        if text is None:
            label = _by_name(likely, LABEL_NAMES) or (
                likely[-1] if likely else _by_name(others, LABEL_NAMES) or others[-1]
            )
        else:
            label = _by_name(others, LABEL_NAMES) or min(
                likely or repeating or others, key=lambda name: (-len(samples[name]), len(set(samples[name])))
            )
            if len(repeating) > 1 and label_key(label) not in LABEL_NAMES:
                rest = quoted(name for name in repeating if name != label)
                report.notes.append(f"Took {quoted([label])} as the label column. {rest} could be it too.")
    choices = list(samples)[:200]
    report.decide("text_column", text, choices)
    report.decide("label_column", label, dict.fromkeys([*choices, label]))
    return text, label


def _is_prose(name: str, cells: list[str]) -> bool:
    if label_key(name) in LABEL_NAMES:
        return False
    sentences = np.mean([" " in cell or not cell.isascii() for cell in cells]) > 0.5
    return label_key(name) in ("text", "texts") or bool(
        sentences and (len(set(cells)) > len(cells) / 2 or max(map(len, cells)) > 40)
    )


def _repeats(cells: list[str]) -> bool:
    return 2 <= len(set(cells)) <= max(2, len(cells) * 0.6)


def _by_name(names: Iterable[str], known: Sequence[str]) -> str | None:
    keys = {label_key(name): name for name in reversed(list(names))}
    return next((keys[name] for name in known if name in keys), None)


def _find(table: Table, name: str | None) -> str | None:
    if name is None or name in table.columns:
        return name
    if found := _by_name(table.columns, [label_key(str(name))]):
        return found
    raise InputError(f"There is no column {quoted([name])}. The columns are {quoted(table.columns, 20)}.")


def _weights_corpus(table: Table, label: str, report: Report) -> Corpus:
    counts, skipped = {}, []
    for name, cells in table.columns.items():
        sample = table.sample(name)
        if name == label or (not sample and name.startswith("column ")):
            continue
        named_id = _ID_NAME.fullmatch(label_key(name)) and len(set(sample)) == len(sample) > 2
        if named_id or np.mean([is_number(cell) for cell in sample[:50]] or [True]) < 0.5:
            skipped.append(name)
        else:
            counts[name] = [joined(cell).strip() for cell in cells]
    if not counts:
        raise InputError(f"No text column and no columns of counts were found beside {quoted([label])}.")
    report.notes.append(
        "No column holds text, so this was read as a document-term matrix, "
        f"with its labels in {quoted([label])}."
    )
    if skipped:
        report.notes.append(f"Left out the columns that are not counts: {quoted(skipped)}.")
    value, rows, weights = _numbers(counts, table.places, report), [], []
    for cells in counts.values():
        column = np.array([value[cell] for cell in cells])
        rows.append(np.flatnonzero(column))
        weights.append(column[rows[-1]])
    ends = np.cumsum([0, *map(len, rows)])
    X = csc_matrix((np.concatenate(weights), np.concatenate(rows), ends), (len(table.places), len(counts)))
    return matrix_corpus(X.tocsr(), list(counts), table.columns[label], table.places, report)


def _numbers(columns: dict[str, list[str]], places: Sequence[object], report: Report) -> dict[str, float]:
    """The value of each distinct cell. A blank is 0.

    1,200 and 1.200 could be thousands, so they count as decimals only beside a clear one such as 0,5 or 0.5.
    """
    cells = set().union(*columns.values()) - {""}
    numbers = set(filter(is_number, cells))
    doubtful = set(filter(_THOUSANDS.fullmatch, numbers))
    marks = {mark for cell in numbers - doubtful for mark in ".," if mark in cell}
    if bad := (cells - numbers) | {cell for cell in doubtful if cell[-4] not in marks}:
        name, row = next(
            (name, row) for name, own in columns.items() for row, cell in enumerate(own) if cell in bad
        )
        raise InputError(
            f"{quoted([columns[name][row]])} in {report.places([places[row]])}, "
            f"column {quoted([name])}, is not "
            "clearly a number. Write it like 1234 or 1.5, "
            "or name the text column if this is no document-term matrix."
        )
    return {cell: float(cell.replace(",", ".")) for cell in numbers} | {"": 0.0}
