"""The decisions of a review of labels, as a Spec keeps them.

Each is a JSON list: the document's id from `rows_by_id`, and then the classes of the file that its new class stands
for. So it stays with its document under any filter, and with its class under any name. No class means "left out".
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from fsel.corpus.corpus import Corpus
from fsel.corpus.identity import rows_by_id


def written_decision(document_id: str, classes: Sequence[str]) -> str:
    """Write the decision that a document belongs to the class which these classes of the file make up."""
    return json.dumps([document_id, *classes], ensure_ascii=False, separators=(",", ":"))


@lru_cache(50_000)  # every page reads them all
def read_decision(text: str) -> tuple[str, tuple[str, ...]]:
    """Read a decision's document and classes. One that is damaged names no document."""
    try:
        document_id, *classes = map(str, json.loads(text))
    except (ValueError, TypeError, RecursionError):
        return "", ()
    return document_id, tuple(classes)


def without_documents(decisions: Iterable[str], document_ids: Iterable[str]) -> tuple[str, ...]:
    """Take back the decisions on some documents."""
    reopened = set(document_ids)
    return tuple(text for text in decisions if read_decision(text)[0] not in reopened)


def decided_labels(
    whole: Corpus, decisions: Sequence[str], names: Mapping[str, str]
) -> dict[int, str | None]:
    """Give the label that was decided on for each row of a corpus as read, or None if it is left out.

    ``names`` has the present name of each class of the file. A decision has to wait while its document is not there,
    and while the merged class that it chose is split up again.
    """
    row_of_id = rows_by_id(whole) if decisions else {}
    labels = {}
    for document_id, classes in map(read_decision, decisions):
        chosen = {names[name] for name in classes if name in names}
        if document_id in row_of_id and (len(chosen) == 1 or not classes):
            labels[row_of_id[document_id]] = chosen.pop() if classes else None
    return labels


def joined_decisions(earlier: Iterable[str], later: Sequence[str]) -> tuple[str, ...]:
    """Join two sets of decisions. On a document that both have, the later one holds."""
    return (*without_documents(earlier, documents_of(later)), *later)


def documents_of(decisions: Iterable[str]) -> set[str]:
    """Give the ids of the documents that have been decided on."""
    return {read_decision(text)[0] for text in decisions}
