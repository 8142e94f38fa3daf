"""A name for each document that stays the same when its file is sorted, filtered or read in another way."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase, digits
from weakref import WeakKeyDictionary

import numpy as np
import regex

from fsel.corpus.corpus import Corpus

# An encoding that is nearly right gets Latin letters with accents wrong, and every sign.
_MAY_BE_MISREAD = regex.compile(r"[\x80-\u036f]|[^\x00-\x7f\p{L}]")
_COUNTED_BYTES = np.array([*(ascii_lowercase + digits).encode(), *range(128, 256)])
_ROWS_BY_ID: WeakKeyDictionary[Corpus, dict[str, int]] = WeakKeyDictionary()


def rows_by_id(corpus: Corpus) -> dict[str, int]:
    """Give each document's row by its id, in the order of the rows.

    An id is a hash of the document's label, and of how often its whole row has each letter and digit. So it doesn't
    matter which columns are taken as the text. Rows that are alike in that are numbered.
    """
    if corpus not in _ROWS_BY_ID:
        times_seen: Counter[str] = Counter()
        rows, of_label = {}, {label: _letter_counts(label) for label in corpus.classes}
        for row, (label, content) in enumerate(zip(corpus.labels, _contents(corpus), strict=True)):
            name = hashlib.sha256(of_label[label] + content).hexdigest()[:10]
            rows[f"{name}-{times_seen[name]}"] = row
            times_seen[name] += 1
        _ROWS_BY_ID[corpus] = rows
    return _ROWS_BY_ID[corpus]


def _contents(corpus: Corpus) -> Iterator[bytes]:
    if corpus.texts is not None:
        return (
            _letter_counts("".join(row)) for row in zip(corpus.texts, *corpus.columns.values(), strict=True)
        )
    assert corpus.X is not None
    return (np.array([row.indices, row.data], float).tobytes() for row in corpus.X)


def _letter_counts(text: str) -> bytes:
    letters = text if text.isascii() else _MAY_BE_MISREAD.sub("", text)
    counts = np.bincount(np.frombuffer(letters.lower().encode(), np.uint8), minlength=256)
    return counts[_COUNTED_BYTES].astype("<u4").tobytes()
