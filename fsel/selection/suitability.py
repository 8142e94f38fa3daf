"""Refusing a method that can't do its job on a matrix, before any work is done."""

from fsel.errors import InputError
from fsel.registry import ALL_TERMS, SELECTORS, Method, has_formula, takes
from fsel.text.matrix import TermMatrix
from fsel.text.presence import why_presence_tells_nothing


def check_selector(selector: str, fef: object, matrix: TermMatrix) -> None:
    """Refuse one of fsel's selectors on measurements, unless someone's own function scores them."""
    method = SELECTORS[selector]
    has_own_scores = takes(selector, "fef") and not has_formula(fef)
    if not (selector == ALL_TERMS or method.plugin or has_own_scores):
        check_presence(matrix)
    check_size(method, len(matrix.y), len(matrix.classes))


def check_presence(matrix: TermMatrix) -> None:
    """Refuse a matrix in which the presence of a term tells nothing, such as one of measurements."""
    if reason := why_presence_tells_nothing(matrix.X):
        raise InputError(f"{reason} Give it texts or counts of words, and not measurements.")


def check_size(method: Method, n_documents: int, n_classes: int) -> None:
    """Refuse a method that would hold too many numbers, one for each document and class."""
    if n_documents * n_classes > method.most_cells:
        raise InputError(
            f"{method.label} holds numbers for every document and class, and {n_documents:,} documents × "
            f"{n_classes:,} classes is over its limit of {method.most_cells:,}. Use a sample of the documents, "
            "fewer classes, or another method."
        )
