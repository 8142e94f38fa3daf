"""Some typed words and patterns, with the terms that they match, before anything is done with them."""

from collections.abc import Sequence

import numpy as np

from fsel.report.panels.parts import Item, Panel, Section, Subject
from fsel.sparse import document_frequency
from fsel.text.matrix import TermMatrix
from fsel.wording import counted, quoted, shortened

MOST_MATCHES = 40  # in sight. The rest are folded away
MOST_FOLDED = 2_000


def matches(matrix: TermMatrix, items: Sequence[str]) -> dict[str, int]:
    """Give the terms that some words and patterns name, each with its number of documents, the commonest first."""
    columns = _columns(matrix, items)
    frequency = document_frequency(matrix.X[:, columns])
    return {
        matrix.terms[columns[place]]: int(frequency[place]) for place in np.argsort(-frequency, kind="stable")
    }


def sentence(matrix: TermMatrix, items: Sequence[str]) -> str:
    """Say how many terms some words and patterns match, and why any of them matches none."""
    columns = _columns(matrix, items)
    matching = [item for item in items if matrix.named(item)]
    n_documents = np.count_nonzero(matrix.X[:, columns].getnnz(axis=1))
    found = (
        f"{quoted(matching, 4)} {'match' if matching[1:] else 'matches'} {counted(len(columns), 'term')}, "
        f"in {counted(int(n_documents), 'document')}."
    )
    missing = [str(matrix.not_a_term(item)) for item in items if item not in matching]
    return " ".join([found] * bool(matching) + missing[:3])


def several_words_panel(matrix: TermMatrix, items: Sequence[str]) -> Panel:
    """List the terms that some words and patterns match."""
    found = matches(matrix, items)
    chips = [
        Item(term, f"{count:,}", Subject("word", term))
        for term, count in list(found.items())[: MOST_MATCHES + MOST_FOLDED]
    ]
    first, rest = chips[:MOST_MATCHES], chips[MOST_MATCHES:]
    sections = [
        Section("Each with its documents", items=first),
        Section(f"{len(found) - len(first):,} more", items=rest, folded=True),
    ]
    title, lit = shortened(", ".join(items), 40), [chip.label for chip in chips]
    return Panel(
        title, sentence(matrix, items), [section for section in sections if section.items], words=lit
    )


def _columns(matrix: TermMatrix, items: Sequence[str]) -> list[int]:
    return list(dict.fromkeys(column for item in items for column in matrix.named(item)))
