"""From what a file gives as labels to the classes of a corpus."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_matrix

from fsel.corpus import limits
from fsel.corpus.corpus import Corpus
from fsel.corpus.read_log import ReadLog
from fsel.corpus.reading import MULTI_LABEL
from fsel.errors import InputError
from fsel.sparse import canonical, row_lengths
from fsel.wording import counted, listed, quoted

Cell = str | list[str]  # a list is several labels, or a text in pieces
Columns = Mapping[str, Sequence[Cell]]
LONGEST_LABEL = 200


@dataclass(frozen=True, eq=False)
class Weights:
    """A ready-made document-term matrix, as its file has it."""

    X: csr_matrix
    terms: list[str]
    labels: Sequence[Cell]
    places: Sequence[object]
    others: Columns = field(default_factory=dict)


def joined(cell: Cell) -> str:
    """Return a cell as one string, with spaces between the items of a list."""
    return cell if isinstance(cell, str) else " ".join(cell)


def text_corpus(
    texts: Sequence[str], labels: Sequence[Cell], places: Sequence[object], others: Columns, log: ReadLog
) -> Corpus:
    """Build a corpus of texts. Rows with no text or no label are left out, with a note."""
    filled = [bool(text) and not text.isspace() for text in texts]
    if blank := [place for place, ok in zip(places, filled, strict=True) if not ok]:
        log.notes.append(f"Left out {counted(len(blank), 'row')} with no text: {log.places(blank)}.")
    rows, names = _labelled(labels, places, log, filled)
    kept_texts, kept_places = [texts[row].strip() for row in rows], [places[row] for row in rows]
    return log.corpus(names, texts=kept_texts, columns=_kept(others, rows), places=kept_places)


def matrix_corpus(weights: Weights, log: ReadLog) -> Corpus:
    """Build a corpus from a ready-made matrix. Rows with no label are left out, with a note."""
    X = checked_weights(weights.X, weights.places, log)
    if not X.nnz:
        raise InputError(f"No terms were found: {log.name} has no weight above 0.")
    rows, names = _labelled(weights.labels, weights.places, log, [True] * len(weights.labels))
    columns, places = _kept(weights.others, rows), [weights.places[row] for row in rows]
    return log.corpus(names, X=X[rows], terms=weights.terms, columns=columns, places=places)


def checked_weights(X: csr_matrix, places: Sequence[object], log: ReadLog) -> csr_matrix:
    """Return the matrix with its negative weights set to 0. A weight that is not finite is an error."""
    row_of = np.repeat(np.arange(X.shape[0]), row_lengths(X))
    if not np.isfinite(X.data).all():
        place = log.places([places[row_of[~np.isfinite(X.data)][0]]])
        raise InputError(
            f"There is a weight that is not a finite number in {place}. Correct it, or set it to 0."
        )
    if negative := [places[row] for row in np.unique(row_of[X.data < 0])]:
        log.notes.append(f"Negative weights count as absent, and were set to 0 in {log.places(negative)}.")
    return canonical(X)


def _kept(columns: Columns, rows: list[int]) -> dict[str, list[str]]:
    return {name: [joined(cells[row]).strip() for row in rows] for name, cells in columns.items()}


def _labelled(
    labels: Sequence[Cell], places: Sequence[object], log: ReadLog, usable: Sequence[bool]
) -> tuple[list[int], list[str]]:
    """Return the numbers of the rows that stay, and their labels. A row with several labels may be repeated."""
    limits.check_documents(len(labels))
    how = log.options.multi_label
    rows: list[int] = []
    names, unlabelled, multi_labelled = [], [], []
    for row, cell in enumerate(labels):
        if not usable[row]:
            continue
        named = [cell] if isinstance(cell, str) else dict.fromkeys(cell)
        row_labels = [name for name in named if name.strip() and name not in log.missing]
        if not row_labels:
            unlabelled.append(places[row])
        elif len(row_labels) > 1:
            multi_labelled.append(places[row])
            row_labels = {
                "rows": row_labels,
                "first": row_labels[:1],
                "skip": [],
                "whole": [", ".join(row_labels)],
            }[how]
            limits.check_documents(len(rows) + len(row_labels))
        rows += [row] * len(row_labels)
        names += row_labels
    limits.check_documents(len(rows))
    if unlabelled:
        log.notes.append(
            f"Left out {counted(len(unlabelled), 'row')} with no label: {log.places(unlabelled)}."
        )
    if multi_labelled:
        log.decide("multi_label", how, MULTI_LABEL)
        log.notes.append(_several_labels_note(how, multi_labelled, log))
    spelling = _spellings(Counter(names), log)
    _check_classes(Counter(spelling[name] for name in names), log)
    return rows, [spelling[name] for name in names]


def _several_labels_note(how: str, places: list[object], log: ReadLog) -> str:
    """Write the note on rows with several labels. Their places come last, since a long note is cut short."""
    rows = f"{counted(len(places), 'row')} with several labels"
    done = {
        "rows": f"Made a document for each label of {rows}. A model gives one label, so it can't get them all right",
        "first": f"Used only the first label of {rows}",
        "skip": f"Left out {rows}",
        "whole": f"Joined the labels of {rows} into one",
    }[how]
    return (
        f"{done}. For other ways, set “Rows with several labels” (--multi-label). See {log.places(places)}."
    )


def label_key(label: str) -> str:
    """Return the key that all spellings of one label share.

    It ignores case, spacing, Unicode form, a final period and the .0 of 1.0.
    """
    key = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    return re.sub(r"^(-?\d+)\.0$", r"\1", key).removesuffix(".") or label


def _spellings(uses: Counter[str], log: ReadLog) -> dict[str, str]:
    """Map each label, as it was written, to the most common spelling of its class."""
    tidy = {name: unicodedata.normalize("NFC", name.replace("\0", " ").strip()) for name in uses}
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    keys = {name: label_key(tidy[name]) if log.options.merge_labels else tidy[name] for name in uses}
    for name, count in uses.items():
        groups[keys[name]][tidy[name]] += count
    shown = {key: group.most_common(1)[0][0] for key, group in groups.items()}
    merged = [
        f"{quoted(sorted(set(group) - {shown[key]}))} into “{shown[key]}”"
        for key, group in groups.items()
        if len(group) > 1
    ]
    if merged:
        log.notes.append(f"Merged spellings of a label: {listed(merged, 20)}.")
    if merged or not log.options.merge_labels:
        log.decide("merge_labels", log.options.merge_labels, (True, False))
    return {name: shown[keys[name]] for name in uses}


def _check_classes(sizes: Counter[str], log: ReadLog) -> None:
    column = log.decisions.get("label_column")
    source = f"The label column {quoted([column.value])}" if column else "The labels"
    documents = sizes.total()
    if documents > 3 and len(sizes) > 0.9 * documents:
        raise InputError(
            f"{source}: {len(sizes):,} different values in {documents:,} rows look like IDs, not classes. "
            "Choose a label column whose values repeat."
        )
    if len(sizes) > limits.MAX_CLASSES:
        raise InputError(
            f"{source}: {len(sizes):,} classes are over the limit of {limits.MAX_CLASSES:,}. "
            "If these are IDs, dates or measurements, choose another label column."
        )
    if len(longest := max(sizes, key=len, default="")) > LONGEST_LABEL:
        raise InputError(
            f"{source}: {quoted([longest])} has over {LONGEST_LABEL} characters, which looks like a text. "
            "Choose another label column, or correct that row."
        )
