"""A `Spec`'s changes to its corpus, as the `Edits` that `fsel.load` takes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fsel.assignments import read_assignment, write_assignment
from fsel.corpus.corpus import Corpus
from fsel.corpus.editing import new_names, possible_edits
from fsel.corpus.edits import Edits
from fsel.study.decisions import decided_labels
from fsel.study.spec import SETTINGS, Spec


def asked_edits(spec: Spec) -> Edits:
    """Give the edits that a Spec names outright. The decisions of a review are not among them."""
    keys = ("where", "date_order", "rename_classes", "relabel", "drop_classes")
    return Edits.checked(*(spec[key] for key in keys))


def edits_in_force(whole: Corpus, spec: Spec) -> Edits:
    """Give those of a Spec's edits that a corpus as read allows, with the decisions that change a label."""
    edits = possible_edits(whole, asked_edits(spec))
    names = new_names(whole, edits.rename_classes)
    decided = decided_labels(whole, spec["decisions"], names)
    labels = sorted({**edits.relabel, **decided}.items())
    return replace(edits, relabel={row: label for row, label in labels if label != names[whole.labels[row]]})


def with_edits(spec: Spec, edits: Edits) -> Spec:
    """Put some edits in the place of a Spec's own, and of its decisions."""
    return spec.change(
        where=edits.where,
        rename_classes=tuple(write_assignment(old, new) for old, new in edits.rename_classes.items()),
        relabel=tuple(write_assignment(str(row), label or "") for row, label in edits.relabel.items()),
        decisions=(),
        drop_classes=edits.drop_classes,
    )


def idle_edits(whole: Corpus, spec: Spec) -> list[str]:
    """List the conditions and the classes that a Spec names, and that a corpus has no column or class for."""
    asked = asked_edits(spec)
    possible = possible_edits(whole, asked)
    kinds = ("where", "rename_classes", "drop_classes")
    return [item for kind in kinds for item in getattr(asked, kind) if item not in getattr(possible, kind)]


def renames(spec: Spec) -> dict[str, str]:
    """Give the new name of each class that a Spec renames."""
    return dict(read_assignment(text, SETTINGS["rename_classes"].form) for text in spec["rename_classes"])


def class_names(whole: Corpus, spec: Spec) -> dict[str, str]:
    """Give the present name of every class of a corpus as read."""
    return new_names(whole, renames(spec))


def renaming(spec: Spec, names: Mapping[str, str]) -> dict[str, Any]:
    """Work out the settings once some classes of the file have these names. A class stays dropped, or to be found."""
    before = renames(spec)
    after = {old: new for old, new in {**before, **names}.items() if old != new}

    def successors(name: str) -> list[str]:
        return list(dict.fromkeys(new for old, new in names.items() if before.get(old, old) == name)) or [
            name
        ]

    to_find = successors(spec["find_class"]) if spec["find_class"] else []
    return {
        "rename_classes": tuple(write_assignment(old, new) for old, new in after.items()),
        "drop_classes": tuple(
            dict.fromkeys(new for name in spec["drop_classes"] for new in successors(name))
        ),
        "find_class": to_find[0] if len(to_find) == 1 else None,
    }
