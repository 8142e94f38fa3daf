"""All that is in force and has no control in the bar, each with the action that takes it off."""

from functools import partial

from fsel.corpus.dates import DATE_ORDERS
from fsel.corpus.editing import members_of_classes
from fsel.report.settings import value_in_words
from fsel.settings import Setting, settings_of
from fsel.study.edits import renames
from fsel.study.spec import SETTINGS
from fsel.text.preprocessing import Preprocessing
from fsel.ui import state
from fsel.wording import shortened

_LISTS = {
    "where": "Only",
    "drop_classes": "Dropped",
    "word_groups": "Group",
    "banned": "Banned",
    "pinned": "Pinned",
    "stop_words": "Stop word",
    "keep_words": "Kept",
    "strip_passages": "Taken out",
}

Chip = tuple[str, partial[None]]  # its words, and what takes it off


def in_force(pins: bool, groups: bool) -> list[Chip]:
    """List a chip for each setting that is in force and has no control in the bar."""
    visitor, spec = state.visitor(), state.spec()
    chips = _classes_and_labels()
    chips += [
        (
            f"{title}: {shortened(item, 30 if SETTINGS[key].form else 24)}",
            partial(visitor.withdraw, key, item),
        )
        for key, title in _LISTS.items()
        for item in spec[key]
        if pins or key != "pinned"
    ]
    for key, declared in settings_of(Preprocessing).items():
        if key not in _LISTS and spec[key] != declared.default:
            chips.append((_in_words(declared, spec[key]), partial(visitor.change, **{key: declared.default})))
    if spec["where"] and spec["date_order"]:
        chips.append(date_order())
    if groups and (column := spec.splits.group_column):
        chips.append((f"Folds by: {shortened(column, 24)}", partial(visitor.change, group_column=None)))
    if spec["group_duplicates"]:
        chips.append(("Same terms in one fold", partial(visitor.change, group_duplicates=None)))
    elif spec["group_duplicates"] is False and not spec.follows_the_papers:
        chips.append(("Copies in any fold", partial(visitor.change, group_duplicates=None)))
    return chips


def date_order() -> Chip:
    """Make the chip for the order of day and month that was chosen."""
    return f"Dates: {DATE_ORDERS[state.spec()['date_order']]}", partial(
        state.visitor().change, date_order=None
    )


def _classes_and_labels() -> list[Chip]:
    """List a chip for each new name of a class, and one for all the documents that a person has decided on."""
    visitor, spec = state.visitor(), state.spec()
    chips: list[Chip] = []
    for name, members in members_of_classes(renames(spec)).items():
        is_made_of_theirs = members[1:] and " + " in name
        origin = "Merged:" if is_made_of_theirs else f"{shortened(', '.join(members), 30)} →"
        take_off = partial(visitor.rename_classes, {member: member for member in members})
        chips.append((f"{origin} {shortened(name, 40)}", take_off))
    for key, title in (("relabel", "Corrected"), ("decisions", "Reviewed")):
        if spec[key]:
            chips.append(
                (f"{title}: {value_in_words(SETTINGS[key], spec[key])}", partial(visitor.change, **{key: ()}))
            )
    return chips


def _in_words(declared: Setting, value: object) -> str:
    if value is False:
        return f"{declared.label}: off"
    if value is True or declared.key == "preset":
        return declared.label
    return f"{declared.label}: {value_in_words(declared, value)}"
