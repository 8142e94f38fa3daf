"""A document whose label is in doubt, as the review and a comparison's mistakes both show it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fsel.analysis.doubts import Doubts
from fsel.report.panels.uses import lit_pieces, other_columns
from fsel.text.locating import find_terms
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, rate

WORDS_LIT = 5  # on each side
DIGIT_KEYS = 9
LIKELY_CLASSES = 5  # that get a key, where there are too many for all to have one
_MOST_VERSIONS = 4
_SLIGHT = 0.1  # of the strongest word's push. A word with less is not lit
FOR_SUGGESTED, FOR_GIVEN = "for-suggested", "for-given"


@dataclass(frozen=True)
class Version:
    """One of a text's copies, which stands for all that have its label."""

    heading: str
    pieces: list[tuple[str, str]]  # each text with its light


@dataclass(frozen=True)
class Card:
    given: str  # the label, or all the copies' labels with their counts
    suggested: str
    confidence: str
    versions: list[Version]
    reasons: list[tuple[str, str, list[str]]]  # a light, the class that it stands for, and its words
    choices: list[str]  # the classes that have a digit key


def card(doubts: Doubts, rows: Sequence[int]) -> Card:
    """Describe the first of some rows, which are copies of one text."""
    matrix, row = doubts.matrix, rows[0]
    suggested = doubts.suggested[row]
    for_rival, for_own = _deciding_terms(doubts, row)
    sides = [(matrix.classes[doubts.rival[row]], for_rival), (str(matrix.y[row]), for_own)]
    lights = (FOR_SUGGESTED, FOR_GIVEN)
    light_of_stem = {
        matrix.stems[term]: light for light, (_, terms) in zip(lights, sides, strict=True) for term in terms
    }
    labels = matrix.y[rows].tolist()
    counts = Counter(labels)
    shown = [rows[labels.index(label)] for label in counts][:_MOST_VERSIONS]
    return Card(
        given=", ".join(
            label if len(rows) == 1 else f"{label} ×{count:,}" for label, count in counts.items()
        ),
        suggested=matrix.classes[suggested],
        confidence=rate(min(float(doubts.probabilities[row, suggested]), 0.999)),
        versions=[
            Version(_heading(matrix, row, counts), _lit_text(matrix, row, light_of_stem)) for row in shown
        ],
        reasons=[
            (light, name, [matrix.terms[term] for term in terms])
            for light, (name, terms) in zip(lights, sides, strict=True)
        ],
        choices=_choices(doubts, row),
    )


def _deciding_terms(doubts: Doubts, row: int) -> tuple[list[int], list[int]]:
    """List the terms that speak most for the rival class, and those that speak most for the document's own."""
    pushes = doubts.pushes[row]
    least = _SLIGHT * np.abs(pushes.data).max(initial=0)
    order = np.argsort(-pushes.data, kind="stable")
    terms, values = pushes.indices[order], pushes.data[order]
    return terms[values > least][:WORDS_LIT].tolist(), terms[values < -least][::-1][:WORDS_LIT].tolist()


def _heading(matrix: TermMatrix, row: int, counts: Counter[str]) -> str:
    """Name a document and its other columns. ``counts`` has the number of its copies under each label."""
    label = str(matrix.y[row])
    heading = f"Document {matrix.rows[row] + 1:,}"
    if n_copies := counts[label] - 1:
        heading += f" and {counted(n_copies, 'copy', 'copies')}"
    if len(counts) > 1:
        heading += f", labelled {label}"
    return " · ".join([heading, *other_columns(matrix, row)])


def _lit_text(matrix: TermMatrix, row: int, light_of_stem: dict[str, str]) -> list[tuple[str, str]]:
    def locate(text: str) -> list[tuple[int, int, str]]:
        places = find_terms(text, light_of_stem, matrix.preprocessing if matrix.transform else None)
        return [(start, end, lights[0]) for start, end, lights in places]

    return lit_pieces(matrix, row, locate)


def _choices(doubts: Doubts, row: int) -> list[str]:
    """List every class if each can have a key, so that the keys stay put. Otherwise list the likeliest."""
    classes = doubts.matrix.classes
    if len(classes) <= DIGIT_KEYS:
        return classes
    return [classes[code] for code in np.argsort(-doubts.probabilities[row], kind="stable")[:LIKELY_CLASSES]]
