"""Making `Edits`: keeping some rows, renaming and merging classes, correcting labels, and dropping classes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fsel.corpus.corpus import Corpus
from fsel.corpus.edits import Edits
from fsel.corpus.labels import LONGEST_LABEL, label_key
from fsel.errors import InputError
from fsel.wording import counted, listed, quoted


def edited(corpus: Corpus, edits: Edits) -> Corpus:
    """Make the edits to a corpus as it was read, with a note on each. One that names nothing there is refused."""
    if not edits:
        return corpus
    _check(corpus, edits)
    changed = _edited(corpus, edits)
    if len(changed.classes) < 2:
        raise InputError(
            f"At least two classes are needed, and these changes leave only {quoted(changed.classes)}."
        )
    return changed


def as_its_corpus(test: Corpus, edits: Edits) -> Corpus:
    """Give a test set its corpus's filter, new names and dropped classes, but for any kind that it has itself.

    A corrected label belongs to one document of the corpus, so a test set keeps its labels.
    """
    missing = {kind: value for kind, value in edits.arguments().items() if kind not in test.edits.arguments()}
    wanted = replace(Edits(**missing), relabel={})
    if not wanted:
        return test
    possible = possible_edits(test, wanted)
    changed = _edited(test, possible)
    if idle := [condition for condition in wanted.where if condition not in possible.where]:
        note = f"It has no column for {quoted(idle)}, so that leaves out none of its rows."
        return replace(changed, notes=(*changed.notes, note))
    return changed


def possible_edits(corpus: Corpus, edits: Edits) -> Edits:
    """Keep those of the edits whose columns, classes and rows a corpus has."""
    where = edits.where
    if where:
        from fsel.corpus.conditions import (  # with pandas, which the lesson does without
            columns_of,
            read_condition,
        )

        where = tuple(text for text in where if read_condition(text, columns_of(corpus)))
    renames = {old: new for old, new in edits.rename_classes.items() if _class_called(corpus, old)}
    names = set(new_names(corpus, renames).values())
    relabel = {
        row: label
        for row, label in edits.relabel.items()
        if row < len(corpus.labels) and (label is None or label in names)
    }
    spelt = set(map(label_key, names)) if corpus.reading.merge_labels else set()
    dropped = tuple(name for name in edits.drop_classes if name in names or label_key(name) in spelt)
    return Edits(where, edits.date_order if where else None, renames, relabel, dropped)


def new_names(corpus: Corpus, renames: Mapping[str, str]) -> dict[str, str]:
    """Give every class's name after some renaming. A new name that only spells another differently joins it."""
    asked = {_class_called(corpus, old): new for old, new in renames.items()}
    key = label_key if corpus.reading.merge_labels else str
    spellings = {key(name): name for name in corpus.classes if name not in asked}
    return {
        name: spellings.setdefault(key(asked[name]), asked[name]) if name in asked else name
        for name in corpus.classes
    }


def members_of_classes(names: Mapping[str, str]) -> dict[str, list[str]]:
    """Turn `new_names` round, to list the classes that each name now stands for."""
    members = defaultdict(list)
    for old, new in names.items():
        members[new].append(old)
    return dict(members)


def _class_called(corpus: Corpus, name: str) -> str | None:
    """Find the class that a name means. A test set may spell it in another way."""
    if name in corpus.classes or not corpus.reading.merge_labels:
        return name if name in corpus.classes else None
    return next((label for label in corpus.classes if label_key(label) == label_key(name)), None)


def _check(corpus: Corpus, edits: Edits) -> None:
    if edits.where:
        from fsel.corpus.conditions import check_condition

        for condition in edits.where:
            check_condition(condition, corpus)
    possible = possible_edits(corpus, edits)
    if unknown := [name for name in edits.rename_classes if name not in possible.rename_classes]:
        raise InputError(
            f"There is no class {quoted(unknown)} to rename. There are {quoted(corpus.classes, 20)}."
        )
    if any(len(name) > LONGEST_LABEL for name in edits.rename_classes.values()):
        raise InputError(f"A class's name may have up to {LONGEST_LABEL} characters.")
    classes = quoted(sorted(set(new_names(corpus, edits.rename_classes).values())), 20)
    if unknown := [name for name in edits.drop_classes if name not in possible.drop_classes]:
        raise InputError(f"There is no class {quoted(unknown)} to drop. There are {classes}.")
    for row, label in edits.relabel.items():
        if row >= len(corpus.labels):
            raise InputError(
                f"There is no row {row} to relabel. They run from 0 to {len(corpus.labels) - 1}."
            )
        if row not in possible.relabel:
            raise InputError(f"There is no class {quoted([label])} to give row {row}. There are {classes}.")


def _edited(corpus: Corpus, edits: Edits) -> Corpus:
    keep, notes = np.ones(len(corpus.labels), bool), []
    if edits.where:
        from fsel.corpus.conditions import in_words, rows_that_meet

        keep = rows_that_meet(edits.where, corpus, edits.date_order)
        conditions = in_words(edits.where, corpus)
        notes.append(f"Kept {keep.sum():,} of {counted(len(keep), 'document')}, where {conditions}.")

    names = new_names(corpus, edits.rename_classes)
    labels = [names[label] for label in corpus.labels]
    notes += _notes_on_names(names)

    corrections = {row: label for row, label in edits.relabel.items() if keep[row] and label != labels[row]}
    for row, label in corrections.items():
        labels[row], keep[row] = label or labels[row], label is not None
    if n_changed := sum(label is not None for label in corrections.values()):
        notes.append(f"Changed the label of {counted(n_changed, 'document')}.")
    if n_left_out := len(corrections) - n_changed:
        notes.append(f"Left out {counted(n_left_out, 'document')} that had been picked out one by one.")

    if edits.drop_classes:
        dropped = _spelt_as_in(set(labels), edits.drop_classes)
        is_dropped = keep & np.array([label in dropped for label in labels])
        notes.append(f"Dropped {quoted(sorted(dropped))}: {counted(int(is_dropped.sum()), 'document')}.")
        keep &= ~is_dropped

    if not keep.any():
        raise InputError(f"These changes leave no document of {corpus.name}. {' '.join(notes)}")
    values = _label_values(corpus, names)
    changed = replace(corpus, labels=labels, label_values=values, notes=(*corpus.notes, *notes), edits=edits)
    return changed if keep.all() else changed.subset(keep)


def _spelt_as_in(labels: set[str], names: tuple[str, ...]) -> set[str]:
    spelling = {label_key(label): label for label in labels}
    return {name if name in labels else spelling.get(label_key(name), name) for name in names}


def _notes_on_names(names: Mapping[str, str]) -> list[str]:
    changes = [
        f"{quoted(members)} {'into' if members[1:] else 'as'} {quoted([name])}"
        for name, members in members_of_classes(names).items()
        if members != [name]
    ]
    verb = "Merged" if len(set(names.values())) < len(names) else "Renamed"
    return [f"{verb} {listed(changes, 20)}."] if changes else []


def _label_values(corpus: Corpus, names: Mapping[str, str]) -> dict[str, int]:
    """Keep a DataFrame's labels as integers or truth values, if their new names are such too."""
    numbers = {name: int(name) for name in names.values() if re.fullmatch("0|-?[1-9][0-9]*", name)}
    values = corpus.label_values | numbers
    is_kept = corpus.label_values and set(names.values()) <= set(values)
    return {name: values[name] for name in names.values()} if is_kept else {}
