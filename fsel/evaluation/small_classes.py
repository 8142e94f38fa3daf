"""Classes with too few documents to cross-validate."""

from fsel.errors import InputError
from fsel.wording import counted, listed, quoted

LARGE_CORPUS = 100  # documents
FEWEST_FOLDS_WHEN_LARGE = 5


class TooSmall(InputError):
    """A corpus in which fewer than two classes have enough documents for folds."""


def too_small(sizes: dict[str, int]) -> list[str]:
    """List the classes that can't be cross-validated sensibly, given each class's number of documents."""
    least = FEWEST_FOLDS_WHEN_LARGE if sum(sizes.values()) >= LARGE_CORPUS else 2
    return [name for name, size in sizes.items() if size < least]


def with_sizes(classes: list[str], sizes: dict[str, int]) -> str:
    """Name some classes in a sentence, each with its number of documents."""
    return listed(f"{quoted([name])} ({counted(sizes[name], 'document')})" for name in classes)
