"""What a person does with typed words and patterns: banning, pinning, grouping, and adding to their own list."""

from collections.abc import Sequence
from dataclasses import replace

from fsel.errors import InputError
from fsel.study.spec import Spec
from fsel.text.grouping import check_members
from fsel.text.groups import WordGroup, written_groups
from fsel.text.matrix import TermMatrix
from fsel.text.patterns import between_commas, is_pattern


def typed_items(typed: str, matrix: TermMatrix) -> list[str]:
    """Cut a typed text into its words and patterns, at the commas. A ready-made term may have a comma of its own."""
    return [typed] if typed in matrix.terms else between_commas(typed)


def has_pattern(items: Sequence[str], matrix: TermMatrix) -> bool:
    """Tell whether any of some typed items is a pattern, whose terms should be seen before it is used."""
    return any(is_pattern(item) and matrix.find(item) is None for item in items)


def columns_for(key: str, word: str, matrix: TermMatrix) -> list[int]:
    """List the columns that a word or a pattern acts on, in the list with this key."""
    return matrix.forms(word) if key == "banned" else matrix.named(word)


def with_word(spec: Spec, matrix: TermMatrix, key: str, word: str) -> Spec:
    """Add a word or a pattern to "banned", "pinned" or "word_list". It replaces an earlier entry for the same term.

    A ban and a pin replace each other too. A word that could not act is refused, with the reason.
    """
    if not columns_for(key, word, matrix):
        raise matrix.not_a_term(word)
    term = matrix.find(word)

    def others(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            other for other in words if other != word and (term is None or matrix.find(other) != term)
        )

    lists = {name: others(spec[name]) for name in ((key,) if key == "word_list" else ("banned", "pinned"))}
    lists[key] += (word,)
    return spec.change(**lists)


def with_group(spec: Spec, matrix: TermMatrix, name: str, members: Sequence[str]) -> Spec:
    """Count some words and patterns as one term. An earlier group of that name, or among them, is taken in."""
    if matrix.transform is None:
        raise InputError("Word groups are for texts, and this corpus has counts.")
    if not any(map(matrix.named, members)):
        raise matrix.not_a_term(members[0])
    name = " ".join(name.split()) or usual_group_name(matrix, members)
    taken_in = [group for group in spec.preprocessing.groups if group.name in (name, *members)]
    new = [member for member in members if all(member != group.name for group in taken_in)]
    joined = WordGroup(name, (*(member for group in taken_in for member in group.members), *new))
    groups = written_groups(
        [*(group for group in spec.preprocessing.groups if group not in taken_in), joined]
    )
    check_members(replace(matrix.preprocessing, word_groups=groups))
    return spec.change(word_groups=groups)


def usual_group_name(matrix: TermMatrix, members: Sequence[str]) -> str:
    """Name a group after its commonest term. One of names or tags goes by its pattern, as none of them is typical."""
    if members[0].startswith(("@", "#")) and is_pattern(members[0]):
        return "@name" if members[0].startswith("@") else "#tag"
    columns = [column for member in members for column in matrix.named(member)]
    return matrix.terms[columns[matrix.X[:, columns].getnnz(axis=0).argmax()]]


def entry_for(key: str, matrix: TermMatrix, spec: Spec, term: int) -> str | None:
    """Return the word or pattern of a list, as it was typed, that acts on a term. A word comes before a pattern."""
    entries = sorted(spec[key], key=is_pattern)
    return next((word for word in entries if term in columns_for(key, word, matrix)), None)


def ban_on(matrix: TermMatrix, spec: Spec, term: int) -> str | None:
    """Return the banned word or pattern that keeps a term out, or None if the term is not banned."""
    return entry_for("banned", matrix, spec, term) if pin_on(matrix, spec, term) is None else None


def pin_on(matrix: TermMatrix, spec: Spec, term: int) -> str | None:
    """Return the pinned word or pattern that keeps a term in, or None if the term is not pinned."""
    is_banned_by_name = any(matrix.find(word) == term for word in spec["banned"])
    return None if is_banned_by_name else entry_for("pinned", matrix, spec, term)
