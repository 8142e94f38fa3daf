"""Reading a test set so that its columns match its corpus's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fsel.corpus.corpus import Corpus
from fsel.corpus.labels import label_key
from fsel.corpus.reading import ReadOptions
from fsel.errors import InputError, as_tuple
from fsel.wording import quoted


def read_test_set(name: str, read: Callable[[ReadOptions], Corpus], corpus: Corpus) -> Corpus:
    """Read a test set as its corpus was read. A file laid out otherwise is read on its own terms."""
    same_columns = {option: corpus.decided(option) for option in ("text_column", "label_column")}
    # The corpus's totals say nothing about this file's, and a document must not be skipped in their place.
    detected: dict[str, Any] = dict.fromkeys(
        option for option in ("extra_header_rows", "total_rows") if getattr(corpus.reading, option)
    )
    try:
        test = read(replace(corpus.reading, **same_columns, **detected))
    except InputError:
        try:
            test = read(ReadOptions(multi_label=corpus.reading.multi_label))
        except InputError as error:
            raise InputError(f"{name} can't be used as a test set. {error}") from error
    if column := _column_of_classes(test, corpus):
        test = read(replace(test.reading, text_column=test.decided("text_column"), label_column=column))
    text, label = map(test.decided, same_columns)
    if text and any(same_columns.values()) and [text, label] != list(same_columns.values()):
        note = f"Took {quoted(as_tuple(text))} as the text, and “{label}” as the label."
        test = replace(test, notes=(note, *test.notes))
    test.digest  # noqa: B018
    return test


def _column_of_classes(test: Corpus, corpus: Corpus) -> str | None:
    """Find another column that has the corpus's classes, if the one that was taken for the label has none."""
    classes = set(map(label_key, corpus.classes))
    if not classes.isdisjoint(map(label_key, test.classes)):
        return None
    shared = {
        name: len(classes.intersection(map(label_key, set(cells)))) for name, cells in test.columns.items()
    }
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None
