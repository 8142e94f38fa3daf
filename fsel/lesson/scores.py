"""Scores as the lesson writes them, and as a visitor types them."""

import re

import numpy as np

from fsel.errors import InputError
from fsel.selection.ranking import TIE_DIGITS, significant
from fsel.wording import number

LARGEST_SCORE = 1e9
_IN_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def written_in_full(scores: np.ndarray) -> list[str]:
    return [f"{score:.{TIE_DIGITS}g}" for score in scores]


def written_briefly(scores: np.ndarray) -> list[str]:
    """Write scores with as few digits as keep different ones apart, so that only a tie looks like one.

    >>> written_briefly(np.array([2 / 9, 0.5])), written_briefly(np.array([2 / 9, 0.2224]))
    (['0.222', '0.5'], ['0.2222', '0.2224'])
    >>> written_briefly(np.array([12345.6, 2 / 9, 0.2224]))
    ['12346', '0.2222', '0.2224']
    """
    scores = significant(scores)
    written = [number(score) for score in scores]
    for digits in range(4, TIE_DIGITS + 1):
        if len(set(written)) == len(set(scores)):
            break
        written = [_to_digits(score, digits) for score in scores]
    return written


def _to_digits(score: float, digits: int) -> str:
    """Write a score to ``digits`` significant digits, or to more if it has more before the point."""
    whole_digits = len(f"{abs(score):.0f}")
    return f"{score:.{max(digits, whole_digits)}g}"


def has_thousands(typed: str) -> bool:
    """Tell whether a typed number has commas that mark thousands, as in "1,000"."""
    return bool(_IN_THOUSANDS.fullmatch(typed.strip()))


def read_score(typed: str) -> float:
    """Read a typed score. A comma before three digits marks thousands, and any other is a decimal point.

    >>> [read_score(typed) for typed in ("1,000", "7,5", "0,125", "12 345", "−2")]
    [1000.0, 7.5, 0.125, 12345.0, -2.0]
    """
    digits = "".join(typed.split()).replace("−", "-")
    digits = digits.replace(",", "" if has_thousands(digits) else ".")
    try:
        return float(digits)
    except ValueError:
        raise InputError("A score must be a number, such as 7 or 0.25.") from None
